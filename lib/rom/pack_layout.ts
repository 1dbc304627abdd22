// The layout of the data after a ROM's code. The C code gets it as layout.h, which is written from
// here each time that it is compiled.
import { sum } from "../base/numbers.ts";
import { STAYING_IN_PENALTY } from "../movegen/rate_move.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { STANDARD_RULES } from "../rules/rules.ts";
import { BLANK, BLANKED } from "../rules/tiles.ts";

const SIZE = STANDARD_RULES.layout.size;
const KINDS = STANDARD_RULES.tiles.letters.length;

export const PACK_ADDRESS = 0x6000;
export const MAX_ROM_BYTES = 4 * 2 ** 20;

/** The letters, then a version of the layout. */
export const MAGIC = 0x54500002;
/** The first release's packs differ only in their filter. */
export const FIRST_MAGIC = 0x54500001;
export const NAME_LENGTH = 16;

// The graph's arcs, which genesis/engine/graph.h describes.
export const [ARC_ACCEPTS, ARC_IS_LAST, LINK_SHIFT] = [32, 64, 7];
export const [FAR_LINKS, NEAR_LINKS] = [32, 320];

/** The Bloom filters have no longer words. */
export const LONGEST_FILTERED = 10;
/** The top half of a key, shifted so far, picks one of the patterns of bits. */
export const PATTERN_SHIFT = 6;
export const PATTERNS = 1 << 16 - PATTERN_SHIFT;

/** Leave values are in eighths of a point. */
export const EIGHTHS = 8;
export const LONGEST_EXACT_LEAVE = 4;
/** A longer leave has a code of four bits, which picks one of these corrections to a guess. */
export const LEVELS = 16;

const WORDS_OF_TYPE = { u16: 1, i16: 1, Long: 2 };

/** The pack's head: each field's type in C, then the lengths of its array if it is one. */
const HEAD = {
  magic: ["Long"],
  first_seed: ["Long"],
  /** If not 0, the ROM plays that many games at once, with no title and no pad. */
  batch_games: ["u16"],
  is_profiled: ["u16"],
  // Offsets in words: `root` from the start of the graph, and the others from that of the pack.
  notes: ["Long"],
  graph: ["Long"],
  root: ["Long"],
  popular: ["Long"],
  filter: ["Long"],
  rank_steps: ["Long"],
  leaves: ["Long", RACK_SIZE],
  /** The filter of long words has two to the power of this many words, and that of short ones half. */
  filter_size: ["u16"],
  name: ["u16", NAME_LENGTH],
  counts: ["u16", KINDS],
  points: ["u16", KINDS],
  vowels: ["u16", KINDS],
  keys: ["Long", KINDS],
  letter_multipliers: ["u16", SIZE, SIZE],
  word_multipliers: ["u16", SIZE, SIZE],
  /** For leaves of five tiles, then of six. */
  levels: ["i16", 2, LEVELS],
} satisfies Record<string, [keyof typeof WORDS_OF_TYPE, ...number[]]>;

type Field = keyof typeof HEAD;

const FIELDS = Object.keys(HEAD) as Field[];

function wordsOf(field: Field): number {
  const [type, ...lengths] = HEAD[field];
  return lengths.reduce((words, length) => words * length, WORDS_OF_TYPE[type]);
}

export const HEAD_WORDS: number = sum(FIELDS.map(wordsOf));

/** In bytes from the ROM's start. */
export function addressOf(field: Field): number {
  return PACK_ADDRESS + 2 * sum(FIELDS.slice(0, FIELDS.indexOf(field)).map(wordsOf));
}

export function longs(numbers: readonly number[]): number[] {
  return numbers.flatMap((number) => [number >>> 16, number & 0xffff]);
}

/** The head's words. */
export function headOf(values: Record<Field, number | Iterable<number>>): number[] {
  return FIELDS.flatMap((field) => {
    const value = values[field];
    const numbers = typeof value === "number" ? [value] : [...value];
    const words = HEAD[field][0] === "Long" ? longs(numbers) : numbers;
    if (words.length !== wordsOf(field)) {
      throw new Error(`The pack's ${field} has the wrong length`);
    }
    return words;
  });
}

/** The text of layout.h. */
export function layoutForC(): string {
  const { bingoBonus, scorelessLimit } = STANDARD_RULES;
  const constants = {
    ...{ SIZE, KINDS, LETTERS: KINDS - 1, RACK_SIZE, BLANK, BLANKED },
    ...{ BINGO_BONUS: bingoBonus, SCORELESS_LIMIT: scorelessLimit, STAYING_IN_PENALTY },
    ...{ PACK_ADDRESS, MAX_ROM_BYTES, NAME_LENGTH, LONGEST_FILTERED, PATTERN_SHIFT, PATTERNS },
    ...{ ARC_ACCEPTS, ARC_IS_LAST, LINK_SHIFT, FAR_LINKS, NEAR_LINKS },
    ...{ EIGHTHS, LONGEST_EXACT_LEAVE, LEVELS },
  };
  const fields = Object.entries(HEAD).map(([field, [type, ...lengths]]) =>
    `  ${type} ${field}${lengths.map((length) => `[${length}]`).join("")};`
  );
  return [
    ...Object.entries(constants).map(([name, value]) => `enum { ${name} = ${value} };`),
    "typedef struct {",
    ...fields,
    "} Pack;\n",
  ].join("\n");
}
