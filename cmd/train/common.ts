// What every trainer takes from the command line.
import { UsageError } from "../../lib/base/errors.ts";
import { anyText, wholeNumber } from "../../lib/base/options.ts";
import { FORMAT_FLAG, optionalFlag, THREADS_FLAG, valueFlag } from "../../lib/cli/flags.ts";
import type { Engine } from "../../lib/movegen/engine.ts";
import { SUPER_LAYOUT } from "../../lib/rules/layout.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { readCheckpoint, type Settings } from "../../lib/train/run_folder.ts";

export const RUN_FLAGS = {
  run: optionalFlag(
    "DIR",
    "the run's folder; the same command goes on from it (required)",
    anyText,
  ),
  seed: valueFlag("N", "the run follows from it", wholeNumber(0), 1),
  ...THREADS_FLAG,
  ...FORMAT_FLAG,
};

export function runPathOf({ run }: { run?: string }): string {
  if (!run) throw new UsageError("Name the run's folder with --run");
  return run;
}

export function settingsOfEngine({ lexicon, rules }: Engine): Settings {
  const { tiles, layout, variant } = rules;
  return { lexicon: lexicon.name, tiles: tiles.name, board: layout.name, variant };
}

/** A run on the large board goes on with the ordinary tiles if it began with them. */
export async function withTilesOfRun<Flags extends { run?: string; tiles?: string }>(
  flags: Flags,
): Promise<Flags> {
  const { board, tiles } = (await readCheckpoint(runPathOf(flags)))?.settings ?? {};
  const isOrdinary = board === SUPER_LAYOUT.name && tiles === ENGLISH.name;
  return isOrdinary ? { ...flags, tiles: flags.tiles ?? ENGLISH.name } : flags;
}
