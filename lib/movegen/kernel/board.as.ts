// Incremental cross-checks. The host shows a whole board, and only what differs from the last one
// is worked out again. Invariant: after `followBoard`, every lane is as if built from nothing.
import { extensionsIn, hooksOf, wordsIn } from "./hooks.as";
import { Lane, laneAcross, laneAt, squareOf } from "./lane.as";
import {
  ANY_LETTER,
  letterBit,
  letterMultipliers,
  letterOf,
  MAX_SIZE,
  pointsOf,
  size,
  startSquare,
  symmetric,
  wordMultipliers,
} from "./rules.as";
import { reserve } from "./scratch.as";

/** The largest board, in whole pairs of vectors. */
export const BOARD_BYTES = MAX_SIZE * MAX_SIZE + 31 & ~31;

/** Where the host puts the board that it wants. */
export const shownSquares = reserve(BOARD_BYTES);
/** The board that the lanes describe. */
export const heldSquares = reserve(BOARD_BYTES);

export function startBoard(): void {
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    lane.index = <u8> index;
    lane.down = index >= size;
    lane.line = <u8> (index % size);
    for (let position = 0; position < size; position++) {
      const square = squareOf(lane, position);
      lane.setPremium(
        position,
        load<u8>(letterMultipliers + square),
        load<u8>(wordMultipliers + square),
      );
      lane.setCrossWord(position, false, ANY_LETTER, 0);
      lane.setExtensions(position, ANY_LETTER);
      lane.setAllowed(position, ANY_LETTER);
    }
  }
  markOpening(true);
}

export function isBoardEmpty(): bool {
  return laneAt(startSquare / size).opening != 0;
}

export function followBoard(): void {
  let changedLanes: u64 = 0;
  let anyTile = i8x16.splat(0);
  for (let base = 0; base < size * size; base += 16) {
    const shown = v128.load(shownSquares + base);
    let changes = i8x16.bitmask(i8x16.ne(shown, v128.load(heldSquares + base)));
    v128.store(heldSquares + base, shown);
    anyTile = v128.or(anyTile, shown);
    for (; changes != 0; changes &= changes - 1) {
      const square = base + ctz(changes);
      const row = square / size;
      const column = square - row * size;
      const tile = load<u8>(shownSquares + square);
      changeTile(laneAt(row), column, tile);
      changeTile(laneAt(size + column), row, tile);
      changedLanes |= <u64> 1 << row | <u64> 1 << size + column;
    }
  }
  for (; changedLanes != 0; changedLanes &= changedLanes - 1) {
    rehook(laneAt(<i32> ctz(changedLanes)));
  }
  if (v128.any_true(anyTile) == isBoardEmpty()) markOpening(!isBoardEmpty());
}

function markOpening(isEmpty: bool): void {
  const row = laneAt(startSquare / size);
  const column = laneAt(size + startSquare % size);
  row.opening = <u32> isEmpty << column.line;
  column.opening = <u32> (isEmpty && !symmetric) << row.line;
  row.spanCount = column.spanCount = -1;
}

export function changeTile(lane: Lane, position: i32, tile: i32): void {
  lane.setTile(position, tile);
  lane.unhooked |= 1 << position;
  if (tile == 0) return;
  lane.setCrossWord(position, false, ANY_LETTER, 0);
  lane.setAllowed(position, letterBit(letterOf(tile)));
}

/** The first position of the run of tiles just before `position`; `position` if there is none. */
export function runStart(occupied: u32, position: i32): i32 {
  return 32 - clz(~occupied & (1 << position) - 1);
}

export function runEnd(occupied: u32, position: i32): i32 {
  return position + ctz(~occupied >> position + 1);
}

/** A change matters to its own square and to the nearest empty square on each side. */
function rehook(lane: Lane): void {
  const occupied = lane.occupied;
  let squares = lane.unhooked;
  for (let changes = squares; changes != 0; changes &= changes - 1) {
    const position = ctz(changes);
    squares |= <u32> 1 << runStart(occupied, position) >> 1 | 2 << runEnd(occupied, position);
  }
  lane.unhooked = 0;
  for (squares &= ~occupied & (1 << size) - 1; squares != 0; squares &= squares - 1) {
    hookSquare(lane, ctz(squares));
  }
}

export function hookSquare(lane: Lane, position: i32): void {
  const first = runStart(lane.occupied, position);
  const last = runEnd(lane.occupied, position);
  const across = laneAcross(lane, position);
  if (first == last) {
    across.setCrossWord(lane.line, false, ANY_LETTER, 0);
    lane.setExtensions(position, ANY_LETTER);
  } else {
    const hooks = hooksOf(lane, first, position, last);
    let points = 0;
    for (let at = first; at <= last; at++) points += pointsOf(lane.tile(at));
    across.setCrossWord(lane.line, true, wordsIn(hooks), points);
    lane.setExtensions(position, extensionsIn(hooks));
  }
  allowLetters(lane, position);
  allowLetters(across, lane.line);
}

function allowLetters(lane: Lane, position: i32): void {
  const extensions = lane.tile(position + 1) != 0 ? lane.extensions(position) : ANY_LETTER;
  lane.setAllowed(position, lane.crossCheck(position) & extensions);
}
