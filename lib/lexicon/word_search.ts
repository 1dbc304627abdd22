// Finding words by pattern, by length and by the letters at hand.
import { InputError, quote } from "../base/errors.ts";
import { BLANK, parseTiles, parseWord, readTile, type Tile, type TileSet } from "../rules/tiles.ts";
import {
  childrenOf,
  dawgRoot,
  endsWord,
  MAX_WORD_LENGTH,
  nextSibling,
  tileOf,
  type WordGraph,
} from "./word_graph.ts";

/** An automaton whose states are bits: bit n is on when n of the pattern's squares are matched. */
export interface Pattern {
  /** By tile, the squares that it can fill. */
  fills: number[];
  /** The states that a "*" lets any tile stay in. */
  stays: number;
  end: number;
}

/** Letters to make words from. */
export interface Letters {
  /** By tile, blanks at 0. */
  counts: number[];
  /** A "*": as many more blanks as it takes. */
  isOpen: boolean;
}

export interface WordQuery {
  pattern?: Pattern;
  letters?: Letters;
  /** Letters may be left over. */
  partial?: boolean;
  minLength?: number;
  maxLength?: number;
}

const ANY_WORD: Pattern = { fills: [], stays: 1, end: 1 };

/** "?", "." or "_" is any tile, "*" any run of them, "[AEIOU]" one of those, "[^S]" any other. */
export function parsePattern(tiles: TileSet, written: string): Pattern {
  const text = written.normalize().toUpperCase().trim();
  const pattern: Pattern = { fills: tiles.letters.map(() => 0), stays: 0, end: 1 };
  for (let start = 0; start < text.length;) {
    if (text[start] === "*") {
      pattern.stays |= pattern.end;
      start++;
      continue;
    }
    const { allows, end } = readSquare(tiles, text, start);
    for (const tile of tiles.letters.keys()) if (allows(tile)) pattern.fills[tile] |= pattern.end;
    pattern.end <<= 1;
    if (pattern.end > 1 << MAX_WORD_LENGTH) {
      throw new InputError(`The pattern ${quote(written)} is over ${MAX_WORD_LENGTH} tiles long`);
    }
    start = end;
  }
  return pattern;
}

function readSquare(
  tiles: TileSet,
  text: string,
  start: number,
): { allows(tile: Tile): boolean; end: number } {
  if ("?._".includes(text[start])) return { allows: () => true, end: start + 1 };
  if (text[start] !== "[") {
    const { tile: wanted, end } = readTile(tiles, text, start, "word");
    return { allows: (tile) => tile === wanted, end };
  }
  const close = text.indexOf("]", start);
  if (close < 0) throw new InputError(`The pattern ${quote(text)} has a "[" with no "]"`);
  const isNegated = text[start + 1] === "^";
  const choices = parseWord(tiles, text.slice(start + (isNegated ? 2 : 1), close));
  return { allows: (tile) => choices.includes(tile) !== isNegated, end: close + 1 };
}

/** Tiles in any case and order. "?", "." or "_" is a blank, and "*" any number of blanks. */
export function parseLetters(tiles: TileSet, written: string): Letters {
  const counts = tiles.letters.map(() => 0);
  // Spaces keep tiles apart, as in Spanish "C H".
  for (const group of written.toUpperCase().replace(/[._]/g, "?").split(/[\s*]+/)) {
    for (const tile of parseTiles(tiles, group, "word")) counts[tile]++;
  }
  return { counts, isOpen: written.includes("*") };
}

/**
 * Visits the matching words in tile order. `blanks` are the letters that blanks stand for. Both
 * arrays are reused: copy them.
 */
export function searchWords(
  graph: WordGraph,
  query: WordQuery,
  visit: (word: readonly Tile[], blanks: readonly Tile[]) => void,
): void {
  const { pattern = ANY_WORD, letters, minLength = 0, maxLength = MAX_WORD_LENGTH } = query;
  const unused = [...letters?.counts ?? []];
  const ownBlanks = unused[BLANK] ?? 0;
  const maxBlanks = !letters || letters.isOpen ? Infinity : ownBlanks;
  const ownLetters = unused.reduce((sum, count) => sum + count, 0) - ownBlanks;
  const word: Tile[] = [];
  const blanks: Tile[] = [];

  const usesEnough = (): boolean =>
    query.partial || (word.length - blanks.length === ownLetters && blanks.length >= ownBlanks);

  const walk = (list: number, states: number): void => {
    if (word.length === maxLength) return;
    for (let index = list; index !== 0; index = nextSibling(graph, index)) {
      const node = graph[index];
      const tile = tileOf(node);
      const next = (states & (pattern.fills[tile] ?? 0)) << 1 | states & pattern.stays;
      const isHeld = unused[tile] > 0;
      if (next === 0 || (!isHeld && blanks.length === maxBlanks)) continue;
      word.push(tile);
      if (isHeld) unused[tile]--;
      else blanks.push(tile);
      if (endsWord(node) && next & pattern.end && word.length >= minLength && usesEnough()) {
        visit(word, blanks);
      }
      walk(childrenOf(node), next);
      if (isHeld) unused[tile]++;
      else blanks.pop();
      word.pop();
    }
  };
  walk(dawgRoot(graph), 1);
}
