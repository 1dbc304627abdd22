// The best moves so far, in a buffer of the host's. Once full it is a heap with the worst on top.
// Invariant: `threshold` is never above the equity of a move that would be kept.
import {
  COLUMN_SHIFT,
  DOWN_SHIFT,
  MOVE_BYTES,
  MOVE_PLACE,
  MOVE_SCORE,
  MOVE_TILES,
  PLACE_MASK,
  ROW_SHIFT,
  TILE_COUNT_SHIFT,
} from "../kernel_layout.ts";

@unmanaged
export class ListedMove {
  /** Equity in the high half and score in the low: higher is better. */
  @inline
  get sortKey(): i64 {
    return load<i64>(changetype<usize>(this), 4 * MOVE_SCORE);
  }

  @inline
  get score(): i32 {
    return <i32> this.sortKey;
  }

  @inline
  get tiles(): u64 {
    return load<u64>(changetype<usize>(this), 4 * MOVE_TILES);
  }

  /** See `placeOf`. Between equal keys the lower place is better, then the lower tiles. */
  @inline
  get place(): u32 {
    return load<u32>(changetype<usize>(this), 4 * MOVE_PLACE);
  }

  /** The positions that the whole word covers in its lane, a bit each. */
  @inline
  positions(down: bool): u32 {
    const start = this.place >> (down ? ROW_SHIFT : COLUMN_SHIFT) & PLACE_MASK;
    return (1 << (this.place & PLACE_MASK)) - 1 << start;
  }
}

const LOWEST_EQUITY = -(1 << 29);

let list: usize = 0;
let capacity = 0;
let count = 0;
let margin = 0;

export let threshold: i32 = LOWEST_EQUITY;

export function placeOf(row: i32, column: i32, down: bool, tileCount: i32, length: i32): u32 {
  return row << ROW_SHIFT | column << COLUMN_SHIFT | <i32> down << DOWN_SHIFT |
    tileCount << TILE_COUNT_SHIFT | length;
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
  const sortKey = <i64> equity << 32 | <i64> score;
  if (margin == 0 && equity > threshold) count = 0;
  threshold = max(threshold, equity - margin);
  if (count < capacity) {
    setMove(moveAt(count++), sortKey, place, tiles);
    if (count < capacity) return;
    makeHeap();
  } else if (!isWorse(sortKey, place, tiles, moveAt(0))) {
    sink(0, count, sortKey, place, tiles);
  }
  threshold = max(threshold, <i32> (moveAt(0).sortKey >> 32));
}

/** Sorts the list, best first, and returns its length. */
export function finishList(): i32 {
  if (count < capacity) makeHeap();
  for (let end = count - 1; end > 0; end--) {
    const last = moveAt(end);
    const sortKey = last.sortKey;
    const place = last.place;
    const tiles = last.tiles;
    copyMove(last, moveAt(0));
    sink(0, end, sortKey, place, tiles);
  }
  return count;
}

export function listLength(): i32 {
  return count;
}

export function moveAt(index: i32): ListedMove {
  return changetype<ListedMove>(list + index * MOVE_BYTES);
}

function setMove(move: ListedMove, sortKey: i64, place: u32, tiles: u64): void {
  store<i64>(changetype<usize>(move), sortKey, 4 * MOVE_SCORE);
  store<u32>(changetype<usize>(move), place, 4 * MOVE_PLACE);
  store<u64>(changetype<usize>(move), tiles, 4 * MOVE_TILES);
}

function copyMove(to: ListedMove, from: ListedMove): void {
  setMove(to, from.sortKey, from.place, from.tiles);
}

function isWorse(sortKey: i64, place: u32, tiles: u64, other: ListedMove): bool {
  if (sortKey != other.sortKey) return sortKey < other.sortKey;
  return place != other.place ? place > other.place : tiles > other.tiles;
}

function makeHeap(): void {
  for (let index = (count >> 1) - 1; index >= 0; index--) {
    const move = moveAt(index);
    sink(index, count, move.sortKey, move.place, move.tiles);
  }
}

function sink(index: i32, end: i32, sortKey: i64, place: u32, tiles: u64): void {
  for (let child = 2 * index + 1; child < end; child = 2 * index + 1) {
    if (child + 1 < end) {
      const right = moveAt(child + 1);
      child += <i32> isWorse(right.sortKey, right.place, right.tiles, moveAt(child));
    }
    if (isWorse(sortKey, place, tiles, moveAt(child))) break;
    copyMove(moveAt(index), moveAt(child));
    index = child;
  }
  setMove(moveAt(index), sortKey, place, tiles);
}
