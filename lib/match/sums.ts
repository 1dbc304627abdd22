// Games as whole-number sums, so that parts of a run merge exactly, and the rates that follow.
import { rounded } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { pointsFor } from "../formats/concession.ts";
import { LUCK_PLACES } from "../game/transcript.ts";
import type { Seat } from "../rules/ending.ts";
import { eloOf } from "./elo.ts";
import type { GameFacts } from "./game_facts.ts";
import type { EloSchema, RatesSchema, SumsSchema } from "./stats_schema.ts";

/** From the side of one of the two players, who is first in each list. */
export type Sums = Infer<typeof SumsSchema>;

/** What one game, or both of a pair, gave one side. */
export interface Deal {
  games: number;
  points: number;
  /** In the units of the sums. */
  luck: number;
}

const LUCK_UNITS = 10 ** LUCK_PLACES;

function luckSumsOf(sums: Sums): NonNullable<Sums["luck"]> {
  return sums.luck ??= { games: 0, total: 0, squaredByDeal: 0, byDealPoints: 0, byDealGames: 0 };
}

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

const KEYS = Object.keys(emptySums()) as Exclude<keyof Sums, "pairsByPoints" | "luck">[];

/** Adds a game from the side of `seat`, and returns what it gave that side. `addDeal` must follow. */
export function addGame(sums: Sums, facts: GameFacts, seat: Seat): Deal {
  const { scores, firstMoverSeat, conceded } = facts;
  const points = pointsFor(seat, scores, conceded);
  const firstMoverSpread = scores[firstMoverSeat] - scores[1 - firstMoverSeat];
  sums.games++;
  sums.wins += Number(points === 2);
  sums.draws += Number(points === 1);
  sums.firstMoverPoints += pointsFor(firstMoverSeat, scores, conceded);
  sums.firstMoverSpread += firstMoverSpread;
  sums.turns += facts.turns;
  sums.exchanges += facts.exchanges;
  for (let side = 0; side < 2; side++) {
    const score = scores[side ^ seat];
    sums.scores[side] += score;
    sums.squaredScores[side] += score * score;
    sums.bingos[side] += facts.bingos[side ^ seat];
  }
  if (!facts.luck) return { games: 1, points, luck: 0 };
  const [own, theirs] = [seat, 1 - seat].map((side) => Math.round(LUCK_UNITS * facts.luck![side]));
  luckSumsOf(sums).games++;
  return { games: 1, points, luck: own - theirs };
}

export function joined(a: Deal, b: Deal): Deal {
  return { games: a.games + b.games, points: a.points + b.points, luck: a.luck + b.luck };
}

export function addDeal(sums: Sums, { games, points, luck }: Deal): void {
  sums.deals++;
  sums.squaredDealPoints += points * points;
  sums.dealPointsByGames += points * games;
  sums.squaredDealGames += games * games;
  if (games === 2) (sums.pairsByPoints ??= [0, 0, 0, 0, 0])[points]++;
  if (!sums.luck) return;
  sums.luck.total += luck;
  sums.luck.squaredByDeal += luck * luck;
  sums.luck.byDealPoints += luck * points;
  sums.luck.byDealGames += luck * games;
}

export function addSums(sums: Sums, other: Sums): void {
  for (const key of KEYS) {
    if (key === "scores" || key === "squaredScores" || key === "bingos") {
      sums[key] = sums[key].map((total, side) => total + other[key][side]);
    } else sums[key] += other[key];
  }
  if (other.pairsByPoints) {
    sums.pairsByPoints = other.pairsByPoints.map((count, points) =>
      count + (sums.pairsByPoints?.[points] ?? 0)
    );
  }
  if (!other.luck) return;
  const luck = luckSumsOf(sums);
  for (const key of Object.keys(luck) as (keyof typeof luck)[]) luck[key] += other.luck[key];
}

/** The same games from the other side, where a deal of g games and p points has 2g − p. */
export function flipped(sums: Sums): Sums {
  const { squaredDealPoints, dealPointsByGames, squaredDealGames, pairsByPoints, luck } = sums;
  return {
    ...sums,
    wins: sums.games - sums.wins - sums.draws,
    scores: sums.scores.toReversed(),
    squaredScores: sums.squaredScores.toReversed(),
    bingos: sums.bingos.toReversed(),
    squaredDealPoints: 4 * squaredDealGames - 4 * dealPointsByGames + squaredDealPoints,
    dealPointsByGames: 2 * squaredDealGames - dealPointsByGames,
    ...pairsByPoints && { pairsByPoints: pairsByPoints.toReversed() },
    ...luck && {
      luck: {
        ...luck,
        total: 0 - luck.total,
        byDealPoints: luck.byDealPoints - 2 * luck.byDealGames,
        byDealGames: 0 - luck.byDealGames,
      },
    },
  };
}

export function perGame({ games }: Sums, total: number, places: number): number {
  return rounded(total / (games || 1), places);
}

interface Estimate {
  readonly rate: number;
  readonly error: number;
}

/** The first side's win rate, with the luck of whichever games have it taken out. */
export function adjustedRate(sums: Sums): Estimate {
  const { games, wins, draws, deals, luck } = sums;
  const inPoints = 2 / LUCK_UNITS;
  const points = (2 * wins + draws - inPoints * (luck?.total ?? 0)) / (games || 1);
  const squared = sums.squaredDealPoints +
    (luck ? inPoints ** 2 * luck.squaredByDeal - 2 * inPoints * luck.byDealPoints : 0);
  const byGames = sums.dealPointsByGames - inPoints * (luck?.byDealGames ?? 0);
  const scatter = squared - 2 * points * byGames + points ** 2 * sums.squaredDealGames;
  const error = deals < 2 ? 0.5 : Math.sqrt(Math.max(0, scatter) * deals / (deals - 1)) / games / 2;
  return { rate: points / 2, error };
}

function plainRate(sums: Sums): Estimate {
  return adjustedRate({ ...sums, luck: undefined });
}

export function elosOf(sums: Sums): Infer<typeof EloSchema> {
  const [plain, adjusted] = [plainRate(sums), adjustedRate(sums)]
    .map(({ rate, error }) => eloOf(rate, error, sums.deals));
  if (!sums.luck) return plain;
  const { elo: adjustedElo, eloError: adjustedEloError, eloInterval } = adjusted;
  return { ...plain, adjustedElo, adjustedEloError, adjustedEloInterval: eloInterval };
}

export function ratesOf(sums: Sums): Infer<typeof RatesSchema> {
  const { games, wins, draws } = sums;
  const [plain, adjusted] = [plainRate(sums), adjustedRate(sums)];
  return {
    games,
    wins,
    draws,
    losses: games - wins - draws,
    winRate: rounded(plain.rate, 6),
    winRateError: rounded(plain.error, 6),
    ...sums.luck && {
      adjustedWinRate: rounded(adjusted.rate, 6),
      adjustedWinRateError: rounded(adjusted.error, 6),
    },
    meanScore: sums.scores.map((total) => perGame(sums, total, 3)),
    scoreDeviation: sums.scores.map((total, side) =>
      games < 2
        ? 0
        : rounded(Math.sqrt((sums.squaredScores[side] - total ** 2 / games) / (games - 1)), 3)
    ),
    meanBingos: sums.bingos.map((total) => perGame(sums, total, 4)),
  };
}
