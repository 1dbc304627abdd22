import { quote, UsageError } from "../lib/base/errors.ts";
import type { Batch } from "../lib/base/numbers.ts";
import { anyText, decimal, wholeNumber } from "../lib/base/options.ts";
import { freshSeed } from "../lib/base/random.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { engineOf, NO_SHADOW_FLAG } from "../lib/cli/engines.ts";
import {
  END_SCORING_FLAG,
  ENGINE_FLAGS,
  type FlagValues,
  FORMAT_FLAG,
  optionalFlag,
  repeatedFlag,
  SEED_FLAG,
  switchFlag,
  THREADS_FLAG,
  valueFlag,
} from "../lib/cli/flags.ts";
import { interruption } from "../lib/cli/interrupt.ts";
import { complain, reporter } from "../lib/cli/messages.ts";
import { load } from "../lib/cli/on_demand.ts";
import { wantsText, writeBytes, writeRecord, writeText } from "../lib/cli/output.ts";
import { checkOutputFolder } from "../lib/cli/output_guard.ts";
import { SlogBatches } from "../lib/formats/slog/batches.ts";
import { isStorable } from "../lib/formats/slog/encode.ts";
import { writeFiles } from "../lib/host/files.ts";
import { discard } from "../lib/host/heap.ts";
import { join } from "../lib/host/paths.ts";
import { type Match, pairingCount } from "../lib/match/match.ts";
import { MOST_RATED } from "../lib/match/ratings.ts";
import { playGames, shardOf } from "../lib/match/selfplay.ts";
import { parseSprt } from "../lib/match/sprt.ts";
import { Standing } from "../lib/match/standing.ts";
import { DEFAULT_EXEC_SECONDS } from "../lib/players/player.ts";
import { commonOption, parsePlayerSpec, preparePlayer } from "../lib/players/registry.ts";
import { drawResult } from "../lib/terminal/game.ts";
import { drawSprt, drawSprtProgress, drawStats } from "../lib/terminal/stats.ts";

const SEARCHES_A_GAME = 24;
const MOST_TESTED_GAMES = 10_000_000;

function parseShard(text: string): { index: number; count: number } {
  const [, index, count] = (/^(\d{1,9})\/(\d{1,9})$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index: index - 1, count };
  throw new UsageError(`Expected K/N with K from 1 to N, not ${quote(text)}`);
}

const FLAGS = {
  player: repeatedFlag(
    "TYPE[:key=value,…]",
    "a built-in player or ./my_bot.ts; give it twice, or more often for a round robin (default: hasty)",
    parsePlayerSpec,
  ),
  games: optionalFlag(
    "N",
    "how many games each two players play, counting both of a pair (default: 1; 2 for each " +
      "--start; with --sprt, until it is decided)",
    wholeNumber(0),
  ),
  pairs: switchFlag("play each bag twice, with the seats swapped"),
  sprt: optionalFlag(
    "LOW,HIGH",
    "play pairs until they show which of these the first player's Elo is nearer",
    parseSprt,
  ),
  luck: switchFlag("also give the win rate with the luck of the draws taken out"),
  start: optionalFlag("FILE", "play pairs on from these positions", anyText),
  resume: optionalFlag("FILE", "go on from this output of the same match", anyText),
  shard: optionalFlag("K/N", "play only the Kth of N parts of the games", parseShard),
  summary: switchFlag("print one stats record in place of the games"),
  logDir: optionalFlag("DIR", "also write a GCG file for each game", anyText),
  binaryLogDir: optionalFlag("DIR", "also write the games as .slog files", anyText),
  gamesPerFile: valueFlag("N", "games in each .slog file", wholeNumber(1), 10_000),
  randomOpeningMean: valueFlag("N", "mean count of random opening turns", decimal(0, 1000), 0),
  randomHandicapMax: valueFlag(
    "N",
    "one player starts with up to this",
    wholeNumber(0, 10_000),
    0,
  ),
  execTimeout: valueFlag(
    "S",
    "for an exec: player's move",
    decimal(0.001, 1e6),
    DEFAULT_EXEC_SECONDS,
  ),
  ...NO_SHADOW_FLAG,
  ...ENGINE_FLAGS,
  ...END_SCORING_FLAG,
  ...SEED_FLAG,
  ...THREADS_FLAG,
  ...FORMAT_FLAG,
};

