import { resolve } from "node:path";
import { wholeNumber } from "../../lib/base/options.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import { engineOf } from "../../lib/cli/engines.ts";
import { ENGINE_FLAGS, LEXICON_FLAGS, optionalFlag, valueFlag } from "../../lib/cli/flags.ts";
import { reporter } from "../../lib/cli/messages.ts";
import { FEATURE_VERSION } from "../../lib/evaluation/features.ts";
import { openWinTable } from "../../lib/evaluation/win_table.ts";
import { requireWordMap } from "../../lib/movegen/word_map.ts";
import { USUAL_ROLLOUTS } from "../../lib/train/position/truth.ts";
import { readCheckpoint, RunFolder } from "../../lib/train/run_folder.ts";
import { checkRunFiles, runPathOf, settingsOfEngine } from "./common.ts";
import { LOOP_FILES, LOOP_FLAGS, runLoop } from "./networks.ts";
import { GAME_FLAGS, gamesOf } from "./position_games.ts";
import { NETWORK_FLAGS, networkOf } from "./position_network.ts";

export const position = defineCommand({
  name: "position",
  needs: ["net", "run", "ffi"],
  summary: "Train the model that eval and the neural player use",
  examples: [
    "tilepipe train position --lexicon NWL23 --run runs/net",
    "tilepipe train position --run runs/wide --layers 512,128 --train games.train.slog --held-out games.test.slog",
    "tilepipe train position --run runs/board --network board --start shipped",
    "tilepipe train position --run /shared/net --games 1000000 --shards 200 --scheduler slurm",
  ],
  flags: {
    ...NETWORK_FLAGS,
    ...GAME_FLAGS,
    matchGames: valueFlag("N", "games against hasty after each generation", wholeNumber(0), 1000),
    truthRollouts: optionalFlag(
      "N",
      "for each position that the model is compared on; 0 for no comparison " +
        `(default: ${USUAL_ROLLOUTS}, or on the free lexicon the 10000 that ship)`,
      wholeNumber(0, 1_000_000),
    ),
    ...LEXICON_FLAGS,
    tiles: ENGINE_FLAGS.tiles,
    leaves: ENGINE_FLAGS.leaves,
    ...LOOP_FLAGS,
  },
  async run(flags): Promise<void> {
    const { matchGames, truthRollouts, seed, threads } = flags;
    const path = resolve(runPathOf(flags));
    // Any of the player's option values may be a file that it reads.
    const inputs = [flags.start ?? [], flags.player?.split(/[=,]/) ?? []].flat();
    checkRunFiles(path, LOOP_FILES, inputs);
    const engine = await engineOf(flags, 0);
    const network = await networkOf(engine, flags, (await readCheckpoint(path))?.settings);
    const games = await gamesOf(engine, flags);
    using folder = new RunFolder(path, {
      trainer: "position",
      ...settingsOfEngine(engine),
      featureVersion: FEATURE_VERSION,
      ...network.settings,
      ...games.settings,
      seed,
    });
    await requireWordMap(engine, reporter);
    const [winTable, supply] = [await openWinTable(), games.supplyFor(folder)];
    const plan = {
      engine,
      winTable,
      folder,
      supply,
      seed,
      matchGames,
      truthRollouts,
      threads,
      reporter,
    };
    using stack = new DisposableStack();
    await runLoop(await network.learnerFor(plan, stack), folder, flags);
  },
});
