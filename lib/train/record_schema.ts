import { Chance, Count, described, v } from "../base/schema.ts";

const Figures = v.record(v.string(), v.number());

export const CalibrationSchema = v.array(
  v.object({ predicted: Chance, actual: Chance, count: Count }),
);

export const LeavesSchema = v.object({
  type: v.literal("leaves"),
  generation: Count,
  games: Count,
  tiles: described("The worth of each tile kept alone", Figures),
  path: v.string(),
});

export const WinTableSchema = v.object({
  type: v.literal("win-table"),
  games: Count,
  path: v.string(),
  freshGames: described("The games that the calibration is measured on", Count),
  calibration: CalibrationSchema,
});

export const MetricsSchema = v.object({
  type: v.picklist(["loss", "generation"]),
  trainer: v.string(),
  generation: Count,
  rows: described("Since the run began", Count),
  loss: v.number(),
  learningRate: v.number(),
  heldOut: v.optional(v.record(v.string(), v.union([v.number(), Figures, CalibrationSchema]))),
  match: v.optional(v.object({
    games: Count,
    winRate: Chance,
    winRateError: v.number(),
    meanScore: v.pipe(v.array(v.number()), v.length(2)),
  })),
  truth: v.optional(v.object({ model: Chance, table: Chance })),
  accuracy: v.optional(Chance),
  baseline: v.optional(Chance),
});
