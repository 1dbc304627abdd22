import { quote, UsageError } from "../lib/base/errors.ts";
import { anyText, decimal, wholeNumber } from "../lib/base/options.ts";
import { freshSeed } from "../lib/base/random.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { engineOf, NO_SHADOW_FLAG } from "../lib/cli/engines.ts";
import {
  END_SCORING_FLAG,
  ENGINE_FLAGS,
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
import { wantsText, writeBytes, writeRecord, writeText } from "../lib/cli/output.ts";
import { checkOutputFolder } from "../lib/cli/output_guard.ts";
import { SlogBatches } from "../lib/formats/slog/batches.ts";
import { isStorable } from "../lib/formats/slog/encode.ts";
import type { Match } from "../lib/match/match.ts";
import { playGames, shardOf } from "../lib/match/selfplay.ts";
import { Stats } from "../lib/match/stats.ts";
import { DEFAULT_EXEC_SECONDS } from "../lib/players/player.ts";
import { parsePlayerSpec, preparePlayer } from "../lib/players/registry.ts";
import { drawResult } from "../lib/terminal/game.ts";
import { drawStats } from "../lib/terminal/stats.ts";

const SEARCHES_A_GAME = 24;

function parseShard(text: string): { index: number; count: number } {
  const [, index, count] = (/^(\d{1,9})\/(\d{1,9})$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index: index - 1, count };
  throw new UsageError(`Expected K/N with K from 1 to N, not ${quote(text)}`);
}

const selfplay = defineCommand({
  name: "selfplay",
  needs: ["run", "ffi"],
  summary: "Play games between two bots",
  examples: [
    "tilepipe selfplay --games 10000 --player hasty --player greedy --pairs | tilepipe stats",
    "tilepipe selfplay --games 100000 --seed 1 --shard 3/8 --summary --binary-log-dir logs",
  ],
  flags: {
    player: repeatedFlag("TYPE[:key=value,…]", "give it twice (default: hasty)", parsePlayerSpec),
    games: valueFlag("N", "how many games, counting both of a pair", wholeNumber(0), 1),
    pairs: switchFlag("play each bag twice, with the seats swapped"),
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
  },
  async run(flags): Promise<void> {
    const { seed = freshSeed(), pairs, summary, logDir, binaryLogDir, shard } = flags;
    if (flags.player.length > 2) throw new UsageError("A game has two players");
    const range = shardOf(flags.games, pairs, shard?.index ?? 0, shard?.count ?? 1);
    const total = range.end - range.start;
    const isPlayed = (extension: string) => (name: string): boolean => {
      const [, ofSeed, number, ending] = /^(\d+)-(\d+)(\..*)$/.exec(name) ?? [];
      return +ofSeed === seed && ending === extension && +number > range.start &&
        +number <= range.end;
    };
    checkOutputFolder("--log-dir", logDir, "gcg", isPlayed(".gcg"), flags);
    checkOutputFolder("--binary-log-dir", binaryLogDir, "slog", isPlayed(".slog"), flags);
    const engine = await engineOf(flags, total * SEARCHES_A_GAME);
    if (binaryLogDir !== undefined && !isStorable(engine.rules)) {
      throw new UsageError("A .slog holds only classic English games on the standard board");
    }
    const context = { engine, reporter, execSeconds: flags.execTimeout };
    const hasty = parsePlayerSpec("hasty");
    const first = await preparePlayer(flags.player[0] ?? hasty, context);
    const second = await preparePlayer(flags.player[1] ?? hasty, context);
    const { randomOpeningMean, randomHandicapMax } = flags;
    const match: Match = {
      engine,
      players: [first, second],
      seed,
      pairs,
      randomOpeningMean,
      randomHandicapMax,
    };
    const isText = wantsText(flags.format);
    const slogs = binaryLogDir === undefined
      ? undefined
      : new SlogBatches(binaryLogDir, seed, flags.gamesPerFile);
    const products = { records: !summary, stats: summary || isText, slog: !!slogs, logDir };
    // Starting a thread costs as much as a few hundred static games.
    const isQuick = total < 500 && [first, second].every(({ type }) => /hasty|greedy/.test(type));
    const stats = new Stats();
    const stop = interruption();
    let unstored = 0;
    for await (const batch of playGames({ match, products }, range, isQuick ? 1 : flags.threads)) {
      if (!isText) writeBytes(batch.records);
      else {
        const lines = new TextDecoder().decode(batch.records).split("\n").slice(0, -1);
        writeText(lines.map((line) => `${drawResult(JSON.parse(line))}\n`).join(""));
      }
      stats.merge(batch.stats);
      for (const { game, index } of batch.slog) await slogs!.add(game, index);
      if (slogs) unstored += batch.end - batch.start - batch.slog.length;
      reporter.progress("Playing", batch.end - range.start, total);
      if (stop.aborted) break;
    }
    await slogs?.finish();
    if (unstored > 0) {
      complain(`${unstored} games have no turn fit for training, and are in no .slog`);
    }
    if (!products.stats) return;
    const record = stats.record();
    writeRecord(flags.format, record, () => [...summary ? [] : [""], ...drawStats(record)]);
  },
});

export default selfplay;
if (import.meta.main) await runCommand(selfplay);
