import { Chance, Count, described, Integer, v } from "../base/schema.ts";

const ByPlayer = v.pipe(v.array(v.number()), v.length(2));
const WholeByPlayer = v.pipe(v.array(Integer), v.length(2));

/** A "point" is half a win, and a "deal" is one game or one pair. */
export const SumsSchema = v.object({
  games: Count,
  wins: Count,
  draws: Count,
  firstMoverPoints: Count,
  firstMoverSpread: Integer,
  turns: Count,
  exchanges: Count,
  scores: WholeByPlayer,
  squaredScores: WholeByPlayer,
  bingos: WholeByPlayer,
  deals: Count,
  squaredDealPoints: Count,
  dealPointsByGames: Count,
  squaredDealGames: Count,
  firstHistogram: v.array(Count),
  secondHistogram: v.array(Count),
});

export const StatsSchema = v.object({
  type: v.literal("stats"),
  players: described("Rates are those of the first", v.array(v.string())),
  games: Count,
  wins: Count,
  draws: Count,
  losses: Count,
  winRate: described("A draw is half", Chance),
  winRateError: described("The two games of a pair are one sample", v.number()),
  meanScore: ByPlayer,
  scoreDeviation: ByPlayer,
  meanBingos: ByPlayer,
  firstMoverWinRate: Chance,
  firstMoverSpread: v.number(),
  meanTurns: v.number(),
  meanExchanges: v.number(),
  sums: described("What stats needs to merge this record with others", SumsSchema),
});

/** All that merging reads. */
export const GivenStatsSchema = v.partial(v.pick(StatsSchema, ["players", "sums"]), ["players"]);
