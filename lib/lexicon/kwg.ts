// The .kwg file: a word graph's nodes, little-endian, with no header.
import { at, InputError } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { cached, factOfFile } from "../host/cache.ts";
import { checksumOf } from "../host/checksum.ts";
import { type Allocate, readFile } from "../host/files.ts";
import type { TileSet } from "../rules/tiles.ts";
import type { WordGraph } from "./word_graph.ts";

/** A node has 22 bits for the index of its first child. */
export const MAX_NODES = 2 ** 22;
export const MAX_KWG_BYTES = 4 * MAX_NODES;
const QUICK_CHECK_BYTES = 64 * 1024;

/** Raise it when `checkKwg` gets stricter. */
const CHECK_VERSION = 1;

/** A lexicon with this many words uses its whole alphabet. */
const FULL_LEXICON_WORDS = 20_000;

/** Bytes as 32-bit numbers, without a copy where they are aligned. */
export function uint32sOf(bytes: Uint8Array): Uint32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Uint32Array(aligned.buffer, aligned.byteOffset, aligned.length >> 2);
}

export function formatKwg(graph: WordGraph): Uint8Array {
  return new Uint8Array(graph.buffer, graph.byteOffset, graph.byteLength);
}

/** What a check of the whole graph found. */
export interface KwgSummary {
  words: number;
  highestTile: number;
}

/** A graph starts with two nodes that end their lists. A .kbwg has that flag in another byte. */
export function refuseKbwg(bytes: Uint8Array): void {
  const LAST = 0x40;
  const isKwgStart = bytes[2] & bytes[6] & LAST && bytes[3] === 0 && bytes[7] === 0;
  if (
    bytes[0] === LAST && bytes[4] === LAST && bytes[3] < 0x20 &&
    bytes[7] < 0x20 && !isKwgStart
  ) {
    throw new InputError(
      'A graph in wolges\' .kbwg format cannot be read; make a .kwg with "tilepipe lexicon build"',
    );
  }
}

/** A graph that is safe to walk with these tiles. The file does not name its tile set. */
export async function openKwg(
  path: string,
  tiles: TileSet,
  reporter: Reporter = SILENT,
  allocate?: Allocate,
): Promise<WordGraph> {
  const bytes = await readFile(path, MAX_KWG_BYTES, allocate);
  const { words, highestTile } = await checkOnce(bytes, path);
  const misfit = `${path}: The graph uses ${highestTile} letters and the ${tiles.name} tile set ` +
    `has ${tiles.letters.length - 1}; name the graph's own tile set with --tiles`;
  if (highestTile >= tiles.letters.length) throw new InputError(misfit);
  if (words >= FULL_LEXICON_WORDS && highestTile < tiles.counts.findLastIndex(Boolean)) {
    reporter.warn(misfit);
  }
  return uint32sOf(bytes);
}

/** The check costs far more than a checksum, so the cache remembers what passed. */
async function checkOnce(bytes: Uint8Array, path: string): Promise<KwgSummary> {
  const check = async (): Promise<KwgSummary> => {
    const { checkKwg } = await import(new URL("./kwg_check.ts", import.meta.url).href);
    return at(path, () => checkKwg(bytes));
  };
  if (bytes.length <= QUICK_CHECK_BYTES) return await check();
  const kind = `checked-${CHECK_VERSION}`;
  return await factOfFile(path, kind, async () => {
    const name = `${kind}-${bytes.length}-${(await checksumOf(bytes)).toString(16)}`;
    const build = async (): Promise<Uint8Array> =>
      new TextEncoder().encode(JSON.stringify(await check()));
    return JSON.parse(new TextDecoder().decode(await cached(name, build, SILENT)));
  });
}
