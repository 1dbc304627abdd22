// The columns of a row that tell of the pool, the leave and the bag. ../columns.ts says what each
// means. They are worked out in 64 bits, and rounded each time that they are written.
import { BLANK, letterCount, pointsOf, RACK_SIZE, tileVowels } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { FEATURES } from "../columns.ts";
import {
  BAG_KNOTS,
  BINGO_CHANCE,
  DRAW_GAIN,
  EXACT_BAG,
  EXACT_BAGS,
  LEAVE_BALANCE,
  LEAVE_POINTS,
  LEAVE_TILES,
  LEAVE_VALUE,
  POOL_BLANKS,
  POOL_GAIN,
  POOL_IMBALANCE,
  POOL_POINTS,
  POOL_SPREAD,
  POOL_TILES,
  POOL_VOWELS,
  ROUGH_BAG,
  TILES_PLAYED,
} from "../kernel_layout.ts";
import {
  bingoChance,
  leaveValue,
  poolGain,
  poolSpread,
  readLeave,
  setSize,
  tileIn,
} from "./leave_context.as";
import { exactShareOf, poolCountOf, setCountOf } from "./pool.as";

const BAG_STEP = 15;

/** The columns that this kernel does not write stay 0. */
export const row = reserve(FEATURES * 4);

function put(column: i32, value: f64): void {
  store<f32>(row + (column << 2), <f32> value);
}

/** From one column up to another. */
export function clearColumns(from: i32, to: i32): void {
  const last = row + (to - 4 << 2);
  for (let at = row + (from << 2); at < last; at += 16) v128.store(at, f32x4.splat(0));
  v128.store(last, f32x4.splat(0));
}

function isVowel(tile: i32): bool {
  return load<u8>(tileVowels + tile) != 0;
}

export function describePool(): void {
  let vowels: f32 = 0, points: f32 = 0;
  for (let tile = 0; tile <= letterCount; tile++) {
    const surplus = exactShareOf(tile) - <f64> setCountOf(tile) / setSize;
    put(POOL_TILES + tile, 12 * surplus);
    vowels = <f32> (vowels + select<f64>(6 * surplus, 0, isVowel(tile)));
    points = <f32> (points + 2 * surplus * pointsOf(tile));
  }
  put(POOL_VOWELS, vowels);
  put(POOL_POINTS, points);
  put(POOL_IMBALANCE, <f64> vowels * vowels);
  put(POOL_BLANKS, <f64> poolCountOf(BLANK) / 2);
}

export function clearLeave(): void {
  clearColumns(LEAVE_BALANCE, POOL_TILES);
}

/** The leave has a byte for each tile, the lowest first. */
export function describeLeave(leave: u64, count: i32, draws: i32): void {
  readLeave(leave, count);
  clearLeave();
  let balance: f32 = 0, points = 0;
  for (let at = 0; at < count; at++) {
    const tile = tileIn(leave, at);
    put(LEAVE_TILES + tile, load<f32>(row + (LEAVE_TILES + tile << 2)) + 1);
    balance =
      <f32> (balance + select<f64>(0.5, select<f64>(0, -0.35, tile == BLANK), isVowel(tile)));
    points += pointsOf(tile);
  }
  put(LEAVE_BALANCE, balance);
  put(LEAVE_VALUE, leaveValue / 15);
  put(DRAW_GAIN, poolGain * draws / 8);
  put(POOL_GAIN, poolGain / 3);
  put(POOL_SPREAD, poolSpread / 8);
  put(BINGO_CHANCE, 3 * bingoChance);
  put(LEAVE_POINTS, <f64> points / 10);
}

export function describeBag(bagAfter: i32, tilesPlayed: i32): void {
  clearColumns(EXACT_BAG, TILES_PLAYED + RACK_SIZE + 1);
  put(TILES_PLAYED + tilesPlayed, 1);
  if (bagAfter < EXACT_BAGS) put(EXACT_BAG + bagAfter, 1);
  // Only the knots on either side are near enough to count.
  const steps = <f64> min(bagAfter, BAG_KNOTS * BAG_STEP) / BAG_STEP;
  const above = min(<i32> steps, BAG_KNOTS - 1);
  for (let knot = max(0, above - 1); knot <= above; knot++) {
    put(ROUGH_BAG + knot, 1 - abs(steps - knot - 1));
  }
}
