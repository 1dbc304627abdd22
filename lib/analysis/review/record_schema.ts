import { Chance, Count, described, Integer, Seat, v } from "../../base/schema.ts";
import { AnalysedSchema } from "../record_schema.ts";

export const MoveWorthSchema = v.object({
  move: v.string(),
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
  candidates: described("Best first, with the played move among them", v.array(CandidateSchema)),
  winLoss: Chance,
  equityLoss: v.number(),
  mistake: v.optional(v.picklist(["small", "medium", "large"])),
  missedBingo: v.optional(
    described("The best move was this bingo, and none was played", v.string()),
  ),
});

const EVERY_TURN = { turn: Count, phonies: v.optional(v.array(v.string())) };

export const TurnReviewSchema = v.union([
  v.object({ ...EVERY_TURN, ...TurnAnalysisSchema.entries }),
  v.object({ ...EVERY_TURN, skipped: described("Why it was not analysed", v.string()) }),
]);

const AS_PLAYED = { player: Seat, rack: v.string(), move: v.string() };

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
});

/** What `review` adds to a game. */
export const GameReviewSchema = v.object({
  turns: v.array(ReviewedTurnSchema),
  players: v.pipe(v.array(PlayerSummarySchema), v.length(2)),
});

/** What `review --summary` prints. */
export const ReviewSummarySchema = v.object({
  type: v.literal("review"),
  games: Count,
  players: v.array(PlayerSummarySchema),
});
