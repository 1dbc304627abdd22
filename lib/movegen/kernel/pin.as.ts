// A pinned board is one that rollouts keep coming back to. Its lanes and spans are kept whole, and
// copied back in place of undoing tiles. Invariant: a copy of the lanes always goes with a copy of
// the squares, so `followBoard` is right from either.
import { BOARD_BYTES, heldSquares, shownSquares } from "./board.as";
import { copyVectors } from "./bytes.as";
import { copyGrid, GRID_BYTES, updateGrid } from "./grid.as";
import { copyLane, Lane, LANE_BYTES, laneAt, lanes } from "./lane.as";
import { MAX_SIZE, size } from "./rules.as";
import { reserve } from "./scratch.as";
import { LANE_SPAN_BYTES, SPAN_BYTES, updateSpans } from "./spans.as";

const pinnedSquares = reserve(BOARD_BYTES);
const pinnedLanes = reserve(2 * MAX_SIZE * LANE_BYTES);
const pinnedSpans = reserve(2 * MAX_SIZE * LANE_SPAN_BYTES);

let isPinned = false;

export function pinHeldBoard(): void {
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    const spans = pinnedSpans + index * LANE_SPAN_BYTES;
    updateSpans(lane);
    memory.copy(spans, lane.spans, lane.spanCount * SPAN_BYTES);
    lane.spans = spans;
  }
  pinLanes();
}

const pinnedGrids = reserve(2 * MAX_SIZE * GRID_BYTES);

export function pinHeldGrids(): void {
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    updateGrid(lane);
    copyGrid(lane, pinnedGrids + index * GRID_BYTES);
  }
  pinLanes();
}

function pinLanes(): void {
  copyVectors(pinnedLanes, lanes, 2 * size * LANE_BYTES);
  copyVectors(pinnedSquares, heldSquares, BOARD_BYTES);
  isPinned = true;
}

export function pinnedLane(index: i32): Lane {
  return changetype<Lane>(pinnedLanes + index * LANE_BYTES);
}

/** A lane that has changed either waits to be listed, or has its spans elsewhere. */
export function isAsKept(lane: Lane, kept: Lane): bool {
  return lane.spanCount >= 0 && lane.spans == kept.spans;
}

export function restoreLane(lane: Lane, kept: Lane): void {
  if (!isAsKept(lane, kept)) copyLane(lane, kept);
}

export function returnToPinIfNearer(): void {
  if (!isPinned || isPartOfShown(heldSquares) || !isPartOfShown(pinnedSquares)) return;
  for (let index = 0; index < 2 * size; index++) restoreLane(laneAt(index), pinnedLane(index));
  copyVectors(heldSquares, pinnedSquares, BOARD_BYTES);
}

function isPartOfShown(squares: usize): bool {
  let extra = i8x16.splat(0);
  for (let offset = 0; offset < BOARD_BYTES; offset += 16) {
    const tiles = v128.load(squares + offset);
    extra = v128.or(extra, v128.and(tiles, i8x16.ne(tiles, v128.load(shownSquares + offset))));
  }
  return !v128.any_true(extra);
}
