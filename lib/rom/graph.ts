// The GADDAG in arcs of one or two words. genesis/engine/graph.h reads it, and gives the format.
import {
  childrenOf,
  endsWord,
  gaddagRoot,
  isLastSibling,
  nextSibling,
  tileOf,
  type WordGraph,
} from "../lexicon/word_graph.ts";
import { ARC_ACCEPTS, ARC_IS_LAST, FAR_LINKS, LINK_SHIFT, NEAR_LINKS } from "./pack_layout.ts";

const LINKS = 1 << 16 - LINK_SHIFT;
const POPULAR_STATES = NEAR_LINKS - FAR_LINKS - 1;

export interface PackedGraph {
  readonly arcs: Uint16Array;
  /** Offsets in words. */
  readonly root: number;
  readonly popular: readonly number[];
}

/** The states that most arcs lead to. */
function popularStates(graph: WordGraph): number[] {
  const uses = new Map<number, number>();
  const count = (list: number): void => {
    uses.set(list, (uses.get(list) ?? 0) + 1);
    if (uses.get(list)! > 1) return;
    for (let index = list; index !== 0; index = nextSibling(graph, index)) {
      count(childrenOf(graph[index]));
    }
  };
  count(gaddagRoot(graph));
  return [...uses].filter(([list, count]) => list !== 0 && count > 1).sort((a, b) => b[1] - a[1])
    .slice(0, POPULAR_STATES).map(([list]) => list);
}

/** Children go just before their parents, so that most of those seen for the first time are near. */
export function packGraph(graph: WordGraph): PackedGraph {
  const popular = popularStates(graph);
  const links = new Map([0, ...popular].map((list, index) => [list, FAR_LINKS + index]));
  const offsets = new Int32Array(graph.length).fill(-1);
  const arcs: number[] = [];
  const write = (list: number): number => {
    if (list === 0 || offsets[list] >= 0) return offsets[list];
    for (let index = list; index !== 0; index = nextSibling(graph, index)) {
      write(childrenOf(graph[index]));
    }
    offsets[list] = arcs.length;
    for (let index = list; index !== 0; index = nextSibling(graph, index)) {
      const node = graph[index];
      const target = offsets[childrenOf(node)];
      const near = NEAR_LINKS + arcs.length - target - 1;
      const link = links.get(childrenOf(node)) ?? (near < LINKS ? near : target >> 16);
      arcs.push(
        link << LINK_SHIFT | (isLastSibling(node) ? ARC_IS_LAST : 0) |
          (endsWord(node) ? ARC_ACCEPTS : 0) |
          tileOf(node),
      );
      if (link < FAR_LINKS) arcs.push(target & 0xffff);
    }
    return offsets[list];
  };
  const root = write(gaddagRoot(graph));
  const table = Array.from({ length: POPULAR_STATES }, (_, index) => offsets[popular[index]] ?? 0);
  return { arcs: Uint16Array.from(arcs), root, popular: table };
}
