// Words into a minimal DAWG and GADDAG. Both come from one radix sort over the same letters: the
// DAWG reads on from the start of each word, and the GADDAG back from the end of each prefix.
import { MAX_LETTERS, type Tile } from "../rules/tiles.ts";
import { GraphWriter } from "./graph_writer.ts";
import { SEPARATOR, type WordGraph } from "./word_graph.ts";

const BOUNDARY = 0;
const INSERTION_SORT_LIMIT = 16;

/** The words may come in any order, and more than once. */
export function buildWordGraph(words: Iterable<readonly Tile[]>): WordGraph {
  const { letters, starts } = joinWords(words);
  const writer = new GraphWriter();
  // Each distinct prefix, as the place of its last letter in one word that has it.
  const prefixEnds: number[] = [];
  const tailsAfter = new Int32Array(letters.length);

  const dawgList = (from: number, to: number, depth: number): number => {
    sortByLetter(letters, starts, from, to, depth);
    let list = 0;
    while (to > from && letters[starts[to - 1] + depth] !== BOUNDARY) {
      const first = startOfLastRun(letters, starts, from, to, depth);
      const tails = dawgList(first, to, depth + 1);
      // The run is now sorted by its next letter, so a word that ends here is first.
      const end = starts[first] + depth;
      list = writer.prepend(letters[end], letters[end + 1] === BOUNDARY, tails, list);
      prefixEnds.push(end);
      tailsAfter[end] = tails;
      to = first;
    }
    return list;
  };
  const dawg = dawgList(0, starts.length, 0);

  const ends = Int32Array.from(prefixEnds);
  const gaddagList = (from: number, to: number, depth: number): number => {
    sortByLetter(letters, ends, from, to, -depth);
    let list = 0;
    while (to > from && letters[ends[to - 1] - depth] !== BOUNDARY) {
      const first = startOfLastRun(letters, ends, from, to, -depth);
      const children = gaddagList(first, to, depth + 1);
      const end = ends[first];
      const isWholeWord = letters[end - depth - 1] === BOUNDARY && letters[end + 1] === BOUNDARY;
      list = writer.prepend(letters[end - depth], isWholeWord, children, list);
      to = first;
    }
    const tails = to > from ? tailsAfter[ends[from]] : 0;
    return tails === 0 ? list : writer.prepend(SEPARATOR, false, tails, list);
  };
  return writer.finish(dawg, gaddagList(0, ends.length, 0));
}

/** All the words in one array, with a boundary on both sides of each. */
function joinWords(words: Iterable<readonly Tile[]>): { letters: Uint8Array; starts: Int32Array } {
  let letters = new Uint8Array(1024);
  let length = 1;
  const starts: number[] = [];
  for (const word of words) {
    if (length + word.length >= letters.length) {
      const roomier = new Uint8Array(2 * (length + word.length));
      roomier.set(letters);
      letters = roomier;
    }
    starts.push(length);
    for (const letter of word) letters[length++] = letter;
    letters[length++] = BOUNDARY;
  }
  return { letters: letters.subarray(0, length), starts: Int32Array.from(starts) };
}

/** Orders `places[from..to)` by the letter at `offset` from each. */
function sortByLetter(
  letters: Uint8Array,
  places: Int32Array,
  from: number,
  to: number,
  offset: number,
): void {
  if (to - from <= INSERTION_SORT_LIMIT) {
    for (let next = from + 1; next < to; next++) {
      const place = places[next];
      let hole = next;
      for (; hole > from && letters[places[hole - 1] + offset] > letters[place + offset]; hole--) {
        places[hole] = places[hole - 1];
      }
      places[hole] = place;
    }
    return;
  }
  const unsorted = places.slice(from, to);
  const limits: number[] = new Array(MAX_LETTERS + 1).fill(0);
  for (const place of unsorted) limits[letters[place + offset]]++;
  for (let letter = 1; letter <= MAX_LETTERS; letter++) limits[letter] += limits[letter - 1];
  for (const place of unsorted) places[from + --limits[letters[place + offset]]] = place;
}

/** Where the sorted places that share the last one's letter begin. */
function startOfLastRun(
  letters: Uint8Array,
  places: Int32Array,
  from: number,
  to: number,
  offset: number,
): number {
  const letter = letters[places[to - 1] + offset];
  let first = to - 1;
  while (first > from && letters[places[first - 1] + offset] === letter) first--;
  return first;
}
