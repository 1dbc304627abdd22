// What every trainer takes from the command line.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { quote, UsageError } from "../../lib/base/errors.ts";
import { anyText, wholeNumber } from "../../lib/base/options.ts";
import { FORMAT_FLAG, optionalFlag, THREADS_FLAG, valueFlag } from "../../lib/cli/flags.ts";
import { checkOutput } from "../../lib/cli/output_guard.ts";
import type { Engine } from "../../lib/movegen/engine.ts";
import { SUPER_LAYOUT } from "../../lib/rules/layout.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { RUN_FILES } from "../../lib/train/controls.ts";
import { isRunFolder, readCheckpoint } from "../../lib/train/run_folder.ts";
import type { Settings } from "../../lib/train/run_types.ts";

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

/** Other projects have a model.onnx and a metrics.jsonl too, so only a run's own are replaced. */
export function checkRunFiles(
  folder: string,
  names: readonly string[],
  inputs: readonly string[] = [],
): void {
  for (const name of names) {
    if (name === RUN_FILES.model) checkOutput("--run", join(folder, name), "model", inputs);
    else checkOutput("--run", join(folder, name), "records");
  }
  const taken = names.find((name) => existsSync(join(folder, name)));
  if (taken !== undefined && !isRunFolder(folder)) {
    throw new UsageError(
      `--run ${quote(folder)} is no run of tilepipe's, and its ${taken} would be replaced`,
    );
  }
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
