// Hooks: the letters that fit an empty square between the runs of tiles beside it.
// Two sets of letters, in one number.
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
import { isKept, keep, keptHooks, keyOfRuns, MAX_KEY_LENGTH, readSlot } from "./hook_cache.as";
import { Lane } from "./lane.as";
import { anagramMap, ANY_LETTER, letterBit, letterOf, TILE_KINDS } from "./rules.as";
import { reserve } from "./scratch.as";
import { uses } from "./tuning.as";

/** Where the GADDAG has led so far, with one letter in the gap. */
@unmanaged
export class Path {
  node: u32;
  letterBit: u32;
}

const paths = reserve(TILE_KINDS * offsetof<Path>());
const touched = reserve(4);

export function asHooks(words: u32, extensions: u32): u64 {
  return <u64> extensions << 32 | <u64> words;
}

/** Letters that make the whole a word: the cross-check for plays across this lane. */
export function wordsIn(hooks: u64): u32 {
  return <u32> hooks;
}

/**
 * Letters that make the whole a part of a word. With no run after the square, only those that make
 * it the start of one.
 */
export function extensionsIn(hooks: u64): u32 {
  return <u32> (hooks >> 32);
}

/** For the gap at `position`, with tiles from `first` to `last` around it. */
export function hooksOf(lane: Lane, first: i32, position: i32, last: i32): u64 {
  if (last - first >= MAX_KEY_LENGTH || !uses(HOOK_CACHE)) {
    return findHooks(lane, first, position, last);
  }
  const key = keyOfRuns(lane, first, last);
  const slot = readSlot(key);
  if (isKept(slot, key)) return keptHooks(slot);
  const hooks = findHooks(lane, first, position, last);
  keep(key, hooks);
  return hooks;
}

function findHooks(lane: Lane, first: i32, position: i32, last: i32): u64 {
  if (anagramMap != 0) return asHooks(anagramHooks(lane, first, position, last), ANY_LETTER);
  const runFollows = last > position;
  const parent = runFollows
    ? walkBack(gaddagRoot(), lane, last, position + 1)
    : childOf(walkBack(gaddagRoot(), lane, position - 1, first), SEPARATOR);
  let end = listPaths(parent);
  for (let at = position - 1; runFollows && at >= first; at--) {
    end = extendPaths(end, letterOf(lane.tile(at)));
  }
  let words: u32 = 0;
  let extensions: u32 = 0;
  for (let at = paths; at < end; at += offsetof<Path>()) {
    const path = changetype<Path>(at);
    extensions |= path.letterBit;
    words |= select<u32>(path.letterBit, 0, accepts(path.node));
  }
  return asHooks(words, extensions);
}

/** One for each letter that can follow. Returns their end. */
function listPaths(parent: u32): usize {
  let end = paths;
  for (let index = firstChild(parent); index != 0;) {
    const node = nodeAt(index);
    index = isLastSibling(node) ? 0 : index + 1;
    if (tileOfNode(node) != SEPARATOR) end = addPath(end, node, letterBit(tileOfNode(node)));
  }
  return end;
}

/** All take each step together, so that they do not miss the cache one after another. */
function extendPaths(end: usize, letter: i32): usize {
  let sum: u32 = 0;
  for (let at = paths; at < end; at += offsetof<Path>()) {
    sum += nodeAt(firstChild(changetype<Path>(at).node));
  }
  store<u32>(touched, sum);
  let kept = paths;
  for (let at = paths; at < end; at += offsetof<Path>()) {
    const path = changetype<Path>(at);
    const node = childOf(path.node, letter);
    if (node != NO_NODE) kept = addPath(kept, node, path.letterBit);
  }
  return kept;
}

function addPath(end: usize, node: u32, letterBit: u32): usize {
  changetype<Path>(end).node = node;
  changetype<Path>(end).letterBit = letterBit;
  return end + offsetof<Path>();
}

function walkBack(node: u32, lane: Lane, from: i32, to: i32): u32 {
  for (let at = from; at >= to; at--) node = childOf(node, letterOf(lane.tile(at)));
  return node;
}
