// The games that `train position` learns from: its flags for self-play, and for files.
import { statSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, UsageError } from "../../lib/base/errors.ts";
import { anyText, oneOf, wholeNumber } from "../../lib/base/options.ts";
import { type FlagValues, optionalFlag, repeatedFlag } from "../../lib/cli/flags.ts";
import { filesBelow } from "../../lib/cli/input_reader.ts";
import { reporter } from "../../lib/cli/messages.ts";
import { isStorable, type SlogGame } from "../../lib/formats/slog/encode.ts";
import type { Engine } from "../../lib/movegen/engine.ts";
import { IS_REMOTE } from "../../lib/host/shipped.ts";
import { parsePlayerSpec, preparePlayer } from "../../lib/players/registry.ts";
import { TILE_SET_NAMES } from "../../lib/rules/tile_sets.ts";
import { playShardsOn, SCHEDULERS } from "../../lib/train/position/cluster.ts";
import { playShardsHere, type Shard } from "../../lib/train/position/generations.ts";
import {
  describeGames,
  fixedSupply,
  readGames,
  selfplaySupply,
  type Supply,
  withHeldOut,
} from "../../lib/train/position/supply.ts";
import type { RunFolder } from "../../lib/train/run_folder.ts";
import type { Settings } from "../../lib/train/run_types.ts";

const USUAL = { games: 20_000, window: 2, player: "hasty:temperature=1.5,top-k=4", shards: 1 };

const SELFPLAY_FLAGS = {
  games: optionalFlag(
    "N",
    `games in each generation (default: ${USUAL.games})`,
    wholeNumber(1, 2_000_000),
  ),
  window: optionalFlag(
    "N",
    `learn from this many of the latest generations (default: ${USUAL.window})`,
    wholeNumber(1, 100),
  ),
  player: optionalFlag(
    "TYPE[:key=value,…]",
    `plays both sides of the games (default: ${USUAL.player})`,
    anyText,
  ),
  shards: optionalFlag(
    "N",
    `parts that each generation is played in (default: ${USUAL.shards})`,
    wholeNumber(1, 10_000),
  ),
  scheduler: optionalFlag(
    "parallel|slurm",
    "hand the shards to it (default: play them here)",
    oneOf(...SCHEDULERS),
  ),
};

export const GAME_FLAGS = {
  ...SELFPLAY_FLAGS,
  schedulerOption: repeatedFlag("ARGUMENT", "one more argument for parallel or sbatch", anyText),
  train: repeatedFlag(
    "PATH",
    "learn from this .slog, or folder of them, in place of self-play: one pass a generation",
    anyText,
  ),
  heldOut: repeatedFlag(
    "PATH",
    "judge the model on this .slog, or folder of them (default: one game in 25)",
    anyText,
  ),
};

type GameFlags = FlagValues<typeof GAME_FLAGS> & {
  tiles?: string;
  leaves?: string;
  seed: number;
  threads: number;
};

export interface Games {
  /** What a run must not change. */
  readonly settings: Settings;
  supplyFor(folder: RunFolder): Supply;
}

/** With whole paths, since it may run on another machine. */
function selfplayCommand({ lexicon }: Engine, flags: GameFlags, shard: Shard): string[] {
  const { games = USUAL.games, player = USUAL.player, shards = USUAL.shards, tiles, leaves } =
    flags;
  const program = new URL("../selfplay.ts", import.meta.url).href;
  const config = IS_REMOTE
    ? []
    : ["--config", fileURLToPath(new URL("../../deno.json", import.meta.url))];
  const isNamed = (tiles: string): boolean => TILE_SET_NAMES.includes(tiles.toLowerCase());
  return [
    [Deno.execPath(), "run", "-A", ...config, program, "--threads", "1"],
    ["--lexicon", lexicon.path === undefined ? lexicon.name : resolve(lexicon.path)],
    tiles === undefined ? [] : ["--tiles", isNamed(tiles) ? tiles : resolve(tiles)],
    leaves === undefined ? [] : ["--leaves", resolve(leaves)],
    ["--player", player, "--player", player, "--seed", `${shard.seed}`],
    ["--games", `${games}`, "--shard", `${shard.index + 1}/${shards}`],
    shard.isSlog
      ? ["--summary", "--games-per-file", `${games}`, "--binary-log-dir", shard.folder]
      : [],
  ].flat();
}

function slogsIn(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const files = filesBelow(path).filter((file) => /\.slog$/i.test(file));
  if (files.length === 0) throw new InputError(`${path}: No .slog files in this folder`);
  return files;
}

async function gamesIn(paths: readonly string[], engine: Engine): Promise<SlogGame[] | undefined> {
  if (paths.length === 0) return undefined;
  if (!isStorable(engine.rules)) {
    throw new UsageError(`A .slog holds only English tiles, not those of ${engine.lexicon.name}`);
  }
  return await readGames(paths.flatMap(slogsIn), engine, reporter);
}

export async function gamesOf(engine: Engine, flags: GameFlags): Promise<Games> {
  const names = Object.keys(SELFPLAY_FLAGS) as (keyof typeof SELFPLAY_FLAGS)[];
  const clash = flags.train.length > 0 && names.find((name) => flags[name] !== undefined);
  if (clash) throw new UsageError(`--${clash} is for self-play, and with --train there is none`);
  const [given, heldOut] = [
    await gamesIn(flags.train, engine),
    await gamesIn(flags.heldOut, engine),
  ];
  const files = {
    train: given && describeGames(given),
    heldOut: heldOut && describeGames(heldOut),
  };
  if (given) {
    const supply = fixedSupply(given, heldOut, reporter);
    return { settings: files, supplyFor: () => supply };
  }
  const { games = USUAL.games, window = USUAL.window, player = USUAL.player } = flags;
  const { shards = USUAL.shards, scheduler, schedulerOption: options, seed, threads } = flags;
  const prepared = await preparePlayer(parsePlayerSpec(player), { engine, reporter });
  const commandOf = (shard: Shard): string[] => selfplayCommand(engine, flags, shard);
  const play = scheduler
    ? playShardsOn({ scheduler, options, commandOf, reporter })
    : playShardsHere({ engine, players: [prepared, prepared], pairs: false }, threads, reporter);
  const isSlog = isStorable(engine.rules);
  return {
    settings: { ...files, games, window, player },
    supplyFor(folder): Supply {
      const supply = selfplaySupply(
        { folder, seed, games, shards, isSlog, play, reporter },
        window,
      );
      return heldOut ? withHeldOut(supply, heldOut) : supply;
    },
  };
}
