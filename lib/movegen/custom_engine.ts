// Engines and leaves other than those that `openEngine` finds for a lexicon.
import { type Reporter, SILENT } from "../base/reporter.ts";
import { createSharedMemory } from "../host/shared_memory.ts";
import { type Klv, openKlv } from "../lexicon/klv.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Rules } from "../rules/rules.ts";
import { copiedTo, type Engine, engineIn, type EngineOptions } from "./engine.ts";
import type { LeaveTable } from "./leave_table.ts";
import { makeLeaveTable } from "./leave_values.ts";

/** Without `klv`, every leave is worth 0. */
export function createEngine(
  rules: Rules,
  lexicon: Lexicon,
  klv?: Klv,
  options: EngineOptions = {},
): Promise<Engine> {
  const memory = createSharedMemory();
  return engineIn(
    memory,
    rules,
    copiedTo(memory, lexicon),
    (ground) => makeLeaveTable(ground, klv, options.reporter ?? SILENT),
    options,
  );
}

/** Other leave values for the same engine, to pass to its generator. */
export function addLeaves(engine: Engine, klv?: Klv, reporter: Reporter = SILENT): LeaveTable {
  return makeLeaveTable(engine, klv, reporter);
}

/** The same from a .klv2. */
export async function openLeaves(
  engine: Engine,
  path: string,
  reporter: Reporter,
): Promise<LeaveTable> {
  return addLeaves(engine, await openKlv(path, engine.rules.tiles), reporter);
}
