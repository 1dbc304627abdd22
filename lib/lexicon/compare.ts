import { InputError } from "../base/errors.ts";
import { formatWord, parseWord, type Tile, type TileSet } from "../rules/tiles.ts";
import type { Lexicon } from "./lexicon.ts";
import { isWord } from "./word_graph.ts";

/** Says whether `other` lacks a word in these tiles. Across tile sets, words are matched by spelling. */
export function lackedBy(
  other: Pick<Lexicon, "graph" | "tiles">,
  tiles: TileSet,
): (word: readonly Tile[]) => boolean {
  if (`${other.tiles.letters}` === `${tiles.letters}`) return (word) => !isWord(other.graph, word);
  return (word) => {
    try {
      return !isWord(other.graph, parseWord(other.tiles, formatWord(tiles, word)));
    } catch (error) {
      if (error instanceof InputError) return true;
      throw error;
    }
  };
}
