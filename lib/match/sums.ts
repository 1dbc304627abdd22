// Games as whole-number sums, so that parts of a run merge exactly, and the rates that follow.
import { rounded } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { resultPoints, type Seat } from "../rules/ending.ts";
import type { GameFacts } from "./game_facts.ts";
import type { RatesSchema, SumsSchema } from "./stats_schema.ts";

/** From the side of one of the two players, who is first in each list. */
export type Sums = Infer<typeof SumsSchema>;

export function emptySums(): Sums {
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
  };
}

const KEYS = Object.keys(emptySums()) as (keyof Sums)[];

/** Adds a game from the side of `seat`, and returns that side's points. `addDeal` must follow. */
export function addGame(sums: Sums, facts: GameFacts, seat: Seat): number {
  const { scores, firstMoverSeat } = facts;
  const points = resultPoints(scores[seat] - scores[1 - seat]);
  const firstMoverSpread = scores[firstMoverSeat] - scores[1 - firstMoverSeat];
  sums.games++;
  sums.wins += Number(points === 2);
  sums.draws += Number(points === 1);
  sums.firstMoverPoints += resultPoints(firstMoverSpread);
  sums.firstMoverSpread += firstMoverSpread;
  sums.turns += facts.turns;
  sums.exchanges += facts.exchanges;
  for (let side = 0; side < 2; side++) {
    const score = scores[side ^ seat];
    sums.scores[side] += score;
    sums.squaredScores[side] += score * score;
    sums.bingos[side] += facts.bingos[side ^ seat];
  }
  return points;
}

export function addDeal(sums: Sums, points: number, games: number): void {
  sums.deals++;
  sums.squaredDealPoints += points * points;
  sums.dealPointsByGames += points * games;
  sums.squaredDealGames += games * games;
}

export function addSums(sums: Sums, other: Sums): void {
  for (const key of KEYS) {
    if (key === "scores" || key === "squaredScores" || key === "bingos") {
      sums[key] = sums[key].map((total, side) => total + other[key][side]);
    } else sums[key] += other[key];
  }
}

/** The same games from the other side, where a deal of g games and p points has 2g − p. */
export function flipped(sums: Sums): Sums {
  const { squaredDealPoints, dealPointsByGames, squaredDealGames } = sums;
  return {
    ...sums,
    wins: sums.games - sums.wins - sums.draws,
    scores: sums.scores.toReversed(),
    squaredScores: sums.squaredScores.toReversed(),
    bingos: sums.bingos.toReversed(),
    squaredDealPoints: 4 * squaredDealGames - 4 * dealPointsByGames + squaredDealPoints,
    dealPointsByGames: 2 * squaredDealGames - dealPointsByGames,
  };
}

export function perGame({ games }: Sums, total: number, places: number): number {
  return rounded(total / (games || 1), places);
}

export function ratesOf(sums: Sums): Infer<typeof RatesSchema> {
  const { games, wins, draws, deals } = sums;
  const points = (2 * wins + draws) / (games || 1);
  const scatter = sums.squaredDealPoints - 2 * points * sums.dealPointsByGames +
    points ** 2 * sums.squaredDealGames;
  const error = deals < 2 ? 0.5 : Math.sqrt(Math.max(0, scatter) * deals / (deals - 1)) / games / 2;
  return {
    games,
    wins,
    draws,
    losses: games - wins - draws,
    winRate: rounded(points / 2, 6),
    winRateError: rounded(error, 6),
    meanScore: sums.scores.map((total) => perGame(sums, total, 3)),
    scoreDeviation: sums.scores.map((total, side) =>
      games < 2
        ? 0
        : rounded(Math.sqrt((sums.squaredScores[side] - total ** 2 / games) / (games - 1)), 3)
    ),
    meanBingos: sums.bingos.map((total) => perGame(sums, total, 4)),
  };
}
