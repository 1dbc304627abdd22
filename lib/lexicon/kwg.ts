// The .kwg file: a word graph's nodes, little-endian, with no header.
import { InputError } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import type { TileSet } from "../rules/tiles.ts";
import { checkGraph, damaged } from "./graph_check.ts";
import {
  countWords,
  dawgRoot,
  findNode,
  gaddagRoot,
  MAX_NODES,
  MAX_WORD_LENGTH,
  MAX_WORDS,
  SEPARATOR,
  type WordGraph,
} from "./word_graph.ts";

export const MAX_KWG_BYTES = 4 * MAX_NODES;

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

/** A graph that is safe to walk. The file does not name its tile set, so `tiles` is checked too. */
export function parseKwg(
  bytes: Uint8Array,
  tiles?: TileSet,
  reporter: Reporter = SILENT,
): WordGraph {
  if (bytes.length < 8 || bytes.length % 4 !== 0) {
    throw damaged(`a word graph cannot be ${bytes.length} bytes long`);
  }
  const graph = uint32sOf(bytes);
  const roots = [dawgRoot(graph), gaddagRoot(graph)];
  const { hasZero, highestTile } = checkGraph(graph, roots, MAX_WORD_LENGTH, "separator");
  if (hasZero[0] || findNode(graph, gaddagRoot(graph), SEPARATOR) !== 0) {
    throw damaged("a separator is out of place");
  }
  const words = countWords(graph);
  if (words === 0) throw damaged("it holds no words");
  if (words > MAX_WORDS) throw new InputError(`A lexicon has at most ${MAX_WORDS} words`);
  if (!hasZero[1]) {
    throw new InputError('The graph has no GADDAG; make a whole one with "tilepipe lexicon build"');
  }
  if (!tiles) return graph;
  const misfit = `The graph has ${highestTile} letters and the ${tiles.name} tile set has ` +
    `${tiles.letters.length - 1}; name the graph's own tile set with --tiles`;
  if (highestTile >= tiles.letters.length) throw new InputError(misfit);
  if (words >= FULL_LEXICON_WORDS && highestTile < tiles.counts.findLastIndex(Boolean)) {
    reporter.warn(misfit);
  }
  return graph;
}
