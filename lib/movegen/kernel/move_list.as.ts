// The best moves so far, in a buffer of the host's. Once full it is a heap with the worst on top.
// Invariant: `threshold` is never above the equity of a move that would be kept.

@unmanaged
export class ListedMove {
  /** Equity in the high half and score in the low: higher is better. */
  merit: i64;
  /** The tiles placed or exchanged, a byte each, the last in the lowest. */
  tiles: u64;
  /** See `placeOf`. Between equal merits the lower place is better, then the lower tiles. */
  place: u32;
}

export const MOVE_BYTES = 24;
const LOWEST_EQUITY = -(1 << 29);
export const ANY_MARGIN = 1 << 30;
export const EXCHANGE_PLACE: u32 = 1 << 24;

let list: usize = 0;
let capacity = 0;
let count = 0;
let margin = 0;

export let threshold: i32 = LOWEST_EQUITY;

export function placeOf(row: i32, column: i32, down: bool, tileCount: i32, length: i32): u32 {
  return row << 19 | column << 14 | <i32> down << 13 | tileCount << 8 | length;
}

/** Moves more than `mostBehind` below the best are not sought, though some may get in. */
export function startList(buffer: usize, mostMoves: i32, mostBehind: i32): void {
  list = buffer;
  capacity = mostMoves;
  margin = mostBehind;
  count = 0;
  threshold = LOWEST_EQUITY;
}

/** The caller has seen that `equity` reaches the threshold. */
export function offerMove(equity: i32, score: i32, place: u32, tiles: u64): void {
  const merit = <i64> equity << 32 | <i64> score;
  if (margin == 0 && equity > threshold) count = 0;
  threshold = max(threshold, equity - margin);
  if (count < capacity) {
    setMove(moveAt(count++), merit, place, tiles);
    if (count < capacity) return;
    makeHeap();
  } else if (!isWorse(merit, place, tiles, moveAt(0))) {
    sink(0, count, merit, place, tiles);
  }
  threshold = max(threshold, <i32> (moveAt(0).merit >> 32));
}

/** Sorts the list, best first, and returns its length. */
export function finishList(): i32 {
  if (count < capacity) makeHeap();
  for (let end = count - 1; end > 0; end--) {
    const last = moveAt(end);
    const merit = last.merit;
    const place = last.place;
    const tiles = last.tiles;
    copyMove(last, moveAt(0));
    sink(0, end, merit, place, tiles);
  }
  return count;
}

export function listLength(): i32 {
  return count;
}

export function moveAt(index: i32): ListedMove {
  return changetype<ListedMove>(list + index * MOVE_BYTES);
}

function setMove(move: ListedMove, merit: i64, place: u32, tiles: u64): void {
  move.merit = merit;
  move.place = place;
  move.tiles = tiles;
}

function copyMove(to: ListedMove, from: ListedMove): void {
  setMove(to, from.merit, from.place, from.tiles);
}

function isWorse(merit: i64, place: u32, tiles: u64, other: ListedMove): bool {
  if (merit != other.merit) return merit < other.merit;
  return place != other.place ? place > other.place : tiles > other.tiles;
}

function makeHeap(): void {
  for (let index = (count >> 1) - 1; index >= 0; index--) {
    const move = moveAt(index);
    sink(index, count, move.merit, move.place, move.tiles);
  }
}

function sink(index: i32, end: i32, merit: i64, place: u32, tiles: u64): void {
  for (let child = 2 * index + 1; child < end; child = 2 * index + 1) {
    if (child + 1 < end) {
      const right = moveAt(child + 1);
      child += <i32> isWorse(right.merit, right.place, right.tiles, moveAt(child));
    }
    if (isWorse(merit, place, tiles, moveAt(child))) break;
    copyMove(moveAt(index), moveAt(child));
    index = child;
  }
  setMove(moveAt(index), merit, place, tiles);
}
