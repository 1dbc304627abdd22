// The data after the ROM's code, laid out as `Pack` in genesis/engine/pack.h.
import { Buffer } from "node:buffer";
import { InputError } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { Random } from "../base/random.ts";
import { forEachWord, type WordGraph } from "../lexicon/word_graph.ts";
import type { Engine } from "../movegen/engine.ts";
import { packGraph } from "./graph.ts";
import type { PackedLeaves } from "./leaves.ts";

export const PACK_ADDRESS = 0x6000;
export const MAX_ROM_BYTES = 4 * 2 ** 20;

/** The letters, then a version of the layout. */
const MAGIC = 0x54500001;
const NAME_LENGTH = 16;

// In bytes from the pack's start.
const [FIRST_SEED, BATCH_GAMES, IS_PROFILED, NOTES] = [4, 8, 10, 12];
const HEAD_WORDS = 6 + 2 * 13 + 1 + NAME_LENGTH + 5 * 27 + 2 * 225 + 32;

const [SHORTEST_FILTERED, LONGEST_FILTERED] = [7, 10];
const FILTER_WORDS = [65536, 32768, 16384, 8192];

/** What the tools need to know of a ROM, kept in it as JSON. */
export interface RomNotes {
  readonly lexicon: string;
  readonly shadow: boolean;
  /** Each function's address, in rising order. */
  readonly symbols: readonly (readonly [string, number])[];
}

function longs(numbers: readonly number[]): number[] {
  return numbers.flatMap((number) => [number >>> 16, number & 0xffff]);
}

/** A Bloom filter of the multisets of letters that long words have. See `may_spell`. */
function filterOf(graph: WordGraph, keys: readonly number[], words: number): Uint16Array {
  const filter = new Uint16Array(words);
  forEachWord(graph, (word) => {
    if (word.length < SHORTEST_FILTERED || word.length > LONGEST_FILTERED) return;
    const key = word.reduce((total, letter) => total + keys[letter] >>> 0, 0);
    filter[key >>> 16 & words - 1] |= 1 << (key & 15) | 1 << (key >> 4 & 15) | 1 << (key >> 8 & 15);
  });
  return filter;
}

/** The pack's bytes, and how many each part of it takes. */
export function packOf(
  { lexicon, rules: { tiles, layout } }: Engine,
  leaves: PackedLeaves,
  notes: RomNotes,
): { bytes: Uint8Array; sizes: Record<string, number> } {
  const { arcs, root, popular } = packGraph(lexicon.graph);
  const text = Buffer.from(`${JSON.stringify(notes)}\0\0`);
  const noteWords = Array.from({ length: text.length >> 1 }, (_, at) => text.readUInt16BE(2 * at));
  const sizesWith = (filterWords: number): Record<string, number> => ({
    code: PACK_ADDRESS,
    graph: 2 * arcs.length + 4 * popular.length,
    leaves: 4 * leaves.rankSteps.length + 2 * sum(leaves.tables.map(({ length }) => length)),
    filter: 2 * filterWords,
    other: 2 * (HEAD_WORDS + noteWords.length),
  });
  const bytesWith = (filterWords: number): number => sum(Object.values(sizesWith(filterWords)));
  const filterWords = FILTER_WORDS.find((words) => bytesWith(words) <= MAX_ROM_BYTES);
  if (filterWords === undefined) {
    const parts = Object.entries(sizesWith(FILTER_WORDS.at(-1)!)).map((part) => part.join(" "))
      .join(", ");
    throw new InputError(
      `${lexicon.name} needs ${
        bytesWith(FILTER_WORDS.at(-1)!)
      } bytes (${parts}), and a cartridge maps ${MAX_ROM_BYTES}`,
    );
  }
  const random = new Random(0);
  const keys = tiles.letters.map(() => random.uint32());
  const filter = filterOf(lexicon.graph, keys, filterWords);
  const sections = [
    noteWords,
    arcs,
    longs(popular),
    filter,
    longs(leaves.rankSteps),
    ...leaves.tables,
  ];
  const starts = sections.map((_, index) =>
    HEAD_WORDS + sum(sections.slice(0, index).map(({ length }) => length))
  );
  const name = lexicon.name.toUpperCase().replace(/[^A-Z\d.-]/g, " ").slice(0, NAME_LENGTH).padEnd(
    NAME_LENGTH,
    "\0",
  );
  const head = [
    longs([MAGIC, 0, 0, ...starts.toSpliced(2, 0, root)]),
    [filterWords - 1, ...Buffer.from(name)],
    [...tiles.counts, ...tiles.points, ...tiles.vowels.map(Number), ...longs(keys)],
    [...layout.letterMultipliers, ...layout.wordMultipliers, ...leaves.levels],
  ].flat();
  const bytes = Buffer.concat(
    [head, ...sections].map((words) => Buffer.from(Uint16Array.from(words).buffer)),
  );
  return { bytes: bytes.swap16(), sizes: sizesWith(filterWords) };
}

export function notesOf(rom: Uint8Array): RomNotes {
  const pack = Buffer.from(rom.subarray(PACK_ADDRESS));
  try {
    const start = 2 * pack.readUInt32BE(NOTES);
    if (pack.readUInt32BE(0) === MAGIC) {
      return JSON.parse(pack.toString("utf8", start, pack.indexOf(0, start)));
    }
  } catch {
    // Too short, or garbled.
  }
  throw new InputError('Not a ROM that "tilepipe rom" built');
}

/** A copy that starts from this seed and, if `games` is not 0, plays so many by itself. */
export function withBatch(
  rom: Uint8Array,
  firstSeed: number,
  games: number,
  isProfiled: boolean,
): Uint8Array {
  const copy = Buffer.from(rom);
  copy.writeUInt32BE(firstSeed, PACK_ADDRESS + FIRST_SEED);
  copy.writeUInt16BE(games, PACK_ADDRESS + BATCH_GAMES);
  copy.writeUInt16BE(Number(isProfiled), PACK_ADDRESS + IS_PROFILED);
  return copy;
}
