import { Count, described, v } from "../base/schema.ts";

export const RangeSchema = v.object({ median: v.number(), min: v.number(), max: v.number() });

export const WorkloadSchema = v.object({
  name: v.string(),
  unit: v.string(),
  count: Count,
  signature: v.string(),
  perSecond: described("By CPU time, over the rounds", RangeSchema),
  peerPerSecond: v.optional(RangeSchema),
  ratio: v.optional(described("Ours over the peer's, round by round", RangeSchema)),
  work: v.optional(
    described("What the move generator did for each search", v.record(v.string(), v.number())),
  ),
});

export const BenchSchema = v.object({
  type: v.literal("bench"),
  lexicon: v.string(),
  rounds: Count,
  signature: described(
    "The same on every machine, until a change makes the engine find something else",
    v.string(),
  ),
  workloads: v.array(WorkloadSchema),
  peer: v.optional(v.string()),
});

export const ComparisonSchema = v.object({
  type: v.literal("bench-comparison"),
  lexicon: v.string(),
  rounds: Count,
  against: described("The other checkout", v.string()),
  workloads: v.array(v.object({
    ...v.pick(WorkloadSchema, ["name", "unit", "perSecond"]).entries,
    otherPerSecond: RangeSchema,
    ratio: described("This checkout's rate over the other's", v.number()),
    ratioError: v.optional(described("Absent after one round", v.number())),
    sameResults: v.boolean(),
  })),
});
