// KWG nodes. The host has checked that the graph is whole and has no cycle.
import { CHILDREN_MASK, ENDS_WORD, LAST_SIBLING, TILE_SHIFT } from "../../lexicon/word_graph.ts";
import { IN_SHARED } from "../kernel_layout.ts";
import { wordGraph } from "./rules.as";

export { SEPARATOR } from "../../lexicon/word_graph.ts";

/** Stands for a path that leads nowhere: it accepts nothing and has no children. */
export const NO_NODE: u32 = 0;

export function nodeAt(index: u32): u32 {
  return load<u32>(wordGraph + (index << 2), IN_SHARED);
}

export function tileOfNode(node: u32): i32 {
  return node >>> TILE_SHIFT;
}

export function accepts(node: u32): bool {
  return (node & ENDS_WORD) != 0;
}

export function isLastSibling(node: u32): bool {
  return (node & LAST_SIBLING) != 0;
}

export function firstChild(node: u32): u32 {
  return node & CHILDREN_MASK;
}

export function dawgRoot(): u32 {
  return firstChild(nodeAt(0));
}

export function gaddagRoot(): u32 {
  return firstChild(nodeAt(1));
}

export function childOf(parent: u32, tile: i32): u32 {
  let index = firstChild(parent);
  if (index == 0) return NO_NODE;
  let node = nodeAt(index);
  while (tileOfNode(node) < tile && !isLastSibling(node)) node = nodeAt(++index);
  return tileOfNode(node) == tile ? node : NO_NODE;
}
