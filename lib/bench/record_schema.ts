import { Count, described, v } from "../base/schema.ts";

export const RangeSchema = v.object({ median: v.number(), min: v.number(), max: v.number() });

export const WorkloadSchema = v.object({
  name: v.string(),
  unit: v.string(),
  count: Count,
  signature: v.string(),
  perSecond: RangeSchema,
  peerPerSecond: v.optional(RangeSchema),
  ratio: v.optional(RangeSchema),
  work: v.optional(v.record(v.string(), v.number())),
});

export const BenchSchema = v.object({
  type: v.literal("bench"),
  lexicon: v.string(),
  rounds: Count,
  signature: described("Changes only if an answer does", v.string()),
  workloads: v.array(WorkloadSchema),
  peer: v.optional(v.string()),
});
