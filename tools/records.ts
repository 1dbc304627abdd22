// Every record that a command prints, with the fields that other commands add to it.
import { AnalysedSchema, AnalysisSchema, WhySchema } from "../lib/analysis/record_schema.ts";
import { GameReviewSchema, ReviewSummarySchema } from "../lib/analysis/review/record_schema.ts";
import { v } from "../lib/base/schema.ts";
import { BenchSchema, ComparisonSchema } from "../lib/bench/record_schema.ts";
import { NetSchema } from "../lib/evaluation/record_schema.ts";
import { GameSchema, TurnSchema } from "../lib/formats/game_schema.ts";
import { MoveSchema } from "../lib/formats/move_schema.ts";
import { PositionSchema } from "../lib/formats/position_schema.ts";
import { SlogReportSchema } from "../lib/formats/slog/record_schema.ts";
import { AlphagramSchema, LexiconSchema, WordSchema } from "../lib/lexicon/record_schema.ts";
import { StatsSchema } from "../lib/match/stats_schema.ts";
import {
  ProfileSchema,
  RomGameSchema,
  RomSchema,
  RomTurnSchema,
} from "../lib/rom/record_schema.ts";
import { RowsReportSchema } from "../lib/rows/record_schema.ts";
import { InferenceSchema } from "../lib/search/infer/record_schema.ts";
import { SimSchema } from "../lib/search/sim/record_schema.ts";
import { SolutionSchema, SolvedMoveSchema } from "../lib/search/solve/record_schema.ts";
import { LeavesSchema, MetricsSchema, WinTableSchema } from "../lib/train/record_schema.ts";
import { ServerSchema, SiteSchema } from "../lib/web/record_schema.ts";

const move = v.object({
  ...v.partial(SolvedMoveSchema).entries,
  ...v.partial(AnalysedSchema).entries,
  ...MoveSchema.entries,
  sim: v.optional(SimSchema),
  net: v.optional(NetSchema),
});

const position = v.object({
  ...PositionSchema.entries,
  moves: v.optional(v.array(move)),
  analysis: v.optional(AnalysisSchema),
  solution: v.optional(SolutionSchema),
  inference: v.optional(InferenceSchema),
});

const turn = v.object({ ...TurnSchema.entries, ...v.partial(RomTurnSchema).entries });

const game = v.object({
  ...GameSchema.entries,
  ...v.partial(RomGameSchema).entries,
  turns: v.array(turn),
  review: v.optional(GameReviewSchema),
});

export const RECORDS = {
  position,
  game,
  stats: StatsSchema,
  review: ReviewSummarySchema,
  slog: SlogReportSchema,
  rows: RowsReportSchema,
  word: WordSchema,
  alphagram: AlphagramSchema,
  lexicon: LexiconSchema,
  leaves: LeavesSchema,
  winTable: WinTableSchema,
  metrics: MetricsSchema,
  bench: BenchSchema,
  "bench-comparison": ComparisonSchema,
  rom: RomSchema,
  profile: ProfileSchema,
  server: ServerSchema,
  site: SiteSchema,
};

/** Parts of records that are published under a name of their own. */
export const PARTS = {
  move,
  turn,
  analysis: AnalysisSchema,
  why: WhySchema,
  sim: SimSchema,
  net: NetSchema,
  solution: SolutionSchema,
  inference: InferenceSchema,
};
