// The data after the ROM's code, laid out as pack_layout.ts says.
import { Buffer } from "node:buffer";
import { InputError } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { Random } from "../base/random.ts";
import type { Engine } from "../movegen/engine.ts";
import { FILTER_SIZES, filtersOf, wordsOfFilters } from "./filter.ts";
import { packGraph } from "./graph.ts";
import type { PackedLeaves } from "./leaves.ts";
import {
  addressOf,
  FIRST_MAGIC,
  HEAD_WORDS,
  headOf,
  longs,
  MAGIC,
  MAX_ROM_BYTES,
  NAME_LENGTH,
  PACK_ADDRESS,
} from "./pack_layout.ts";

export { MAX_ROM_BYTES };

/** What the tools need to know of a ROM, kept in it as JSON. */
export interface RomNotes {
  readonly lexicon: string;
  readonly shadow: boolean;
  /** Each function's address, in rising order. */
  readonly symbols: readonly (readonly [string, number])[];
  /** See `packLines`. A ROM of the first release has none. */
  readonly lines?: string;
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
  const sizesWith = (filterSize: number): Record<string, number> => ({
    code: PACK_ADDRESS,
    graph: 2 * arcs.length + 4 * popular.length,
    leaves: 4 * leaves.rankSteps.length + 2 * sum(leaves.tables.map(({ length }) => length)),
    filter: 2 * wordsOfFilters(filterSize),
    other: 2 * (HEAD_WORDS + noteWords.length),
  });
  const bytesWith = (filterSize: number): number => sum(Object.values(sizesWith(filterSize)));
  const filterSize = FILTER_SIZES.find((size) => bytesWith(size) <= MAX_ROM_BYTES);
  if (filterSize === undefined) {
    const parts = Object.entries(sizesWith(FILTER_SIZES.at(-1)!)).map((part) => part.join(" "))
      .join(", ");
    throw new InputError(
      `${lexicon.name} needs ${
        bytesWith(FILTER_SIZES.at(-1)!)
      } bytes (${parts}), and a cartridge maps ${MAX_ROM_BYTES}`,
    );
  }
  const random = new Random(0);
  const keys = tiles.letters.map(() => random.uint32());
  const filter = filtersOf(lexicon.graph, keys, filterSize);
  const sections = [
    noteWords,
    arcs,
    longs(popular),
    filter,
    longs(leaves.rankSteps),
    ...leaves.tables,
  ];
  const [notesAt, graphAt, popularAt, filterAt, rankStepsAt, ...leavesAt] = sections.map((
    _,
    index,
  ) => HEAD_WORDS + sum(sections.slice(0, index).map(({ length }) => length)));
  const name = lexicon.name.toUpperCase().replace(/[^A-Z\d.-]/g, " ").slice(0, NAME_LENGTH).padEnd(
    NAME_LENGTH,
    "\0",
  );
  const head = headOf({
    magic: MAGIC,
    first_seed: 0,
    batch_games: 0,
    is_profiled: 0,
    notes: notesAt,
    graph: graphAt,
    root,
    popular: popularAt,
    filter: filterAt,
    rank_steps: rankStepsAt,
    leaves: leavesAt,
    filter_size: filterSize,
    name: Buffer.from(name),
    counts: tiles.counts,
    points: tiles.points,
    vowels: tiles.vowels.map(Number),
    keys,
    letter_multipliers: layout.letterMultipliers,
    word_multipliers: layout.wordMultipliers,
    levels: leaves.levels,
  });
  const bytes = Buffer.concat(
    [head, ...sections].map((words) => Buffer.from(Uint16Array.from(words).buffer)),
  );
  return { bytes: bytes.swap16(), sizes: sizesWith(filterSize) };
}

export function notesOf(rom: Uint8Array): RomNotes {
  const bytes = Buffer.from(rom);
  try {
    const start = PACK_ADDRESS + 2 * bytes.readUInt32BE(addressOf("notes"));
    if ([FIRST_MAGIC, MAGIC].includes(bytes.readUInt32BE(addressOf("magic")))) {
      return JSON.parse(bytes.toString("utf8", start, bytes.indexOf(0, start)));
    }
  } catch {
    // Too short, or garbled.
  }
  throw new InputError('Not a ROM that "tilepipe rom" built');
}

/** Whether today's search with shadows can read this ROM's pack. The plain search reads them all. */
export function hasCurrentFilters(rom: Uint8Array): boolean {
  return Buffer.from(rom).readUInt32BE(addressOf("magic")) === MAGIC;
}

/** A copy that starts from this seed and, if `games` is not 0, plays so many by itself. */
export function withBatch(
  rom: Uint8Array,
  firstSeed: number,
  games: number,
  isProfiled: boolean,
): Uint8Array {
  const copy = Buffer.from(rom);
  copy.writeUInt32BE(firstSeed, addressOf("first_seed"));
  copy.writeUInt16BE(games, addressOf("batch_games"));
  copy.writeUInt16BE(Number(isProfiled), addressOf("is_profiled"));
  return copy;
}
