// Bloom filters of the letters of words, in any order. genesis/engine/filter.c reads them.
import { Random } from "../base/random.ts";
import { forEachWord, type WordGraph } from "../lexicon/word_graph.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { LONGEST_FILTERED, PATTERN_SHIFT, PATTERNS } from "./pack_layout.ts";

/** The choices for the pack's `filter_size`, best first. */
export const FILTER_SIZES: readonly number[] = [18, 17, 16, 15, 14, 13, 12, 11, 10];

const BITS_A_PATTERN = 4;

export function wordsOfFilters(size: number): number {
  return PATTERNS + 2 ** (size - 1) + 2 ** size;
}

/** The patterns, then the filter of words shorter than a rack, then that of the others. */
export function filtersOf(graph: WordGraph, keys: readonly number[], size: number): Uint16Array {
  const words = new Uint16Array(wordsOfFilters(size)).fill(0xffff);
  const random = new Random(1);
  for (let at = 0; at < PATTERNS; at++) {
    const bits = new Set<number>();
    while (bits.size < BITS_A_PATTERN) bits.add(random.uint32() >>> 28);
    words[at] = [...bits].reduce((pattern, bit) => pattern | 1 << bit, 0);
  }
  const longStart = PATTERNS + 2 ** (size - 1);
  const [short, long] = [words.subarray(PATTERNS, longStart), words.subarray(longStart)];
  forEachWord(graph, (word) => {
    if (word.length > LONGEST_FILTERED) return;
    const key = word.reduce((total, letter) => total + keys[letter] >>> 0, 0);
    const filter = word.length < RACK_SIZE ? short : long;
    filter[key >>> 1 & filter.length - 1] &= ~words[key >>> 16 + PATTERN_SHIFT];
  });
  return words;
}
