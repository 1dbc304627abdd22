import { Chance, Count, described, Integer, Seat, v } from "../../base/schema.ts";
import { LexiconSourceSchema } from "../../lexicon/record_schema.ts";
import { AnalysedSchema } from "../record_schema.ts";

export const MoveWorthSchema = v.object({
  move: v.string(),
  label: v.optional(described("For people", v.string())),
  score: Integer,
  win: Chance,
  equity: v.number(),
});

const CandidateSchema = v.object({
  ...MoveWorthSchema.entries,
  ...v.pick(AnalysedSchema, ["label", "winError", "spread", "played"]).entries,
  leave: v.string(),
});

export const TurnAnalysisSchema = v.object({
  method: v.picklist(["sim", "pre-endgame", "endgame"]),
  exact: described("Proved, not estimated", v.boolean()),
  best: MoveWorthSchema,
  played: described("A withdrawn play is worth what a pass is", MoveWorthSchema),
  candidates: v.optional(
    described("Best first, with the played move among them", v.array(CandidateSchema)),
  ),
  winLoss: Chance,
  equityLoss: v.number(),
  mistake: v.optional(v.picklist(["small", "medium", "large"])),
  uncertain: v.optional(
    described("The mistake is within two standard errors of none", v.literal(true)),
  ),
  missedBingo: v.optional(
    described("The best move was this bingo, and none was played", v.string()),
  ),
});

const Phase = described(
  "By the tiles in the bag: over 60, 8 to 60, 1 to 7, none",
  v.picklist(["opening", "middle", "pre-endgame", "endgame"]),
);

const EVERY_TURN = {
  turn: Count,
  phase: v.optional(Phase),
  phonies: v.optional(v.array(v.string())),
};

export const TurnReviewSchema = v.union([
  v.object({ ...EVERY_TURN, ...TurnAnalysisSchema.entries }),
  v.object({ ...EVERY_TURN, skipped: described("Why it was not analysed", v.string()) }),
]);

const AS_PLAYED = {
  player: Seat,
  rack: v.string(),
  move: v.string(),
  label: v.optional(described("The move for people", v.string())),
};

export const ReviewedTurnSchema = v.union([
  v.object({ ...AS_PLAYED, ...TurnReviewSchema.options[0].entries }),
  v.object({ ...AS_PLAYED, ...TurnReviewSchema.options[1].entries }),
]);

export const PlayerSummarySchema = v.object({
  name: v.string(),
  games: Count,
  turns: described("Those that were analysed", Count),
  skipped: Count,
  bestMoves: Count,
  winLoss: described("The sum over the turns", v.number()),
  equityLoss: described("The sum over the turns", v.number()),
  mistakes: v.object({ small: Count, medium: Count, large: Count }),
  missedBingos: Count,
  phonies: Count,
  luck: v.optional(
    described("What the draws added to the chance of winning, summed over games", v.number()),
  ),
  luckGames: v.optional(described("Those with enough of this side's racks to tell", Count)),
});

/** What `review` adds to a game. */
export const GameReviewSchema = v.object({
  turns: v.array(ReviewedTurnSchema),
  players: v.pipe(v.array(PlayerSummarySchema), v.length(2)),
});

const PLACE = {
  game: described("Its id", v.string()),
  turn: Count,
  rack: v.string(),
  played: v.string(),
};

/** One person's reviewed turns over an archive. */
export const CareerSchema = v.object({
  games: Count,
  phases: v.array(v.object({
    phase: Phase,
    turns: Count,
    winLoss: described("A turn", v.number()),
    equityLoss: described("A turn", v.number()),
    mistakes: Count,
  })),
  worstTurns: described(
    "Costliest first, 10 at most",
    v.array(v.object({
      ...PLACE,
      best: v.string(),
      ...v.pick(TurnAnalysisSchema, ["winLoss", "equityLoss", "mistake", "uncertain"]).entries,
      inPoints: v.optional(
        described(
          "The chances were level, so it ranks by `equityLoss`, after the others",
          v.literal(true),
        ),
      ),
    })),
  ),
  missedBingos: described("The first 100", v.array(v.object({ ...PLACE, bingo: v.string() }))),
  phonies: described("The first 100", v.array(v.object({ ...PLACE, words: v.array(v.string()) }))),
});

/** What `review --summary` prints. */
export const ReviewSummarySchema = v.object({
  type: v.literal("review"),
  games: Count,
  interrupted: v.optional(described("Ctrl-C stopped it after so many games", v.literal(true))),
  players: v.array(PlayerSummarySchema),
  lexica: described(
    "What the games were judged by",
    v.array(v.object({ lexicon: v.string(), lexiconSource: LexiconSourceSchema, games: Count })),
  ),
  player: v.optional(described(
    "With --player",
    v.object({
      name: v.string(),
      names: described("Every spelling that was taken for that person's", v.array(v.string())),
      wins: Count,
      draws: Count,
      losses: Count,
      spread: described("Over the finished games", Integer),
      ...CareerSchema.entries,
    }),
  )),
});

/** All that is read of a reviewed game from outside. */
export const GivenReviewSchema = v.object({ review: v.pick(GameReviewSchema, ["turns"]) });
