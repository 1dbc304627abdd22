// Is this a word, or one of the lexicon's phonies? The tool is a walk of the word graph.
import { InputError } from "../../base/errors.ts";
import { SILENT } from "../../base/reporter.ts";
import { phonyWords } from "../../lexicon/phony.ts";
import { childrenOf, dawgRoot, endsWord, findNode, listWords } from "../../lexicon/word_graph.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { Tile } from "../../rules/tiles.ts";
import { isHeldOut, type Probe } from "./probe.ts";

const LONGEST = 15;
const ENDING = 5;

export function wordValidity(
  { lexicon: { graph, tiles } }: Engine,
  seed: number,
  hasTool: boolean,
): Probe {
  const kinds = tiles.letters.length;
  const [endings, pairs, lengths] = [
    LONGEST * kinds,
    (LONGEST + ENDING) * kinds,
    (LONGEST + ENDING + kinds) * kinds,
  ];
  const walk = lengths + LONGEST + 1;
  // By validity, then by whether they are held out.
  const words = [phonyWords(graph, seed, SILENT), listWords(graph)].map((all) => {
    const sides = Map.groupBy(all.filter(({ length }) => length <= LONGEST), isHeldOut);
    if (sides.size < 2) throw new InputError("The lexicon has too few words to hold some out");
    return sides;
  });
  /** How many letters lie beyond the end of the walk, and whether it ends on a word. */
  const walkOf = (word: readonly Tile[]): number[] => {
    let [list, node, steps] = [dawgRoot(graph), 0, 0];
    for (; steps < word.length && (node = findNode(graph, list, word[steps])) !== 0; steps++) {
      list = childrenOf(node);
    }
    return [walk + word.length - steps, ...endsWord(node) ? [walk + LONGEST + 1] : []];
  };
  return {
    name: "word-validity",
    inputs: walk + LONGEST + 2,
    heads: [{ name: "valid", classes: 2 }],
    draw(random, heldOut): ReturnType<Probe["draw"]> {
      const valid = random.below(2);
      const side = words[valid].get(heldOut)!;
      const word = side[random.below(side.length)];
      const active = [
        ...word.map((letter, at) => at * kinds + letter),
        ...word.slice(-ENDING).reverse().map((letter, at) => endings + at * kinds + letter),
        ...word.slice(1).map((letter, at) => pairs + word[at] * kinds + letter),
        lengths + word.length,
        ...hasTool ? walkOf(word) : [],
      ];
      return [{ active, targets: [valid] }];
    },
  };
}
