// The board as planes of bytes (see ../planes.ts), from the lanes' cross-checks.
// Invariant: every cell is written afresh, so nothing of the last board shows.
import { Lane, laneAt, squareOf } from "../../movegen/kernel/lane.as";
import {
  BLANKED,
  letterCount,
  letterOf,
  MAX_SIZE,
  pointsOf,
  size,
} from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import {
  BLANKS_PLANE,
  CROSS_SCORE_PLANES,
  CROSSED_PLANES,
  EMPTY_PLANE,
  LEAVE_HOOK_PLANES,
  LETTER_PLANES,
  LETTER_PREMIUM_PLANE,
  MOST_PLANES,
  MOVER,
  MOVER_HOOK_PLANES,
  OPPONENT,
  OPPONENT_HOOK_PLANES,
  POINTS_PLANE,
  WORD_PREMIUM_PLANE,
} from "../kernel_layout.ts";
import { CROSS_SCORE_STEP, FULL, POINTS_STEP, PREMIUM_STEP } from "../planes.ts";
import { followShownBoard } from "./lane_cache.as";
import { heldTiles, Outlook, outlookAt, setLetters } from "./outlook.as";
import { poolCounts } from "./pool.as";

export const planes = reserve(MOST_PLANES * MAX_SIZE * MAX_SIZE);

function put(plane: i32, square: i32, value: i32): void {
  store<u8>(planes + plane * size * size + square, min(value, FULL));
}

/** With `poolCounts` and both players' held tiles shown. */
export function drawShownBoard(
  poolSize: i32,
  theirs: i32,
  theirDraws: i32,
  own: i32,
  ownDraws: i32,
): void {
  setLetters(OPPONENT, heldTiles(OPPONENT), theirs, theirDraws);
  setLetters(MOVER, heldTiles(MOVER), own, ownDraws);
  followShownBoard();
  const bytes = (LETTER_PLANES + 3 * letterCount) * size * size;
  for (let at = 0; at < bytes; at += 32) {
    v128.store(planes + at, i8x16.splat(0));
    v128.store(planes + at, i8x16.splat(0), 16);
  }
  for (let row = 0; row < size; row++) drawSquares(laneAt(row));
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    for (let crossed = lane.crossed; crossed != 0; crossed &= crossed - 1) {
      drawCrossing(lane, ctz(crossed), poolSize);
    }
  }
}

function drawSquares(row: Lane): void {
  for (let column = 0; column < size; column++) {
    const square = squareOf(row, column);
    const tile = row.tile(column);
    if (tile == 0) {
      put(EMPTY_PLANE, square, FULL);
      put(LETTER_PREMIUM_PLANE, square, (row.letterMultiplier(column) - 1) * PREMIUM_STEP);
      put(WORD_PREMIUM_PLANE, square, (row.wordMultiplier(column) - 1) * PREMIUM_STEP);
    } else {
      put(LETTER_PLANES + letterOf(tile) - 1, square, FULL);
      put(POINTS_PLANE, square, pointsOf(tile) * POINTS_STEP);
      if (tile & BLANKED) put(BLANKS_PLANE, square, FULL);
    }
  }
}

function drawCrossing(lane: Lane, position: i32, poolSize: i32): void {
  const square = squareOf(lane, position);
  const down = <i32> lane.down;
  const letters = lane.crossCheck(position) & <u32> -1 >> 32 - letterCount;
  put(CROSSED_PLANES + down, square, FULL);
  put(CROSS_SCORE_PLANES + down, square, lane.crossScore(position) * CROSS_SCORE_STEP);
  if (letters == 0) return;
  let misfits = poolSize;
  for (let rest = letters; rest != 0; rest &= rest - 1) {
    put(LETTER_PLANES + (1 + down) * letterCount + ctz(rest), square, FULL);
    misfits -= load<i32>(poolCounts + (ctz(rest) << 2), 4);
  }
  if (outlookAt(MOVER).letters & letters) put(LEAVE_HOOK_PLANES + down, square, FULL);
  put(MOVER_HOOK_PLANES + down, square, holding(outlookAt(MOVER), letters, misfits, poolSize));
  put(
    OPPONENT_HOOK_PLANES + down,
    square,
    holding(outlookAt(OPPONENT), letters, misfits, poolSize),
  );
}

/** The chance of holding one of `letters`, if all but `misfits` tiles of the pool are such. */
function holding(outlook: Outlook, letters: u32, misfits: i32, poolSize: i32): i32 {
  if (outlook.letters & letters) return FULL;
  let missing: f64 = 1;
  let all: f64 = 1;
  for (let draw = 0; draw < min(outlook.draws, poolSize); draw++) {
    missing *= max(0, misfits - draw);
    all *= poolSize - draw;
  }
  return <i32> (<f64> FULL * (all - missing) / all + 0.5);
}
