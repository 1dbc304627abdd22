// How long is the longest word in seven tiles? The tool is a search of the rack's subsets.
import { InputError } from "../../base/errors.ts";
import {
  childrenOf,
  dawgRoot,
  endsWord,
  findNode,
  type WordGraph,
} from "../../lexicon/word_graph.ts";
import type { Engine } from "../../movegen/engine.ts";
import { shuffledBag } from "../../rules/bag.ts";
import { type Rack, RACK_SIZE, rackOf } from "../../rules/rack.ts";
import { BLANK } from "../../rules/tiles.ts";
import { copyInputs, isHeldOut, type Probe } from "./probe.ts";

const MOST_DRAWS = 10_000;

/** A bit for each length of word that the rack can make. */
export function wordLengths(graph: WordGraph, rack: Rack, list: number = dawgRoot(graph)): number {
  let lengths = 0;
  for (const [at, tile] of rack.entries()) {
    const node = tile === rack[at - 1] ? 0 : findNode(graph, list, tile);
    if (node !== 0) {
      lengths |=
        (Number(endsWord(node)) | wordLengths(graph, rack.toSpliced(at, 1), childrenOf(node))) << 1;
    }
  }
  return lengths;
}

export function rackBest(
  { lexicon: { graph, tiles } }: Engine,
  _seed: number,
  hasTool: boolean,
): Probe {
  const search = 3 * tiles.letters.length;
  return {
    name: "rack-best",
    inputs: search + RACK_SIZE + 1,
    heads: [{ name: "length", classes: RACK_SIZE + 1 }],
    draw(random, heldOut): ReturnType<Probe["draw"]> {
      for (let draw = 0; draw < MOST_DRAWS; draw++) {
        const rack = rackOf(
          shuffledBag(tiles, random).filter((tile) => tile !== BLANK).slice(0, RACK_SIZE),
        );
        if (isHeldOut(rack) !== heldOut) continue;
        const lengths = wordLengths(graph, rack);
        const found = rack.map((_, at) => at + 1).filter((length) => lengths >> length & 1);
        const active = [
          ...copyInputs(rack, 0),
          ...hasTool ? found.map((length) => search + length) : [],
        ];
        return [{ active, targets: [found.at(-1) ?? 0] }];
      }
      throw new InputError("The tile set has too few racks to hold some out");
    },
  };
}
