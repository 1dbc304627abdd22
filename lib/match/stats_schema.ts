import { CareerSchema } from "../analysis/review/record_schema.ts";
import { Chance, Count, described, Integer, v } from "../base/schema.ts";

const ByPlayer = v.pipe(v.array(v.number()), v.length(2));
const WholeByPlayer = v.pipe(v.array(Integer), v.length(2));

/** The luck is the first side's less the second's, in thousandths of a win. */
const LuckSumsSchema = v.object({
  games: Count,
  total: Integer,
  squaredByDeal: Count,
  byDealPoints: Integer,
  byDealGames: Integer,
});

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
  pairsByPoints: v.optional(
    described("How many pairs gave 0, 1, 2, 3 and 4 points", v.pipe(v.array(Count), v.length(5))),
  ),
  luck: v.optional(described("Of the games that have it", LuckSumsSchema)),
});

export const RatesSchema = v.object({
  games: Count,
  wins: Count,
  draws: Count,
  losses: Count,
  winRate: described("A draw is half", Chance),
  winRateError: described("The two games of a pair are one sample", v.number()),
  adjustedWinRate: v.optional(
    described("Less the luck of the draws, if games have it", v.number()),
  ),
  adjustedWinRateError: v.optional(v.number()),
  meanScore: ByPlayer,
  scoreDeviation: ByPlayer,
  meanBingos: ByPlayer,
});

const ELO = {
  elo: described("The win rate's; a sweep counts with one drawn deal more", v.number()),
  eloError: described("One standard error", v.number()),
  eloInterval: described(
    "95%; null for an end that the games do not bound",
    v.pipe(v.array(v.nullable(v.number())), v.length(2)),
  ),
};

export const EloSchema = v.object({
  ...ELO,
  adjustedElo: v.optional(described("The same of the adjusted win rate", v.number())),
  adjustedEloError: v.optional(ELO.eloError),
  adjustedEloInterval: v.optional(ELO.eloInterval),
});

export const RatingSchema = v.object({
  name: v.string(),
  elo: described("Above the mean of the players", v.number()),
  eloError: ELO.eloError,
});

export const SprtSchema = v.object({
  verdict: described(
    "Accepted: the first player's Elo is high rather than low",
    v.picklist(["accepted", "rejected", "undecided"]),
  ),
  low: v.number(),
  high: v.number(),
  pairs: Count,
  llr: described("The logarithm of how much likelier high is than low", v.number()),
  bound: described("An llr this far from 0 decides", v.number()),
  model: described(
    "What is tested: results, or results less luck",
    v.picklist(["pentanomial", "luck"]),
  ),
});

export const PairingSchema = v.object({
  players: described("Rates are those of the first", v.pipe(v.array(v.string()), v.length(2))),
  ...RatesSchema.entries,
  ...v.partial(EloSchema).entries,
  sums: SumsSchema,
});

export const PlayerRowSchema = v.object({
  name: v.string(),
  ...RatesSchema.entries,
  meanScore: v.number(),
  scoreDeviation: v.number(),
  meanBingos: v.number(),
  meanSpread: v.number(),
});

export const StatsSchema = v.object({
  type: v.literal("stats"),
  players: described("Rates are those of the first", v.array(v.string())),
  ...RatesSchema.entries,
  ...v.partial(EloSchema).entries,
  firstMoverWinRate: Chance,
  firstMoverSpread: v.number(),
  meanTurns: v.number(),
  meanExchanges: v.number(),
  sums: described(
    "What stats needs to merge this record with others",
    v.object({
      ...SumsSchema.entries,
      firstHistogram: v.array(Count),
      secondHistogram: v.array(Count),
    }),
  ),
  byPlayer: v.optional(described("Each name, in whichever seat", v.array(PlayerRowSchema))),
  byPairing: v.optional(described("Each two names that met", v.array(PairingSchema))),
  ratings: v.optional(described("Of 3 to 100 players, best first", v.array(RatingSchema))),
  sprt: v.optional(described("From selfplay --sprt", SprtSchema)),
  stopped: v.optional(
    described("Self-play was interrupted; for --resume", v.object({ seed: Count })),
  ),
  seed: v.optional(described("Of a selfplay that was given no --seed", Count)),
  lexica: v.optional(described("Those that the games name", v.array(v.string()))),
  variants: v.optional(described("Each with its board, if not the standard", v.array(v.string()))),
  fingerprints: v.optional(
    described("Of a few games, to notice summaries that overlap", v.array(Count)),
  ),
  review: v.optional(
    described("With --player, from those of the games that were reviewed", CareerSchema),
  ),
  playerNames: v.optional(described("The names that --player took", v.array(v.string()))),
});

/** All that merging reads. */
export const GivenStatsSchema = v.object({
  ...v.pick(StatsSchema, ["sums", "lexica", "variants", "fingerprints", "stopped", "seed"]).entries,
  players: v.optional(StatsSchema.entries.players),
  byPairing: v.optional(v.array(v.pick(PairingSchema, ["players", "sums"]))),
});
