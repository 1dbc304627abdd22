// Hooks: the letters that fit an empty square between the runs of tiles beside it.
// Invariant of the cache: hooks depend on those runs' letters alone, and the key spells them out.
import { HOOK_CACHE } from "../tuning.ts";
import { anagramHooks } from "./anagrams.as";
import {
  accepts,
  childOf,
  firstChild,
  gaddagRoot,
  isLastSibling,
  NO_NODE,
  nodeAt,
  SEPARATOR,
  tileOfNode,
} from "./graph.as";
import { Lane } from "./lane.as";
import { anagramMap, ANY_LETTER, letterBit, letterOf } from "./rules.as";
import { reserve } from "./scratch.as";
import { uses } from "./tuning.as";

@unmanaged
export class Hooks {
  key: u64;
  /** Letters that make the whole a word: the cross-check for plays across this lane. */
  words: u32;
  /**
   * Letters that make the whole a part of a word. With no run after the square, only those that
   * make it the start of one.
   */
  extensions: u32;
}

const CACHE_BITS = 15;
const LETTER_BITS = 6;
const MAX_KEY_LENGTH = 10;
const GAP = 63;

const cache = reserve(offsetof<Hooks>() << CACHE_BITS);
const uncached = changetype<Hooks>(reserve(offsetof<Hooks>()));

/** For the gap at `position`, with tiles from `first` to `last` around it. */
export function hooksOf(lane: Lane, first: i32, position: i32, last: i32): Hooks {
  if (last - first >= MAX_KEY_LENGTH || !uses(HOOK_CACHE)) {
    return findHooks(uncached, lane, first, position, last);
  }
  let key: u64 = 0;
  for (let at = first; at <= last; at++) {
    key = key << LETTER_BITS | <u64> select<i32>(GAP, letterOf(lane.tile(at)), at == position);
  }
  const slot = <usize> (key * 0x9e3779b97f4a7c15 >> 64 - CACHE_BITS);
  const hooks = changetype<Hooks>(cache + slot * offsetof<Hooks>());
  if (hooks.key == key) return hooks;
  hooks.key = key;
  return findHooks(hooks, lane, first, position, last);
}

function findHooks(hooks: Hooks, lane: Lane, first: i32, position: i32, last: i32): Hooks {
  if (anagramMap != 0) {
    hooks.words = anagramHooks(lane, first, position, last);
    hooks.extensions = ANY_LETTER;
    return hooks;
  }
  const runFollows = last > position;
  const parent = runFollows
    ? walkBack(gaddagRoot(), lane, last, position + 1)
    : childOf(walkBack(gaddagRoot(), lane, position - 1, first), SEPARATOR);
  if (runFollows && first < position) touchGrandchildren(parent);
  hooks.words = 0;
  hooks.extensions = 0;
  let index = firstChild(parent);
  while (index != 0) {
    const node = nodeAt(index);
    index = isLastSibling(node) ? 0 : index + 1;
    if (tileOfNode(node) == SEPARATOR) continue;
    const end = runFollows ? walkBack(node, lane, position - 1, first) : node;
    if (end != NO_NODE) hooks.extensions |= letterBit(tileOfNode(node));
    if (accepts(end)) hooks.words |= letterBit(tileOfNode(node));
  }
  return hooks;
}

/** So that the walks that follow do not miss the cache one after another. */
function touchGrandchildren(parent: u32): void {
  let sum: u32 = 0;
  for (let index = firstChild(parent); index != 0;) {
    const node = nodeAt(index);
    index = isLastSibling(node) ? 0 : index + 1;
    sum += nodeAt(firstChild(node));
  }
  uncached.key = sum;
}

function walkBack(node: u32, lane: Lane, from: i32, to: i32): u32 {
  for (let at = from; at >= to; at--) node = childOf(node, letterOf(lane.tile(at)));
  return node;
}
