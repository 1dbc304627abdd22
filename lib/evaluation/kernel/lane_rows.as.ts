// One player's row for a lane: the best chance there of each kind of play.
import { pickOfSixteen } from "../../movegen/kernel/bytes.as";
import { HOOK_BUCKETS } from "../kernel_layout.ts";
import {
  Block,
  BLOCK_BYTES,
  BLOCK_SPANS,
  BUCKET_WIDTH,
  Digest,
  FLOATER_CELLS,
  FLOATER_COUNT,
  HOOK_CELLS,
  LONG_CELLS,
  NARROW_CELLS,
  SHORT_CELLS,
} from "./digest.as";
import { chancesWithBlank, findHoldingChances, Outlook } from "./outlook.as";

const LEAST_CHANCE: f32 = 0.02;

/** Multiplying by this and shifting by that divides any score of a row by `BUCKET_WIDTH`. */
const DIVIDING_SHIFT = 23, DIVIDING_FACTOR = (1 << DIVIDING_SHIFT) / BUCKET_WIDTH + 1;

/** For each digest of a list. Each step takes long to settle, so all take it before the next. */
export function fillRows(list: usize, end: usize, outlook: Outlook, isOpponent: bool): void {
  const held = i32x4.splat(outlook.letters), draws = outlook.draws, points = outlook.points;
  const hasBlank = outlook.hasBlank;
  for (let entry = list; entry < end; entry += 4) {
    startRow(load<Digest>(entry), held, draws, isOpponent);
  }
  for (let entry = list; entry < end; entry += 4) {
    findReaches(load<Digest>(entry), hasBlank, isOpponent);
  }
  for (let entry = list; entry < end; entry += 4) {
    const digest = load<Digest>(entry);
    if (digest.narrowCount < 8) readBlocks<u8>(digest, points, isOpponent);
    else readBlocks<u32>(digest, points, isOpponent);
  }
}

function startRow(digest: Digest, held: v128, draws: i32, isOpponent: bool): void {
  const row = digest.row(isOpponent);
  let at = 0;
  do {
    findHoldingChances(
      held,
      draws,
      digest.letterSets + at,
      digest.misses + at,
      row + HOOK_CELLS * 4 + at,
    );
    at += 64;
  } while (at < HOOK_BUCKETS + digest.narrowCount << 2);
  clearTwelve(row + SHORT_CELLS * 4);
  clearTwelve(row + LONG_CELLS * 4);
  clearTwelve(row + LONG_CELLS * 4 + 48);
  if (!isOpponent) return;
  for (let at = 0; at < FLOATER_COUNT * 4; at += 32) {
    v128.store(row + at, f32x4.splat(0), FLOATER_CELLS * 4);
    v128.store(row + at, f32x4.splat(0), FLOATER_CELLS * 4 + 16);
  }
}

function clearTwelve(cells: usize): void {
  v128.store(cells, f32x4.splat(0));
  v128.store(cells, f32x4.splat(0), 16);
  v128.store(cells, f32x4.splat(0), 32);
}

/**
 * Turns the chance of filling each narrow square into that of filling all before it. Each eight have
 * a vector of their lower halves and one of their upper, for swizzles.
 */
function findReaches(digest: Digest, hasBlank: bool, isOpponent: bool): void {
  let at = digest.row(isOpponent) + NARROW_CELLS * 4;
  const last = at + (digest.narrowCount << 2);
  let reach = f32x4.splat(1);
  do {
    const first = fillingChances(v128.load(at), hasBlank);
    const second = fillingChances(v128.load(at, 16), hasBlank);
    const low = runningProducts(reach, first);
    const high = runningProducts(lastOf(f32x4.mul(low, first)), second);
    reach = lastOf(f32x4.mul(high, second));
    const half = i32x4.splat(0xffff);
    v128.store(at, i16x8.narrow_i32x4_u(v128.and(low, half), v128.and(high, half)));
    v128.store(at, i16x8.narrow_i32x4_u(i32x4.shr_u(low, 16), i32x4.shr_u(high, 16)), 16);
    at += 32;
  } while (at <= last);
}

function fillingChances(holding: v128, hasBlank: bool): v128 {
  return f32x4.pmax(hasBlank ? chancesWithBlank(holding) : holding, f32x4.splat(LEAST_CHANCE));
}

/** `start` times none, one, two and three of the factors, each taken in turn. */
function runningProducts(start: v128, factors: v128): v128 {
  const ones = f32x4.splat(1);
  start = f32x4.mul(start, v128.shuffle<f32>(ones, factors, 1, 2, 3, 4));
  start = f32x4.mul(start, v128.shuffle<f32>(ones, factors, 2, 3, 4, 5));
  return f32x4.mul(start, v128.shuffle<f32>(ones, factors, 3, 4, 5, 6));
}

function lastOf(four: v128): v128 {
  return v128.shuffle<f32>(four, four, 3, 3, 3, 3);
}

