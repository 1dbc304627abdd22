import { type Reporter, SILENT } from "../base/reporter.ts";
import { rulesOf } from "../game/setting.ts";
import { openEngine } from "../movegen/engine.ts";
import { useWordMap } from "../movegen/word_map.ts";
import { Toolkit } from "../players/toolkit/toolkit.ts";
import type { ToolkitOptions } from "../players/toolkit/types.ts";

const WARNINGS: Reporter = {
  ...SILENT,
  warn: (message) => void Deno.stderr.writeSync(new TextEncoder().encode(`tilepipe: ${message}\n`)),
};

/**
 * Opens a lexicon by its name or path, with the tiles and rules of its language. Without one, it
 * opens the free English list.
 *
 * ```ts
 * using kit = await openToolkit("NWL23");
 * const { moves } = await kit.analyse(kit.position("AEINRST"));
 * ```
 */
export async function openToolkit(
  lexicon?: string,
  options: ToolkitOptions = {},
): Promise<Toolkit> {
  const { leaves, model, threads = navigator.hardwareConcurrency, reporter = WARNINGS } = options;
  const rules = rulesOf({ ...options, lexicon });
  const engine = await openEngine(rules, { lexicon, leaves, reporter, keepTiles: true });
  await useWordMap(engine, reporter);
  return new Toolkit(engine, { threads, model, reporter });
}
