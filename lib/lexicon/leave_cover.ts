// Whether a table of leaves has all that a tile set can leave.
import { MAX_LEAVE_SIZE } from "../rules/rack.ts";
import type { Tile, TileSet } from "../rules/tiles.ts";
import type { Klv } from "./klv.ts";
import { childrenOf, dawgRoot, endsWord, nextSibling, tileOf } from "./word_graph.ts";

/** This visits the graph's few shared lists and not each leave. */
export function coversLeaves({ graph }: Klv, { counts }: TileSet): boolean {
  const covered = new Set<number>();
  // Whether the list has every way to add up to `room` tiles, none below `first`, which has `copies`.
  const covers = (list: number, first: Tile, copies: number, room: number): boolean => {
    const key = ((list * 64 + first) * 8 + Math.min(copies, room)) * 8 + room;
    if (room === 0 || covered.has(key)) return true;
    let index = list;
    for (let tile = first; tile < counts.length; tile++) {
      const left = tile === first ? copies : counts[tile];
      if (left === 0) continue;
      while (index !== 0 && tileOf(graph[index]) < tile) index = nextSibling(graph, index);
      const node = graph[index];
      if (index === 0 || tileOf(node) !== tile || !endsWord(node)) return false;
      if (room > 1 && !covers(childrenOf(node), tile, left - 1, room - 1)) return false;
    }
    covered.add(key);
    return true;
  };
  return covers(dawgRoot(graph), 0, counts[0], MAX_LEAVE_SIZE);
}
