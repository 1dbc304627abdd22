// Sorts a long list of moves. One counting pass over the equities leaves each move within a few
// places of its own, which is several times quicker than comparing from the start.
import { MOVE_BYTES } from "../kernel_layout.ts";
import { copyMove, isWorse, ListedMove } from "./move_heap.as";
import { reserve } from "./scratch.as";

const MOST_BUCKETS = 1 << 13;
/** Moves that differ only in their blanks can fill one bucket with thousands. */
const MOST_INSERTED = 48;

const bucketEnds = reserve(MOST_BUCKETS * 4);

/** Best first. There must be room for as many moves again after them. */
export function sortMoves(list: usize, count: i32): void {
  const spare = list + count * MOVE_BYTES;
  let highest = i32.MIN_VALUE;
  let lowest = i32.MAX_VALUE;
  for (let at = list; at < spare; at += MOVE_BYTES) {
    highest = max(highest, changetype<ListedMove>(at).equity);
    lowest = min(lowest, changetype<ListedMove>(at).equity);
  }
  const shift = max(0, clz(min(2 * count, MOST_BUCKETS - 1)) - clz(highest - lowest));
  const lastBucket = bucketEnds + (highest - lowest >> shift << 2);
  for (let cell = bucketEnds; cell <= lastBucket; cell += 16) v128.store(cell, i32x4.splat(0));
  for (let at = list; at < spare; at += MOVE_BYTES) {
    const cell = bucketEnds + (highest - changetype<ListedMove>(at).equity >> shift << 2);
    store<u32>(cell, load<u32>(cell) + MOVE_BYTES);
  }
  let start = spare;
  let fullest: usize = 0;
  for (let cell = bucketEnds; cell <= lastBucket; cell += 4) {
    const bytes = load<usize>(cell);
    store<usize>(cell, start);
    start += bytes;
    fullest = max(fullest, bytes);
  }
  for (let at = list; at < spare; at += MOVE_BYTES) {
    const cell = bucketEnds + (highest - changetype<ListedMove>(at).equity >> shift << 2);
    const to = load<usize>(cell);
    store<usize>(cell, to + MOVE_BYTES);
    copyMove(changetype<ListedMove>(to), changetype<ListedMove>(at));
  }
  if (<i32> fullest > MOST_INSERTED * MOVE_BYTES) sortFullBuckets(spare, lastBucket, list);
  insertAll(list, spare);
}

function sortFullBuckets(start: usize, lastBucket: usize, list: usize): void {
  for (let cell = bucketEnds; cell <= lastBucket; cell += 4) {
    const count = <i32> (load<usize>(cell) - start) / MOVE_BYTES;
    if (count > MOST_INSERTED) mergeSort(start, count * MOVE_BYTES, list);
    start = load<usize>(cell);
  }
}

/** `room` is as many bytes, to work in. */
function mergeSort(moves: usize, bytes: usize, room: usize): void {
  let from = moves, to = room;
  for (let run: usize = MOVE_BYTES; run < bytes; run <<= 1) {
    for (let first: usize = 0; first < bytes; first += 2 * run) {
      const middle = from + min(first + run, bytes);
      merge(from + first, middle, from + min(first + 2 * run, bytes), to + first);
    }
    to = from;
    from = moves + room - from;
  }
  if (from != moves) copyMoves(moves, room, room + bytes);
}

/** Masks choose the side to take from, since no processor could foresee which it is. */
function merge(left: usize, middle: usize, end: usize, to: usize): void {
  let right = middle;
  for (; <i32> (left < middle) & <i32> (right < end); to += MOVE_BYTES) {
    const move = changetype<ListedMove>(left);
    const takesRight = <i32> isWorse(
      move.sortKey,
      move.place,
      move.tiles,
      changetype<ListedMove>(right),
    );
    copyMove(changetype<ListedMove>(to), changetype<ListedMove>(select(right, left, takesRight)));
    right += MOVE_BYTES & -takesRight;
    left += MOVE_BYTES & takesRight - 1;
  }
  copyMoves(to, select(left, right, left < middle), select(middle, end, left < middle));
}

function copyMoves(to: usize, from: usize, end: usize): void {
  for (; from < end; from += MOVE_BYTES, to += MOVE_BYTES) {
    copyMove(changetype<ListedMove>(to), changetype<ListedMove>(from));
  }
}

/** Brings the moves back from `spare`, each to its place among those before it. */
function insertAll(list: usize, spare: usize): void {
  for (let end = list; end < spare; end += MOVE_BYTES) {
    const move = changetype<ListedMove>(end - list + spare);
    const sortKey = move.sortKey;
    const place = move.place;
    const tiles = move.tiles;
    let at = end;
    for (; at > list; at -= MOVE_BYTES) {
      const above = changetype<ListedMove>(at - MOVE_BYTES);
      if (isWorse(sortKey, place, tiles, above)) break;
      copyMove(changetype<ListedMove>(at), above);
    }
    copyMove(changetype<ListedMove>(at), move);
  }
}