type Flags = FlagValues<typeof FLAGS>;

function checkUsage(flags: Flags): void {
  const players = flags.player.length;
  const faults: [unknown, string][] = [
    [players > MOST_RATED, `A round robin has at most ${MOST_RATED} players`],
    [flags.sprt && players > 2, "--sprt tests one player against one other"],
    [flags.sprt && flags.shard, "--sprt needs the pairs in their order, so it takes no --shard"],
    [
      flags.start !== undefined && (flags.randomOpeningMean > 0 || flags.randomHandicapMax > 0),
      "A game from --start has no random opening or handicap",
    ],
    [
      flags.start !== undefined && flags.binaryLogDir !== undefined,
      "A .slog holds only whole games, not those from --start",
    ],
  ];
  for (const [isWrong, message] of faults) if (isWrong) throw new UsageError(message);
}

/** This run's share of all the games. */
function rangeOf(flags: Flags, pairs: boolean, starts?: readonly unknown[]): Batch {
  const { sprt, shard } = flags;
  const pairings = pairingCount(Math.max(2, flags.player.length));
  let { games = starts ? 2 * starts.length : sprt ? MOST_TESTED_GAMES : 1 } = flags;
  if (games % 2 === 1 && (sprt || pairings > 1)) {
    if (flags.games !== undefined) complain(`Playing ${games + 1} games, so that seats are fair`);
    games++;
  }
  if (starts && games > 2 * starts.length) {
    complain("Positions come round again; the errors take each repeat for a new sample");
  }
  if (!Number.isSafeInteger(games * pairings)) throw new UsageError("Too many games to count");
  return shardOf(games * pairings, pairs, shard?.index ?? 0, shard?.count ?? 1);
}

function checkFolders(flags: Flags, seed: number, { start, end }: Batch): void {
  const isPlayed = (extension: string) => (name: string): boolean => {
    const [, ofSeed, number, ending] = /^(\d+)-(\d+)(\..*)$/.exec(name) ?? [];
    return +ofSeed === seed && ending === extension && +number > start && +number <= end;
  };
  checkOutputFolder("--log-dir", flags.logDir, "gcg", isPlayed(".gcg"), flags);
  checkOutputFolder("--binary-log-dir", flags.binaryLogDir, "slog", isPlayed(".slog"), flags);
}

async function matchOf(flags: Flags, seed: number): Promise<{ match: Match; range: Batch }> {
  const hasty = parsePlayerSpec("hasty");
  const specs = [flags.player[0] ?? hasty, flags.player[1] ?? hasty, ...flags.player.slice(2)];
  const own = specs.map((spec) => commonOption(spec, "lexicon"));
  const choosing = own.includes(undefined) ? flags : { ...flags, defaultLexicon: own[0] };
  const given = flags.start === undefined
    ? undefined
    : await (await load("./start_positions.ts")).readStarts(flags.start, choosing);
  const pairs = flags.pairs || !!flags.sprt || !!given;
  const range = rangeOf(flags, pairs, given?.starts);
  checkFolders(flags, seed, range);
  const engine = given?.engine ??
    await engineOf(choosing, (range.end - range.start) * SEARCHES_A_GAME);
  if (flags.binaryLogDir !== undefined && !isStorable(engine.rules)) {
    throw new UsageError("A .slog holds only classic English games on the standard board");
  }
  const luck = flags.luck
    ? await (await load("../match/luck.ts")).prepareLuck(engine, reporter)
    : undefined;
  const context = { engine, reporter, execSeconds: flags.execTimeout };
  const players = await Array.fromAsync(specs, (spec) => preparePlayer(spec, context));
  const { randomOpeningMean, randomHandicapMax } = flags;
  const openings = { randomOpeningMean, randomHandicapMax, starts: given?.starts };
  return { match: { engine, players, seed, pairs, luck, ...openings }, range };
}

