// A listed move, the order of moves, and a heap of them with the worst on top.
import {
  COLUMN_SHIFT,
  IN_SHARED,
  MOVE_BYTES,
  MOVE_EQUITY,
  MOVE_PLACE,
  MOVE_SCORE,
  MOVE_TILES,
  PLACE_MASK,
  ROW_SHIFT,
} from "../kernel_layout.ts";

@unmanaged
export class ListedMove {
  /** Equity in the high half and score in the low: higher is better. */
  @inline
  get sortKey(): i64 {
    return load<i64>(changetype<usize>(this), IN_SHARED + 4 * MOVE_SCORE);
  }

  @inline
  get score(): i32 {
    return <i32> this.sortKey;
  }

  @inline
  get equity(): i32 {
    return load<i32>(changetype<usize>(this), IN_SHARED + 4 * MOVE_EQUITY);
  }

  @inline
  get tiles(): u64 {
    return load<u64>(changetype<usize>(this), IN_SHARED + 4 * MOVE_TILES);
  }

  /** See `placeOf`. Between equal keys the lower place is better, then the lower tiles. */
  @inline
  get place(): u32 {
    return load<u32>(changetype<usize>(this), IN_SHARED + 4 * MOVE_PLACE);
  }

  /** The positions that the whole word covers in its lane, a bit each. */
  @inline
  positions(down: bool): u32 {
    const start = this.place >> (down ? ROW_SHIFT : COLUMN_SHIFT) & PLACE_MASK;
    return (1 << (this.place & PLACE_MASK)) - 1 << start;
  }
}

export function moveIn(list: usize, index: i32): ListedMove {
  return changetype<ListedMove>(list + index * MOVE_BYTES);
}

export function setMove(move: ListedMove, sortKey: i64, place: u32, tiles: u64): void {
  store<i64>(changetype<usize>(move), sortKey, IN_SHARED + 4 * MOVE_SCORE);
  store<u32>(changetype<usize>(move), place, IN_SHARED + 4 * MOVE_PLACE);
  store<u64>(changetype<usize>(move), tiles, IN_SHARED + 4 * MOVE_TILES);
}

export function copyMove(to: ListedMove, from: ListedMove): void {
  v128.store(changetype<usize>(to), v128.load(changetype<usize>(from), IN_SHARED), IN_SHARED);
  store<u32>(changetype<usize>(to), from.place, IN_SHARED + 4 * MOVE_PLACE);
}

export function isWorse(sortKey: i64, place: u32, tiles: u64, other: ListedMove): bool {
  if (sortKey != other.sortKey) return sortKey < other.sortKey;
  return place != other.place ? place > other.place : tiles > other.tiles;
}

export function makeHeap(list: usize, count: i32): void {
  for (let index = (count >> 1) - 1; index >= 0; index--) {
    const move = moveIn(list, index);
    sink(list, index, count, move.sortKey, move.place, move.tiles);
  }
}

/** Best first. */
export function heapSort(list: usize, count: i32, isHeap: bool): void {
  if (!isHeap) makeHeap(list, count);
  for (let end = count - 1; end > 0; end--) {
    const last = moveIn(list, end);
    const sortKey = last.sortKey;
    const place = last.place;
    const tiles = last.tiles;
    copyMove(last, moveIn(list, 0));
    sink(list, 0, end, sortKey, place, tiles);
  }
}

export function sink(
  list: usize,
  index: i32,
  end: i32,
  sortKey: i64,
  place: u32,
  tiles: u64,
): void {
  for (let child = 2 * index + 1; child < end; child = 2 * index + 1) {
    if (child + 1 < end) {
      const right = moveIn(list, child + 1);
      child += <i32> isWorse(right.sortKey, right.place, right.tiles, moveIn(list, child));
    }
    if (isWorse(sortKey, place, tiles, moveIn(list, child))) break;
    copyMove(moveIn(list, index), moveIn(list, child));
    index = child;
  }
  setMove(moveIn(list, index), sortKey, place, tiles);
}
