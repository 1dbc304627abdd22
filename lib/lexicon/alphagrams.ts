// An alphagram is a word's tiles in order: what its anagrams share, and what a player studies.
import { sum } from "../base/numbers.ts";
import { BLANK, type Tile, type TileSet } from "../rules/tiles.ts";
import type { WordGraph } from "./word_graph.ts";
import { searchWords } from "./word_search.ts";

/** How often each alphagram was played, by `alphagramKey`. */
export type PlayCounts = ReadonlyMap<string, number>;

export interface Alphagram {
  readonly letters: readonly Tile[];
  readonly words: readonly Tile[][];
  /** Of all the draws of this many tiles from a full bag, those that spell it. */
  readonly combinations: number;
  readonly probability: number;
  readonly plays?: number;
  /** From 1, among those of its length. */
  readonly rank: number;
}

export interface Ranking {
  /** How many of the letters blanks may stand for. */
  readonly blanks?: number;
  /** These come before probability. */
  readonly plays?: PlayCounts;
}

/** Keys sort as their alphagrams do. */
export function alphagramKey(word: readonly Tile[]): string {
  return String.fromCharCode(...word.toSorted((a, b) => a - b));
}

function binomial(among: number, taken: number): number {
  let ways = 1;
  for (let done = 0; done < taken; done++) ways = ways * Math.max(0, among - done) / (done + 1);
  return ways;
}

export function combinationsOf(
  { counts }: TileSet,
  letters: readonly Tile[],
  mostBlanks: number = Infinity,
): number {
  // By the count of blanks that stand in, the ways to draw the letters so far.
  let ways = Array.from(
    { length: 1 + Math.min(mostBlanks, counts[BLANK]) },
    (_, at) => +(at === 0),
  );
  for (const letter of new Set(letters)) {
    const wanted = letters.filter((each) => each === letter).length;
    ways = ways.map((_, blanks) => {
      let total = 0;
      for (let lacking = 0; lacking <= Math.min(blanks, wanted); lacking++) {
        total += ways[blanks - lacking] * binomial(counts[letter], wanted - lacking);
      }
      return total;
    });
  }
  return sum(ways.map((count, blanks) => count * binomial(counts[BLANK], blanks)));
}

/** All those of one length, likeliest or most played first. Equals are in alphabetical order. */
export function rankedAlphagrams(
  { graph, tiles }: { graph: WordGraph; tiles: TileSet },
  length: number,
  { blanks, plays }: Ranking = {},
): Alphagram[] {
  const anagrams = new Map<string, Tile[][]>();
  searchWords(graph, { minLength: length, maxLength: length }, (word) => {
    const key = alphagramKey(word);
    anagrams.set(key, [...anagrams.get(key) ?? [], [...word]]);
  });
  const draws = binomial(tiles.total, length) || Infinity;
  return [...anagrams.keys()].sort()
    .map((key) => {
      const letters = [...key].map((character) => character.charCodeAt(0));
      const combinations = combinationsOf(tiles, letters, blanks);
      return {
        letters,
        words: anagrams.get(key)!,
        combinations,
        probability: combinations / draws,
        plays: plays && (plays.get(key) ?? 0),
      };
    })
    .sort((a, b) => (b.plays ?? 0) - (a.plays ?? 0) || b.combinations - a.combinations)
    .map((alphagram, index) => ({ ...alphagram, rank: index + 1 }));
}