/** Starting a thread costs as much as a few hundred static games. */
function isQuick({ player, luck }: Flags, games: number): boolean {
  return games < 500 && !luck &&
    player.every(({ type, settings }) =>
      /^(hasty|greedy)$/.test(type) && !/endgame/i.test(settings)
    );
}

const selfplay = defineCommand({
  name: "selfplay",
  needs: ["run", "ffi"],
  summary: "Play games between bots",
  examples: [
    "tilepipe selfplay --games 10000 --player hasty --player greedy --pairs | tilepipe stats",
    "tilepipe selfplay --player neural --player hasty --sprt 0,20 --luck --summary",
    "tilepipe selfplay --games 100000 --seed 1 --shard 3/8 --summary --binary-log-dir logs",
    "tilepipe selfplay --games 2000 --player best --resume games.jsonl >> games.jsonl",
  ],
  flags: FLAGS,
  async run(flags): Promise<void> {
    const { summary, logDir, binaryLogDir, sprt } = flags;
    checkUsage(flags);
    const earlier = flags.resume === undefined
      ? undefined
      : new (await load("./earlier_run.ts")).EarlierRun(flags.resume);
    const seed = await earlier?.seed(flags.seed) ?? flags.seed ?? freshSeed();
    const { match, range } = await matchOf(flags, seed);
    const standing = new Standing(match, range, sprt);
    await earlier?.addTo(standing);
    const { rest } = standing;
    const isText = wantsText(flags.format);
    const slogs = binaryLogDir === undefined
      ? undefined
      : new SlogBatches(binaryLogDir, seed, flags.gamesPerFile);
    const products = {
      records: !summary || standing.isMidPair,
      stats: summary || isText || !!sprt,
      slog: !!slogs,
      gcg: logDir !== undefined,
    };
    const threads = isQuick(flags, rest.end - rest.start) ? 1 : flags.threads;
    const stop = interruption();
    let unstored = 0;
    // A test is judged after every pair, so that it ends at the same one on any number of threads.
    for await (const batch of playGames({ match, products }, rest, threads, sprt && 1)) {
      await writeFiles(batch.gcg.map(({ id, text }) => [join(logDir!, `${id}.gcg`), text]));
      if (!summary) writeGames(batch.records, isText);
      standing.addBatch(batch);
      discard(batch.records);
      for (const { game, index } of batch.slog) await slogs!.add(game, index);
      if (slogs) unstored += batch.end - batch.start - batch.slog.length;
      const { sprt: test } = standing;
      if (test) reporter.progress(drawSprtProgress(test), Math.abs(test.llr), test.bound);
      else reporter.progress("Playing", batch.end - range.start, range.end - range.start);
      if (stop.aborted || standing.isDecided) break;
    }
    await slogs?.finish();
    if (unstored > 0) {
      complain(`${unstored} games have no turn fit for training, and are in no .slog`);
    }
    const record = { ...standing.record(), ...flags.seed === undefined && { seed } };
    if (summary || isText) {
      writeRecord(flags.format, record, () => [...summary ? [] : [""], ...drawStats(record)]);
    } else if (record.sprt) complain(drawSprt(record.sprt));
  },
});

function writeGames(records: Uint8Array, isText: boolean): void {
  if (!isText) return writeBytes(records);
  const lines = new TextDecoder().decode(records).split("\n").slice(0, -1);
  writeText(lines.map((line) => `${drawResult(JSON.parse(line))}\n`).join(""));
}

export default selfplay;
if (import.meta.main) await runCommand(selfplay);
