import { CareerSchema } from "../analysis/review/record_schema.ts";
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
});

export const RatesSchema = v.object({
  games: Count,
  wins: Count,
  draws: Count,
  losses: Count,
  winRate: described("A draw is half", Chance),
  winRateError: described("The two games of a pair are one sample", v.number()),
  meanScore: ByPlayer,
  scoreDeviation: ByPlayer,
  meanBingos: ByPlayer,
});

export const PairingSchema = v.object({
  players: described("Rates are those of the first", v.pipe(v.array(v.string()), v.length(2))),
  ...RatesSchema.entries,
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
  ...v.pick(StatsSchema, ["sums", "lexica", "variants", "fingerprints"]).entries,
  players: v.optional(StatsSchema.entries.players),
  byPairing: v.optional(v.array(v.pick(PairingSchema, ["players", "sums"]))),
});
