// Matches for a program. They are the games that `tilepipe selfplay` plays with the same settings.
import { InputError } from "../base/errors.ts";
import type { Batch } from "../base/numbers.ts";
import { checkNumbers, wholeNumber } from "../base/options.ts";
import { freshSeed } from "../base/random.ts";
import type { GameRecord } from "../formats/game_record.ts";
import { discard } from "../host/heap.ts";
import { addressOf } from "../host/paths.ts";
import { prepareLuck } from "../match/luck.ts";
import { type Match, pairingCount } from "../match/match.ts";
import { MOST_RATED } from "../match/ratings.ts";
import { playGames as playBatches } from "../match/selfplay.ts";
import { parseSprt } from "../match/sprt.ts";
import { Standing } from "../match/standing.ts";
import type { StatsRecord } from "../match/stats.ts";
import { isModule } from "../players/loading.ts";
import { parsePlayerSpec, preparePlayer } from "../players/registry.ts";
import type { Toolkit } from "../players/toolkit/toolkit.ts";

/** Who plays, and how often. */
export interface MatchOptions {
  /**
   * As `--player` names them: "hasty", "best:time=0.1", or the path or URL of a bot's module. More
   * than two play a round robin. Two of "hasty" if absent.
   */
  players?: readonly string[];
  /** How many each two players play, counting both of a pair. */
  games: number;
  /** Play each bag twice, with the seats swapped. */
  pairs?: boolean;
  /** With it the match repeats, on any number of threads, unless a player thinks by the clock. */
  seed?: number;
  /** Also measure the luck of the draws, which narrows the error. */
  luck?: boolean;
}

/** A match that may end early. */
export interface TestOptions extends MatchOptions {
  /** Play pairs only until they show which of two Elo differences is nearer the first player's. */
  sprt?: readonly [low: number, high: number];
}

/** Plays on the toolkit's threads, and gives what `tilepipe selfplay --summary` prints. */
export async function playMatch(kit: Toolkit, options: TestOptions): Promise<StatsRecord> {
  const sprt = options.sprt && parseSprt(options.sprt.join());
  const { match, range } = await matchOf(kit, sprt ? { ...options, pairs: true } : options);
  if (sprt && match.players.length > 2) {
    throw new InputError('"sprt" tests one player against one other');
  }
  const standing = new Standing(match, range, sprt);
  const setup = { match, products: { stats: true } };
  for await (const batch of playBatches(setup, range, kit.threads, sprt && 1)) {
    standing.addBatch(batch);
    kit.reporter.progress("Playing", batch.end, range.end);
    if (standing.isDecided) break;
  }
  return standing.record();
}

/** Each game of a match in order, in constant memory. Leaving the loop ends the match. */
export async function* playGames(kit: Toolkit, options: MatchOptions): AsyncGenerator<GameRecord> {
  const { match, range } = await matchOf(kit, options);
  for await (
    const batch of playBatches({ match, products: { records: true } }, range, kit.threads)
  ) {
    const lines = new TextDecoder().decode(batch.records).split("\n").slice(0, -1);
    discard(batch.records);
    for (const line of lines) yield JSON.parse(line);
  }
}

async function matchOf(
  { engine, reporter }: Toolkit,
  options: MatchOptions,
): Promise<{ match: Match; range: Batch }> {
  const { players: written = ["hasty", "hasty"], games, pairs = false } = options;
  const { seed = freshSeed() } = options;
  checkNumbers({ games: games ?? NaN, seed }, { games: wholeNumber(0), seed: wholeNumber(0) });
  if (written.length < 2 || written.length > MOST_RATED) {
    throw new InputError(`A match has 2 to ${MOST_RATED} players, not ${written.length}`);
  }
  const specs = written.map(parsePlayerSpec);
  // Importing a module that is waiting for this match would wait for ever.
  if (specs.some(({ type }) => isModule(type) && addressOf(type) === Deno.mainModule)) {
    throw new InputError(
      "A bot needs a module of its own, apart from the one that plays its match",
    );
  }
  const players = await Array.fromAsync(specs, (spec) => preparePlayer(spec, { engine, reporter }));
  const luck = options.luck ? await prepareLuck(engine, reporter) : undefined;
  const pairings = pairingCount(players.length);
  const each = pairs || pairings > 1 ? games + games % 2 : games;
  return {
    match: { engine, players, seed, pairs, luck },
    range: { start: 0, end: each * pairings },
  };
}
