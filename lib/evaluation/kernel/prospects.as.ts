// What a board offers each player next, from its spans and cross-checks. A network cannot learn a
// lexicon, so it is told how many lanes are likely to yield how many points.
// Each feature (see ../columns.ts) is a sum over lanes of the best chance in that lane. A lane's
// chances are kept until it changes, or the pool does, or that player's outlook.
import { MAX_SIZE } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { BOARD_FEATURES, FLOATERS, MOVER, OPPONENT, PLAYER_FEATURES } from "../kernel_layout.ts";
import { startByteTables } from "./byte_tables.as";
import { Digest, FLOATER_CELLS, LONG_CELLS, SHORT_CELLS } from "./digest.as";
import { digestAt, digestLanes, movedLanes, openLanes, startLaneCache } from "./lane_cache.as";
import { fillRows } from "./lane_rows.as";
import { findMisses, startHookTable } from "./narrow_squares.as";
import { outlookAt } from "./outlook.as";

const boardSums = reserve(BOARD_FEATURES * 4);
const list = reserve(2 * MAX_SIZE * 4);

// The lanes whose pinned digest has these, a bit each.
let withMisses: u64 = 0, withOpponentRow: u64 = 0, withMoverRow: u64 = 0;

export function startProspects(): void {
  startByteTables();
  startHookTable();
  startLaneCache();
}

/** And so both outlooks. */
export function forgetPool(): void {
  withMisses = withOpponentRow = withMoverRow = 0;
}

export function forgetMover(): void {
  withMoverRow = 0;
}

/** Writes the features of the board that the lanes have followed. */
export function readLanes(into: usize): void {
  const kept = ~digestLanes(), open = openLanes(), moved = movedLanes();
  withMisses &= kept;
  withOpponentRow &= kept;
  withMoverRow &= kept;
  findMisses(list, listDigests(open & (moved | ~withMisses)));
  fillRows(list, listDigests(open & (moved | ~withOpponentRow)), outlookAt(OPPONENT), true);
  fillRows(list, listDigests(open & (moved | ~withMoverRow)), outlookAt(MOVER), false);
  withMisses |= ~moved;
  withOpponentRow |= ~moved;
  withMoverRow |= ~moved;

  const end = listDigests(open);
  sumRows(end, true, boardSums);
  sumRows(end, false, boardSums + PLAYER_FEATURES * 4);
  sumFloaters(end, boardSums + FLOATERS * 4);
  for (let at = 0; at < BOARD_FEATURES * 4; at += 8) {
    const sums = f64x2.promote_low_f32x4(v128.load_zero<u64>(boardSums + at));
    const features = f64x2.sub(f64x2.sqrt(f64x2.add(sums, f64x2.splat(0.25))), f64x2.splat(0.5));
    v128.store_lane<u64>(into + at, f32x4.demote_f64x2_zero(features), 0);
  }
}

function listDigests(lanes: u64): usize {
  let end = list;
  for (; lanes != 0; lanes &= lanes - 1, end += 4) store<Digest>(end, digestAt(<i32> ctz(lanes)));
  return end;
}

/** Lanes are added in their order, as a model's inputs must not change by a bit. */
function sumRows(end: usize, isOpponent: bool, into: usize): void {
  const offset = changetype<Digest>(0).row(isOpponent);
  let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a, i = a, j = a, k = a;
  for (let entry = list; entry < end; entry += 4) {
    const row = load<usize>(entry) + offset;
    a = f32x4.add(a, v128.load(row, SHORT_CELLS * 4));
    b = f32x4.add(b, v128.load(row, SHORT_CELLS * 4 + 16));
    c = f32x4.add(c, v128.load(row, SHORT_CELLS * 4 + 32));
    d = f32x4.add(d, v128.load(row, LONG_CELLS * 4));
    e = f32x4.add(e, v128.load(row, LONG_CELLS * 4 + 16));
    f = f32x4.add(f, v128.load(row, LONG_CELLS * 4 + 32));
    g = f32x4.add(g, v128.load(row, LONG_CELLS * 4 + 48));
    h = f32x4.add(h, v128.load(row, LONG_CELLS * 4 + 64));
    i = f32x4.add(i, v128.load(row, LONG_CELLS * 4 + 80));
    j = f32x4.add(j, v128.load(row, LONG_CELLS * 4 + 96));
    k = f32x4.add(k, v128.load(row, LONG_CELLS * 4 + 112));
  }
  storeFour(into, a, b, c, d);
  storeFour(into + 64, e, f, g, h);
  v128.store(into, i, 128);
  v128.store(into, j, 144);
  v128.store(into, k, 160);
}

function sumFloaters(end: usize, into: usize): void {
  const offset = changetype<Digest>(0).row(true) + FLOATER_CELLS * 4;
  let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  for (let entry = list; entry < end; entry += 4) {
    const cells = load<usize>(entry) + offset;
    a = f32x4.add(a, v128.load(cells));
    b = f32x4.add(b, v128.load(cells, 16));
    c = f32x4.add(c, v128.load(cells, 32));
    d = f32x4.add(d, v128.load(cells, 48));
    e = f32x4.add(e, v128.load(cells, 64));
    f = f32x4.add(f, v128.load(cells, 80));
    g = f32x4.add(g, v128.load(cells, 96));
    h = f32x4.add(h, v128.load(cells, 112));
  }
  storeFour(into, a, b, c, d);
  storeFour(into + 64, e, f, g, h);
}

function storeFour(into: usize, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(into, a);
  v128.store(into, b, 16);
  v128.store(into, c, 32);
  v128.store(into, d, 48);
}
