import type { Tile, TileSet } from "../rules/tiles.ts";
import { isWord, type WordGraph } from "./word_graph.ts";

/** The letters that make a word when put before these, and when put after. In tile order. */
export function hooksOf(
  { graph, tiles }: { graph: WordGraph; tiles: TileSet },
  word: readonly Tile[],
): { front: Tile[]; back: Tile[] } {
  const letters = [...tiles.letters.keys()].slice(1);
  return {
    front: letters.filter((letter) => isWord(graph, [letter, ...word])),
    back: letters.filter((letter) => isWord(graph, [...word, letter])),
  };
}
