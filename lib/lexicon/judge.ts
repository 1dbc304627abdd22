import type { WordJudge } from "../rules/legality.ts";
import type { Variant } from "../rules/rules.ts";
import type { Tile } from "../rules/tiles.ts";
import { childrenOf, dawgRoot, endsWord, findNode, isWord, type WordGraph } from "./word_graph.ts";

/** Says which letters may lie on the board as a word under this variant. */
export function wordJudge(graph: WordGraph, variant: Variant): WordJudge {
  return variant === "wordsmog"
    ? (letters) => spellsInSomeOrder(graph, dawgRoot(graph), letters)
    : (letters) => isWord(graph, letters);
}

function spellsInSomeOrder(graph: WordGraph, list: number, letters: readonly Tile[]): boolean {
  return letters.some((letter, at) => {
    const node = letters.indexOf(letter) === at ? findNode(graph, list, letter) : 0;
    if (node === 0 || letters.length === 1) return endsWord(node);
    return spellsInSomeOrder(graph, childrenOf(node), letters.toSpliced(at, 1));
  });
}
