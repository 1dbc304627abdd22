// For benchmarks and tests: techniques that can be switched off, and counts of the work done.

/** In the order of the switches in kernel/tuning.as.ts. */
export const TECHNIQUES = [
  "shadow",
  "word-map",
  "playable-table",
  "key-filter",
  "span-cache",
  "hook-cache",
] as const;

export type Technique = typeof TECHNIQUES[number];

/** In the order of the counters in kernel/tuning.as.ts. */
export const COUNTERS = [
  "searches",
  "spansListed",
  "spansBounded",
  "spansSearched",
  "probes",
  "words",
  "anchors",
  "nodes",
] as const;

export type Work = Record<typeof COUNTERS[number], number>;
