// For benchmarks and tests: techniques that can be switched off, and counts of the work done.

export const TECHNIQUES = [
  "shadow",
  "word-map",
  "playable-table",
  "key-filter",
  "span-cache",
  "hook-cache",
] as const;

/** @internal */
export type Technique = typeof TECHNIQUES[number];

export function switchOf(technique: Technique): number {
  return 1 << TECHNIQUES.indexOf(technique);
}

export const SHADOW = switchOf("shadow");
export const WORD_MAP = switchOf("word-map");
export const PLAYABLE_TABLE = switchOf("playable-table");
export const KEY_FILTER = switchOf("key-filter");
export const SPAN_CACHE = switchOf("span-cache");
export const HOOK_CACHE = switchOf("hook-cache");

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

/** @internal */
export type Work = Record<typeof COUNTERS[number], number>;

export const SEARCHES = COUNTERS.indexOf("searches");
export const SPANS_LISTED = COUNTERS.indexOf("spansListed");
export const SPANS_BOUNDED = COUNTERS.indexOf("spansBounded");
export const SPANS_SEARCHED = COUNTERS.indexOf("spansSearched");
export const PROBES = COUNTERS.indexOf("probes");
export const WORDS = COUNTERS.indexOf("words");
export const ANCHORS = COUNTERS.indexOf("anchors");
export const NODES = COUNTERS.indexOf("nodes");

export const COUNTER_BYTES = COUNTERS.length * BigUint64Array.BYTES_PER_ELEMENT;
