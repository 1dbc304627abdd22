// Statistics of games, kept as whole-number sums so that parts of a run merge exactly.
import { InputError } from "../base/errors.ts";
import { clamp, rounded } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { resultPoints, type Seat } from "../rules/ending.ts";
import type { StatsSchema, SumsSchema } from "./stats_schema.ts";

export const HISTOGRAM_STEP = 25;
const HISTOGRAM_BINS = 40;

/** A pair's games may lie this far apart, as when shards are interleaved. */
const MAX_OPEN_PAIRS = 100_000;

/** What statistics need of a game. Arrays are by seat. */
export interface GameFacts {
  readonly names: readonly string[];
  readonly scores: readonly number[];
  readonly bingos: readonly number[];
  readonly turns: number;
  readonly exchanges: number;
  /** The seat of the player whose rates these are. */
  readonly firstPlayerSeat: Seat;
  readonly firstMoverSeat: Seat;
  readonly pair?: string;
}

export type Sums = Infer<typeof SumsSchema>;

function emptySums(): Sums {
  return {
    games: 0,
    wins: 0,
    draws: 0,
    firstMoverPoints: 0,
    firstMoverSpread: 0,
    turns: 0,
    exchanges: 0,
    scores: [0, 0],
    squaredScores: [0, 0],
    bingos: [0, 0],
    deals: 0,
    squaredDealPoints: 0,
    dealPointsByGames: 0,
    squaredDealGames: 0,
    firstHistogram: new Array<number>(HISTOGRAM_BINS).fill(0),
    secondHistogram: new Array<number>(HISTOGRAM_BINS).fill(0),
  };
}

export type StatsRecord = Infer<typeof StatsSchema>;

export class Stats {
  readonly #sums = emptySums();
  readonly #openPairs = new Map<string, number>();
  #names: string[] = [];

  addGame(facts: GameFacts): void {
    const { scores, firstPlayerSeat: seat, firstMoverSeat, pair } = facts;
    const sums = this.#sums;
    const pointsOf = (seat: Seat): number => resultPoints(scores[seat] - scores[1 - seat]);
    const points = pointsOf(seat);
    sums.games++;
    sums.wins += Number(points === 2);
    sums.draws += Number(points === 1);
    sums.firstMoverPoints += pointsOf(firstMoverSeat);
    sums.firstMoverSpread += scores[firstMoverSeat] - scores[1 - firstMoverSeat];
    sums.turns += facts.turns;
    sums.exchanges += facts.exchanges;
    for (let player = 0; player < 2; player++) {
      const score = scores[player ^ seat];
      const bin = clamp(Math.floor(score / HISTOGRAM_STEP), 0, HISTOGRAM_BINS - 1);
      sums.scores[player] += score;
      sums.squaredScores[player] += score * score;
      sums.bingos[player] += facts.bingos[player ^ seat];
      (player === 0 ? sums.firstHistogram : sums.secondHistogram)[bin]++;
      this.#name(player, facts.names[player ^ seat]);
    }
    if (pair === undefined) return this.#addDeal(points, 1);
    const twin = this.#openPairs.get(pair);
    if (twin !== undefined) {
      this.#openPairs.delete(pair);
      return this.#addDeal(points + twin, 2);
    }
    if (this.#openPairs.size >= MAX_OPEN_PAIRS) this.#closePairs();
    this.#openPairs.set(pair, points);
  }

  merge({ sums, players }: Pick<StatsRecord, "sums" | "players">): void {
    const own = this.#sums as Record<string, number | number[]>;
    const other = (sums ?? {}) as Record<string, number | number[]>;
    for (const [key, value] of Object.entries(own)) {
      const given = [other[key]].flat();
      const fits = Array.isArray(value) === Array.isArray(other[key]) &&
        given.length === [value].flat().length && given.every(Number.isSafeInteger);
      if (!fits) throw new InputError(`The stats record cannot be merged: it lacks "sums.${key}"`);
    }
    for (const [key, value] of Object.entries(own)) {
      own[key] = Array.isArray(value)
        ? value.map((count, index) => count + (other[key] as number[])[index])
        : value + (other[key] as number);
    }
    if (sums.games > 0) { for (const player of [0, 1]) this.#name(player, `${players?.[player]}`); }
  }

  record(): StatsRecord {
    this.#closePairs();
    const sums = structuredClone(this.#sums);
    const { games, wins, draws, deals } = sums;
    const perGame = (total: number, places: number): number =>
      rounded(total / (games || 1), places);
    const points = (2 * wins + draws) / (games || 1);
    const scatter = sums.squaredDealPoints - 2 * points * sums.dealPointsByGames +
      points ** 2 * sums.squaredDealGames;
    const error = deals < 2
      ? 0.5
      : Math.sqrt(Math.max(0, scatter) * deals / (deals - 1)) / games / 2;
    return {
      type: "stats",
      players: [...this.#names],
      games,
      wins,
      draws,
      losses: games - wins - draws,
      winRate: rounded(points / 2, 6),
      winRateError: rounded(error, 6),
      meanScore: sums.scores.map((total) => perGame(total, 3)),
      scoreDeviation: sums.scores.map((total, player) =>
        games < 2
          ? 0
          : rounded(Math.sqrt((sums.squaredScores[player] - total ** 2 / games) / (games - 1)), 3)
      ),
      meanBingos: sums.bingos.map((total) => perGame(total, 4)),
      firstMoverWinRate: perGame(sums.firstMoverPoints / 2, 6),
      firstMoverSpread: perGame(sums.firstMoverSpread, 3),
      meanTurns: perGame(sums.turns, 3),
      meanExchanges: perGame(sums.exchanges, 4),
      sums,
    };
  }

  #name(player: number, name: string): void {
    if ((this.#names[player] ??= name) !== name) this.#names[player] = `player ${player + 1}`;
  }

  #addDeal(points: number, games: number): void {
    this.#sums.deals++;
    this.#sums.squaredDealPoints += points * points;
    this.#sums.dealPointsByGames += points * games;
    this.#sums.squaredDealGames += games * games;
  }

  /** A game whose twin never came counts alone. */
  #closePairs(): void {
    for (const points of this.#openPairs.values()) this.#addDeal(points, 1);
    this.#openPairs.clear();
  }
}
