import { Count, described, v } from "../../base/schema.ts";

export const SlogReportSchema = v.object({
  type: v.literal("slog"),
  games: Count,
  skipped: Count,
  reasons: described("How many games were skipped for each", v.record(v.string(), Count)),
  files: v.array(v.object({ path: v.string(), games: Count })),
});
