// Fills the cache of hooks for many plays at once. Each step of a walk through the GADDAG misses the
// processor's cache, so all walks take a step before any takes the next, and the misses overlap.
// Invariant: the cache gets the very hooks that movegen/kernel/hooks.as.ts would find.
import { LAST_SIBLING, TILE_SHIFT } from "../../lexicon/word_graph.ts";
import { runEnd, runStart } from "../../movegen/kernel/board.as";
import {
  accepts,
  firstChild,
  gaddagRoot,
  isLastSibling,
  NO_NODE,
  nodeAt,
  SEPARATOR,
  tileOfNode,
} from "../../movegen/kernel/graph.as";
import {
  isKept,
  keep,
  keyOfRuns,
  MAX_KEY_LENGTH,
  readSlot,
  slotFor,
} from "../../movegen/kernel/hook_cache.as";
import { asHooks } from "../../movegen/kernel/hooks.as";
import { Lane, laneAcross } from "../../movegen/kernel/lane.as";
import { anagramMap, size, TILE_KINDS, wordGraph } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { IN_SHARED } from "../../movegen/kernel_layout.ts";

@unmanaged
export class Gap {
  key: u64;
  hooks: u64;
}

@unmanaged
export class Walk {
  /** The key of its gap, which it follows from the last square to the first. */
  key: u64;
  node: u32;
  /** Where its hooks go, as a place in `wanted`. */
  gap: u16;
  /** The one that it put in the gap, or 0 before that. */
  letter: u8;
  squaresLeft: u8;
}

const GAP_BYTES = 16, WALK_BYTES = 16;
const SQUARE_BITS = 6;

const MOST_GAPS = 128;
const wanted = reserve(MOST_GAPS * GAP_BYTES);
/** Those of one round, and those of the next. A gap's walk forks once. */
const ROUND_BYTES = MOST_GAPS * TILE_KINDS * WALK_BYTES;
const walks = reserve(2 * ROUND_BYTES);
const touched = reserve(4);
/** By a byte of its hash, a key that was wanted lately. */
const marks = reserve(256 * 8);

let wantedEnd = wanted;

/** `tiles` has a byte for each square of the word. */
export function foreseePlay(lane: Lane, start: i32, length: i32, tiles: usize): void {
  if (anagramMap != 0) return;
  const placed = (1 << length) - 1 << start & ~lane.occupied;
  for (let rest = placed; rest != 0; rest &= rest - 1) {
    const position = ctz(rest), across = laneAcross(lane, position);
    const tile = load<u8>(tiles + position - start);
    lane.setTile(position, tile);
    across.setTile(lane.line, tile);
    wantGapsBeside(across, lane.line);
    across.setTile(lane.line, 0);
  }
  wantGapsBeside(lane, start);
  for (let rest = placed; rest != 0; rest &= rest - 1) lane.setTile(ctz(rest), 0);
}

function wantGapsBeside(lane: Lane, position: i32): void {
  if (wantedEnd + 2 * GAP_BYTES > wanted + MOST_GAPS * GAP_BYTES) findForeseenHooks();
  const occupied = lane.occupied;
  const first = runStart(occupied, position), last = runEnd(occupied, position);
  if (first > 0) want(lane, runStart(occupied, first - 1), last);
  if (last + 1 < size) want(lane, first, runEnd(occupied, last + 1));
}

function want(lane: Lane, first: i32, last: i32): void {
  if (last - first >= MAX_KEY_LENGTH) return;
  changetype<Gap>(wantedEnd).key = keyOfRuns(lane, first, last);
  wantedEnd += GAP_BYTES;
}

export function findForeseenHooks(): void {
  const missingEnd = keepMissing();
  wantedEnd = wanted;
  let round = walks, end = walks;
  for (let at = wanted; at < missingEnd; at += GAP_BYTES) {
    const key = changetype<Gap>(at).key;
    changetype<Gap>(at).hooks = 0;
    const squares = (63 - <i32> clz(key)) / SQUARE_BITS + 1;
    end = addWalk(end, key, squares, gaddagRoot(), <i32> (at - wanted), 0);
  }
  while (end > round) {
    const next = round == walks ? walks + ROUND_BYTES : walks;
    touchChildren(round, end);
    let nextEnd = next;
    for (let at = round; at < end; at += WALK_BYTES) nextEnd = step(changetype<Walk>(at), nextEnd);
    round = next;
    end = nextEnd;
  }
  for (let at = wanted; at < missingEnd; at += GAP_BYTES) {
    const gap = changetype<Gap>(at);
    keep(gap.key, gap.hooks);
  }
}

