// What a board offers each player next, from its spans and cross-checks. A network cannot learn a
// lexicon, so it is told how many lanes are likely to yield how many points.
// Each feature (see ../columns.ts) is a sum over lanes of the best chance in that lane. A lane's
// chances are kept until it changes, or the pool does, or that player's outlook.
import { MAX_SIZE, size } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import {
  BOARD_FEATURES,
  FLOATERS,
  LONG_PLAYS,
  MOVER,
  OPPONENT,
  PLAYER_FEATURES,
} from "../kernel_layout.ts";
import { startByteTables } from "./byte_tables.as";
import { Digest, FLOATER_CELLS, FLOATER_COUNT, LONG_CELLS, SHORT_CELLS } from "./digest.as";
import { digestAt, digestShownBoard, startLaneCache } from "./lane_cache.as";
import { fillRows } from "./lane_rows.as";
import { findShares, startHookTable } from "./narrow_squares.as";
import { outlookAt } from "./outlook.as";

export const boardSums = reserve(BOARD_FEATURES * 4);
export const boardFeatures = reserve(BOARD_FEATURES * 4);

// Lists of digests: those that have spans, and of them those that lack something.
const LIST_BYTES = (2 * MAX_SIZE + 1) * 4;
const open = reserve(LIST_BYTES);
const lackingShares = reserve(LIST_BYTES);
const lackingOpponent = reserve(LIST_BYTES);
const lackingMover = reserve(LIST_BYTES);

export function startProspects(): void {
  startByteTables();
  startHookTable();
  startLaneCache();
}

/** A stamp is not 0, and changes whenever its thing does. An outlook's changes with the pool too. */
export function readShownBoard(poolStamp: f64, opponentStamp: f64, moverStamp: f64): void {
  digestShownBoard();
  let end = open, sharesEnd = lackingShares, opponentEnd = lackingOpponent, moverEnd = lackingMover;
  for (let index = 0; index < 2 * size; index++) {
    const digest = digestAt(index);
    const isOpen = digest.blockCount != 0;
    end = listIf(isOpen, end, digest);
    sharesEnd = listIf(isOpen & digest.poolStamp != poolStamp, sharesEnd, digest);
    opponentEnd = listIf(isOpen & digest.opponentStamp != opponentStamp, opponentEnd, digest);
    moverEnd = listIf(isOpen & digest.moverStamp != moverStamp, moverEnd, digest);
    digest.poolStamp = poolStamp;
    digest.opponentStamp = opponentStamp;
    digest.moverStamp = moverStamp;
  }
  findShares(lackingShares, sharesEnd);
  fillRows(lackingOpponent, opponentEnd, outlookAt(OPPONENT), true);
  fillRows(lackingMover, moverEnd, outlookAt(MOVER), false);
  sumRows(end, true, boardSums);
  sumRows(end, false, boardSums + PLAYER_FEATURES * 4);
  for (let at = 0; at < FLOATER_COUNT; at += 16) {
    sumSixteen(end, true, FLOATER_CELLS + at, boardSums + (FLOATERS + at) * 4);
  }
  for (let at = 0; at < BOARD_FEATURES * 4; at += 8) {
    const sums = f64x2.promote_low_f32x4(v128.load_zero<u64>(boardSums + at));
    const features = f64x2.sub(f64x2.sqrt(f64x2.add(sums, f64x2.splat(0.25))), f64x2.splat(0.5));
    v128.store_lane<u64>(boardFeatures + at, f32x4.demote_f64x2_zero(features), 0);
  }
}

function listIf(isListed: i32, end: usize, digest: Digest): usize {
  store<Digest>(end, digest);
  return end + (isListed << 2);
}

function sumRows(end: usize, isOpponent: bool, into: usize): void {
  // The first runs over into spare cells, and the next writes over those.
  sumSixteen(end, isOpponent, SHORT_CELLS, into);
  sumSixteen(end, isOpponent, LONG_CELLS, into + LONG_PLAYS * 4);
  sumSixteen(end, isOpponent, LONG_CELLS + 16, into + (LONG_PLAYS + 16) * 4);
}

/** Lanes are added in their order, as a model's inputs must not change by a bit. */
function sumSixteen(end: usize, isOpponent: bool, cell: i32, into: usize): void {
  const offset = changetype<Digest>(0).row(isOpponent) + (cell << 2);
  let a = f32x4.splat(0), b = a, c = a, d = a;
  for (let entry = open; entry < end; entry += 4) {
    const cells = load<usize>(entry) + offset;
    a = f32x4.add(a, v128.load(cells));
    b = f32x4.add(b, v128.load(cells, 16));
    c = f32x4.add(c, v128.load(cells, 32));
    d = f32x4.add(d, v128.load(cells, 48));
  }
  v128.store(into, a);
  v128.store(into, b, 16);
  v128.store(into, c, 32);
  v128.store(into, d, 48);
}
