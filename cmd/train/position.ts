import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { UsageError } from "../../lib/base/errors.ts";
import { anyText, oneOf, wholeNumber } from "../../lib/base/options.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import { engineOf } from "../../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  LEXICON_FLAGS,
  optionalFlag,
  repeatedFlag,
  valueFlag,
} from "../../lib/cli/flags.ts";
import { reporter } from "../../lib/cli/messages.ts";
import { FEATURE_VERSION } from "../../lib/evaluation/features.ts";
import { openWinTable } from "../../lib/evaluation/win_table.ts";
import { isStorable } from "../../lib/formats/slog/encode.ts";
import type { Engine } from "../../lib/movegen/engine.ts";
import { requireWordMap } from "../../lib/movegen/word_map.ts";
import { parsePlayerSpec, preparePlayer } from "../../lib/players/registry.ts";
import { playShardsOn, SCHEDULERS } from "../../lib/train/position/cluster.ts";
import { playShardsHere, type Shard } from "../../lib/train/position/generations.ts";
import { PositionTask } from "../../lib/train/position/task.ts";
import { RunFolder } from "../../lib/train/run_folder.ts";
import { checkRunFiles, runPathOf, settingsOfEngine } from "./common.ts";
import { LOOP_FILES, LOOP_FLAGS, runLoop } from "./networks.ts";

interface ShardFlags {
  games: number;
  shards: number;
  player: string;
  leaves?: string;
}

/** With whole paths, since it may run on another machine. */
function selfplayCommand({ lexicon }: Engine, flags: ShardFlags, shard: Shard): string[] {
  const [config, program] = ["../../deno.json", "../selfplay.ts"].map((path) =>
    fileURLToPath(new URL(path, import.meta.url))
  );
  return [
    [Deno.execPath(), "run", "-A", "--config", config, program, "--summary", "--threads", "1"],
    ["--lexicon", lexicon.path === undefined ? lexicon.name : resolve(lexicon.path)],
    flags.leaves === undefined ? [] : ["--leaves", resolve(flags.leaves)],
    ["--player", flags.player, "--player", flags.player, "--seed", `${shard.seed}`],
    ["--games", `${flags.games}`, "--games-per-file", `${flags.games}`],
    ["--shard", `${shard.index + 1}/${flags.shards}`, "--binary-log-dir", shard.folder],
  ].flat();
}

export const position = defineCommand({
  name: "position",
  needs: ["net", "run", "ffi"],
  summary: "Train the model that eval and the neural player use",
  examples: [
    "tilepipe train position --lexicon NWL23 --run runs/net",
    "tilepipe train position --run /shared/net --games 1000000 --shards 200 --scheduler slurm",
  ],
  flags: {
    games: valueFlag("N", "games in each generation", wholeNumber(1, 2_000_000), 20_000),
    window: valueFlag(
      "N",
      "learn from this many of the latest generations",
      wholeNumber(1, 100),
      2,
    ),
    matchGames: valueFlag("N", "games against hasty after each generation", wholeNumber(0), 1000),
    player: valueFlag(
      "TYPE[:key=value,…]",
      "plays both sides of the games",
      anyText,
      "hasty:temperature=1.5,top-k=4",
    ),
    shards: valueFlag("N", "parts that each generation is played in", wholeNumber(1, 10_000), 1),
    scheduler: optionalFlag(
      "parallel|slurm",
      "hand the shards to it (default: play them here)",
      oneOf(...SCHEDULERS),
    ),
    schedulerOption: repeatedFlag("ARGUMENT", "one more argument for parallel or sbatch", anyText),
    ...LEXICON_FLAGS,
    leaves: ENGINE_FLAGS.leaves,
    ...LOOP_FLAGS,
  },
  async run(flags): Promise<void> {
    const { games, window, matchGames, shards, scheduler, seed, threads } = flags;
    const path = resolve(runPathOf(flags));
    // Any of the player's option values may be a file that it reads.
    checkRunFiles(path, LOOP_FILES, flags.player.split(/[=,]/));
    const engine = await engineOf(flags, 0);
    if (!isStorable(engine.rules)) {
      throw new UsageError("The games are kept as .slog, which holds only English tiles");
    }
    const player = await preparePlayer(parsePlayerSpec(flags.player), { engine, reporter });
    const fixed = { featureVersion: FEATURE_VERSION, games, window, player: flags.player, seed };
    using folder = new RunFolder(path, {
      trainer: "position",
      ...settingsOfEngine(engine),
      ...fixed,
    });
    await requireWordMap(engine, reporter);
    const commandOf = (shard: Shard): string[] => selfplayCommand(engine, flags, shard);
    const play = scheduler
      ? playShardsOn({ scheduler, options: flags.schedulerOption, commandOf, reporter })
      : playShardsHere({ engine, players: [player, player], pairs: false }, threads, reporter);
    const plan = {
      engine,
      folder,
      seed,
      games,
      shards,
      window,
      matchGames,
      threads,
      play,
      reporter,
    };
    using task = new PositionTask({ ...plan, winTable: await openWinTable() });
    await runLoop(task, folder, flags);
  },
});
