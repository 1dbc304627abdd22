// The best moves so far, in a buffer of the host's. Once full it is a heap with the worst on top.
// Invariant: `threshold` is never above the equity of a move that would be kept.
import { COLUMN_SHIFT, DOWN_SHIFT, ROW_SHIFT, TILE_COUNT_SHIFT } from "../kernel_layout.ts";
import { levelOf } from "./levels.as";
import { heapSort, isWorse, ListedMove, makeHeap, moveIn, setMove, sink } from "./move_heap.as";
import { sortMoves } from "./move_order.as";

export { ListedMove };

/** A shorter list is sorted as quickly by its heap. */
const FEWEST_COUNTED = 32;
const LOWEST_EQUITY = -(1 << 29);

let list: usize = 0;
let capacity = 0;
let count = 0;
let margin = 0;

export let threshold: i32 = LOWEST_EQUITY;
export let thresholdLevel = 0;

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
  setThreshold(LOWEST_EQUITY);
}

function setThreshold(equity: i32): void {
  threshold = equity;
  thresholdLevel = levelOf(equity);
}

/** The caller has seen that `equity` reaches the threshold. */
export function offerMove(equity: i32, score: i32, place: u32, tiles: u64): void {
  const sortKey = <i64> equity << 32 | <i64> score;
  if (margin == 0 && equity > threshold) count = 0;
  if (equity - margin > threshold) setThreshold(equity - margin);
  if (count < capacity) {
    setMove(moveAt(count++), sortKey, place, tiles);
    if (count < capacity) return;
    makeHeap(list, count);
  } else if (!isWorse(sortKey, place, tiles, moveAt(0))) {
    sink(list, 0, count, sortKey, place, tiles);
  }
  setThreshold(max(threshold, moveAt(0).equity));
}

/** Sorts the list, best first, and returns its length. */
export function finishList(): i32 {
  if (count >= FEWEST_COUNTED && 2 * count <= capacity) sortMoves(list, count);
  else heapSort(list, count, count == capacity);
  return count;
}

export function listLength(): i32 {
  return count;
}

export function moveAt(index: i32): ListedMove {
  return moveIn(list, index);
}