/** With no branch on what the cache holds. */
function keepMissing(): usize {
  let sum: u32 = 0;
  for (let at = wanted; at < wantedEnd; at += GAP_BYTES) {
    sum += load<u32>(slotFor(changetype<Gap>(at).key), IN_SHARED);
  }
  store<u32>(touched, sum);
  let end = wanted;
  for (let at = wanted; at < wantedEnd; at += GAP_BYTES) {
    const key = changetype<Gap>(at).key, mark = markFor(key);
    // A gap that two plays share is walked once.
    const isNew = <i32> !isKept(readSlot(key), key) & <i32> (load<u64>(mark) != key);
    changetype<Gap>(end).key = key;
    end += isNew * GAP_BYTES;
    store<u64>(mark, key);
  }
  return end;
}

function markFor(key: u64): usize {
  return marks + (slotFor(key) >> 1 & 255 * 8);
}

/** WebAssembly has no prefetch, so the nodes are read, and the sum is kept to make it count. */
function touchChildren(round: usize, end: usize): void {
  let sum: u32 = 0;
  for (let at = round; at < end; at += WALK_BYTES) {
    const first = firstChild(changetype<Walk>(at).node);
    sum += nodeAt(first) + nodeAt(first + 15);
  }
  store<u32>(touched, sum);
}

/** Adds what goes on from the walk to the next round, and returns that round's end. */
function step(walk: Walk, end: usize): usize {
  const key = walk.key, left = <i32> walk.squaresLeft - 1, gap = walk.gap;
  // A gap with no run after it comes behind the separator.
  if (left < 0) return addWalk(end, 0, 1, findChild(walk.node, SEPARATOR), gap, 0);
  const letter = <i32> (key >> SQUARE_BITS * left) & (1 << SQUARE_BITS) - 1;
  if (letter != 0) return addWalk(end, key, left, findChild(walk.node, letter), gap, walk.letter);
  for (let index = firstChild(walk.node); index != 0;) {
    const node = nodeAt(index);
    index = isLastSibling(node) ? 0 : index + 1;
    if (tileOfNode(node) != SEPARATOR) end = addWalk(end, key, left, node, gap, tileOfNode(node));
  }
  return end;
}

/** As `childOf` does, but sixteen siblings at a time, since no processor foresees their count. */
function findChild(parent: u32, tile: i32): u32 {
  if (firstChild(parent) == 0) return NO_NODE;
  const sought = i8x16.splat(<i8> tile);
  for (let at = wordGraph + (firstChild(parent) << 2);; at += 64) {
    const low = topHalves(v128.load(at, IN_SHARED), v128.load(at, IN_SHARED + 16));
    const high = topHalves(v128.load(at, IN_SHARED + 32), v128.load(at, IN_SHARED + 48));
    const tiles = i8x16.narrow_i16x8_u(
      i16x8.shr_u(low, TILE_SHIFT - 16),
      i16x8.shr_u(high, TILE_SHIFT - 16),
    );
    const toSign = clz(LAST_SIBLING);
    const lasts = i8x16.narrow_i16x8_s(i16x8.shl(low, toSign), i16x8.shl(high, toSign));
    const stops = i8x16.bitmask(v128.or(lasts, i8x16.eq(tiles, sought)));
    if (stops == 0) continue;
    const node = load<u32>(at + (ctz(stops) << 2), IN_SHARED);
    return select<u32>(node, NO_NODE, tileOfNode(node) == tile);
  }
}

function topHalves(a: v128, b: v128): v128 {
  return i16x8.narrow_i32x4_u(i32x4.shr_u(a, 16), i32x4.shr_u(b, 16));
}

/** Unless it leads nowhere, or has arrived. */
function addWalk(end: usize, key: u64, left: i32, node: u32, gap: i32, letter: i32): usize {
  const isAlive = node != NO_NODE;
  if (left == 0 && letter != 0) {
    changetype<Gap>(wanted + gap).hooks |= asHooks(<u32> accepts(node), <u32> isAlive) <<
      letter - 1;
    return end;
  }
  const walk = changetype<Walk>(end);
  walk.key = key;
  walk.node = node;
  walk.gap = <u16> gap;
  walk.letter = <u8> letter;
  walk.squaresLeft = <u8> left;
  return end + <usize> isAlive * WALK_BYTES;
}
