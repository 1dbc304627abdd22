// Reading a KWG, the word graph of Woogles, Macondo and MAGPIE.
import { MAX_BOARD_SIZE } from "../rules/layout.ts";
import type { Tile } from "../rules/tiles.ts";

/**
 * A node is a tile, two flags and the index of its first child. Siblings are consecutive, in rising
 * tile order. A "list" is the index of a first sibling, or 0 for none.
 * @internal
 */
export type WordGraph = Uint32Array;

export const TILE_SHIFT = 24;
export const ENDS_WORD = 1 << 23;
export const LAST_SIBLING = 1 << 22;
export const CHILDREN_MASK = LAST_SIBLING - 1;

/** In the GADDAG, it stands between a word's reversed head and its tail. */
export const SEPARATOR = 0;

export const MIN_WORD_LENGTH = 2;
export const MAX_WORD_LENGTH = MAX_BOARD_SIZE;
export const MAX_WORDS = 10_000_000;

export function tileOf(node: number): Tile {
  return node >>> TILE_SHIFT;
}

export function endsWord(node: number): boolean {
  return (node & ENDS_WORD) !== 0;
}

export function isLastSibling(node: number): boolean {
  return (node & LAST_SIBLING) !== 0;
}

export function childrenOf(node: number): number {
  return node & CHILDREN_MASK;
}

export function dawgRoot(graph: WordGraph): number {
  return childrenOf(graph[0]);
}

export function gaddagRoot(graph: WordGraph): number {
  return childrenOf(graph[1]);
}

/** The index of the next node of a list, or 0 at its end. */
export function nextSibling(graph: WordGraph, index: number): number {
  return isLastSibling(graph[index]) ? 0 : index + 1;
}

/** The list's node for this tile. If there is none, 0: a node that ends no word and has no children. */
export function findNode(graph: WordGraph, list: number, tile: Tile): number {
  for (let index = list; index !== 0; index = nextSibling(graph, index)) {
    if (tileOf(graph[index]) === tile) return graph[index];
  }
  return 0;
}

/** The node that these tiles lead to from a list, or 0. */
function followPath(graph: WordGraph, list: number, tiles: readonly Tile[]): number {
  let node = 0;
  for (const tile of tiles) {
    node = findNode(graph, list, tile);
    list = childrenOf(node);
  }
  return node;
}

export function isWord(graph: WordGraph, letters: readonly Tile[]): boolean {
  return endsWord(followPath(graph, dawgRoot(graph), letters));
}

/** Visits every word in tile order, a prefix before its extensions. `word` is reused: copy it. */
export function forEachWord(
  graph: WordGraph,
  visit: (word: readonly Tile[], index: number) => void,
  root: number = dawgRoot(graph),
): void {
  const word: Tile[] = [];
  let count = 0;
  const walk = (list: number): void => {
    for (let index = list; index !== 0; index = nextSibling(graph, index)) {
      const node = graph[index];
      word.push(tileOf(node));
      if (endsWord(node)) visit(word, count++);
      walk(childrenOf(node));
      word.pop();
    }
  };
  walk(root);
}

export function listWords(graph: WordGraph): Tile[][] {
  const words: Tile[][] = [];
  forEachWord(graph, (word) => words.push([...word]));
  return words;
}

/** In time that grows with the nodes, not with the words. */
export function countWords(graph: WordGraph): number {
  const countsPlusOne = new Uint32Array(graph.length);
  const count = (list: number): number => {
    if (countsPlusOne[list] !== 0) return countsPlusOne[list] - 1;
    let sum = 0;
    for (let index = list; index !== 0; index = nextSibling(graph, index)) {
      sum += (endsWord(graph[index]) ? 1 : 0) + count(childrenOf(graph[index]));
    }
    // A few hundred nodes can hold more words than any integer counts.
    countsPlusOne[list] = Math.min(sum + 1, 2 ** 30 - 1);
    return countsPlusOne[list] - 1;
  };
  return count(dawgRoot(graph));
}
