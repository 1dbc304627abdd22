// Hooks: the letters that fit an empty square between the runs of tiles beside it.
// Invariant of the cache: hooks depend on those runs' letters alone, and the key spells them out.
import { HOOK_CACHE } from "../tuning.ts";
import { anagramHooks } from "./anagrams.as";
import { countingUp, splat } from "./bytes.as";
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
import { Lane, TILES } from "./lane.as";
import { anagramMap, ANY_LETTER, letterBit, letterOf, TILE_KINDS } from "./rules.as";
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

/** Where the GADDAG has led so far, with one letter in the gap. */
@unmanaged
export class Path {
  node: u32;
  letterBit: u32;
}

const CACHE_BITS = 15;
export const MAX_KEY_LENGTH = 10;

export let hookCache = reserve(offsetof<Hooks>() << CACHE_BITS);
const paths = reserve(TILE_KINDS * offsetof<Path>());
const uncached = changetype<Hooks>(reserve(offsetof<Hooks>()));

/** That of another kernel on this thread, with the same lexicon. Each then finds the other's hooks. */
export function shareHookCache(address: usize): void {
  hookCache = address;
}

/** For the gap at `position`, with tiles from `first` to `last` around it. */
export function hooksOf(lane: Lane, first: i32, position: i32, last: i32): Hooks {
  if (last - first >= MAX_KEY_LENGTH || !uses(HOOK_CACHE)) {
    return findHooks(uncached, lane, first, position, last);
  }
  const key = keyOfRuns(lane, first, last);
  const hooks = slotFor(key);
  if (hooks.key == key) return hooks;
  hooks.key = key;
  return findHooks(hooks, lane, first, position, last);
}

export function slotFor(key: u64): Hooks {
  const slot = <usize> (key * 0x9e3779b97f4a7c15 >> 64 - CACHE_BITS);
  return changetype<Hooks>(hookCache + slot * offsetof<Hooks>());
}

/** Six bits for each square, the first lowest, with 0 for the gap. */
export function keyOfRuns(lane: Lane, first: i32, last: i32): u64 {
  const isBeyond = i8x16.gt_s(countingUp(), splat(last - first));
  const tiles = v128.andnot(v128.load(changetype<usize>(lane) + first, TILES), isBeyond);
  const pairs = v128.or(
    v128.and(tiles, i16x8.splat(0x3f)),
    v128.and(i16x8.shr_u(tiles, 2), i16x8.splat(0x3f << 6)),
  );
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(1 << 28 | 1));
  return <u64> i32x4.extract_lane(fours, 0) | <u64> i32x4.extract_lane(fours, 1) << 24 |
    <u64> i32x4.extract_lane(fours, 2) << 48;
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
  hooks.words = words;
  hooks.extensions = extensions;
  return hooks;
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
  uncached.key = sum;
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
