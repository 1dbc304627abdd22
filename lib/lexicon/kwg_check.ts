// What a .kwg file must pass before it is walked.
import { InputError } from "../base/errors.ts";
import { checkGraph, damaged } from "./graph_check.ts";
import { type KwgSummary, refuseKbwg, uint32sOf } from "./kwg.ts";
import {
  countWords,
  dawgRoot,
  findNode,
  gaddagRoot,
  MAX_WORD_LENGTH,
  MAX_WORDS,
  SEPARATOR,
} from "./word_graph.ts";

/** Throws unless the bytes are a DAWG and a GADDAG that are safe to walk. */
export function checkKwg(bytes: Uint8Array): KwgSummary {
  if (bytes.length < 8 || bytes.length % 4 !== 0) {
    throw damaged(`a word graph cannot be ${bytes.length} bytes long`);
  }
  refuseKbwg(bytes);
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
  return { words, highestTile };
}