/** One half of each of eight reaches. `Narrow` has a bit for each that the lane has. */
function halvesAt<Narrow>(first: v128, at: usize, last: usize, indexes: v128): v128 {
  if (sizeof<Narrow>() == 1) return pickOfSixteen(first, indexes);
  let halves = i8x16.swizzle(first, indexes);
  for (at += 32; at <= last; at += 32) {
    indexes = i8x16.sub(indexes, i8x16.splat(16));
    halves = v128.or(halves, i8x16.swizzle(v128.load(at), indexes));
  }
  return halves;
}

function readBlocks<Narrow>(digest: Digest, points: v128, isOpponent: bool): void {
  const row = digest.row(isOpponent), reaches = row + NARROW_CELLS * 4;
  const last = reaches + (digest.narrowCount << 2);
  const lows = v128.load(reaches), highs = v128.load(reaches, 16);
  let left = digest.spanCount, floaters = isOpponent ? digest.bingoCount : 0;
  for (let address = digest.blocks; left > 0; address += BLOCK_BYTES) {
    const block = changetype<Block>(address);
    const before = block.before, after = block.after;
    const beforeLow = halvesAt<Narrow>(lows, reaches, last, before);
    const beforeHigh = halvesAt<Narrow>(highs, reaches + 16, last + 16, before);
    const afterLow = halvesAt<Narrow>(lows, reaches, last, after);
    const afterHigh = halvesAt<Narrow>(highs, reaches + 16, last + 16, after);
    const chances = f32x4.div(
      f32x4.mul(block.eases, firstFour(afterLow, afterHigh)),
      firstFour(beforeLow, beforeHigh),
    );
    const laterChances = f32x4.div(
      f32x4.mul(block.laterEases, lastFour(afterLow, afterHigh)),
      lastFour(beforeLow, beforeHigh),
    );
    const tileScores = i16x8.narrow_i32x4_u(
      scoresOf(block.firstPairs, block.secondPairs, block.thirdPairs, points),
      scoresOf(block.laterFirstPairs, block.laterSecondPairs, block.laterThirdPairs, points),
    );
    const scores = i16x8.min_u(i16x8.add_sat_u(tileScores, block.base), block.cap);
    const zero = i16x8.splat(0);
    raiseFour(row, cellsOf(firstFour(scores, zero)), chances);
    if (floaters > 0) raiseFour(row, firstFour(block.floaters, zero), chances);
    if (left <= 4) return;
    raiseFour(row, cellsOf(lastFour(scores, zero)), laterChances);
    if (floaters > 4) raiseFour(row, lastFour(block.floaters, zero), laterChances);
    left -= BLOCK_SPANS;
    floaters -= BLOCK_SPANS;
  }
}

/** The 32-bit numbers that have these halves. */
function firstFour(lows: v128, highs: v128): v128 {
  return v128.shuffle<u16>(lows, highs, 0, 8, 1, 9, 2, 10, 3, 11);
}

function lastFour(lows: v128, highs: v128): v128 {
  return v128.shuffle<u16>(lows, highs, 4, 12, 5, 13, 6, 14, 7, 15);
}

/** With the highest tiles where they count most. */
function scoresOf(first: v128, second: v128, third: v128, points: v128): v128 {
  return i32x4.add(
    i32x4.add(
      i32x4.dot_i16x8_s(first, v128.shuffle<u32>(points, points, 0, 0, 0, 0)),
      i32x4.dot_i16x8_s(second, v128.shuffle<u32>(points, points, 1, 1, 1, 1)),
    ),
    i32x4.dot_i16x8_s(third, v128.shuffle<u32>(points, points, 2, 2, 2, 2)),
  );
}

function cellsOf(scores: v128): v128 {
  return i32x4.shr_u(i32x4.dot_i16x8_s(scores, i32x4.splat(DIVIDING_FACTOR)), DIVIDING_SHIFT);
}

function raiseFour(row: usize, cells: v128, chances: v128): void {
  const addresses = i32x4.add(i32x4.shl(cells, 2), i32x4.splat(<i32> row));
  const first = <u64> i64x2.extract_lane(addresses, 0),
    last = <u64> i64x2.extract_lane(addresses, 1);
  raise(<usize> first, chances);
  raise(<usize> (first >> 32), v128.shuffle<u32>(chances, chances, 1, 1, 1, 1));
  raise(<usize> last, v128.shuffle<u32>(chances, chances, 2, 2, 2, 2));
  raise(<usize> (last >> 32), v128.shuffle<u32>(chances, chances, 3, 3, 3, 3));
}

/** To the first of the four. Chances are never negative, so their bits order as they do. */
function raise(cell: usize, chances: v128): void {
  store<f32>(cell, f32x4.extract_lane(i32x4.max_s(chances, v128.load_zero<u32>(cell)), 0));
}
