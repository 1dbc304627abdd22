import { Count, described, v } from "../base/schema.ts";
import { LexiconSourceSchema } from "../lexicon/record_schema.ts";

export const RowsReportSchema = v.object({
  type: v.literal("rows"),
  encoder: v.string(),
  lexicon: v.string(),
  lexiconSource: LexiconSourceSchema,
  rows: Count,
  skipped: described("Games and positions that gave no rows", Count),
  reasons: described("How many were skipped for each", v.record(v.string(), Count)),
  seed: v.optional(described("Of the sample and the shuffle", Count)),
  files: v.array(v.object({ path: v.string(), rows: Count })),
});
