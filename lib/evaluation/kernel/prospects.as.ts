// What a board offers each player next, from its spans and cross-checks. A network cannot learn a
// lexicon, so it is told how many lanes are likely to yield how many points.
// Each feature (see ../columns.ts) is a sum over lanes of the best chance in that lane.
import { followBoard } from "../../movegen/kernel/board.as";
import { Lane, laneAt } from "../../movegen/kernel/lane.as";
import { returnToPinIfNearer } from "../../movegen/kernel/pin.as";
import {
  letterCount,
  MAX_SIZE,
  POINT,
  pointsOf,
  RACK_SIZE,
  size,
  TILE_KINDS,
} from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import {
  Span,
  SPAN_BYTES,
  THROUGH_MANY,
  THROUGH_ONE,
  updateSpans,
} from "../../movegen/kernel/spans.as";
import {
  BINGOS,
  BOARD_FEATURES,
  FLOATERS,
  HOOK_BUCKETS,
  HOOKS,
  LONG_PLAYS,
  MOVER,
  OPPONENT,
  PLAYER_FEATURES,
  SCORE_BUCKETS,
  SHORT_PLAYS,
} from "../kernel_layout.ts";
import { holdingChances, outlookAt, poolShares } from "./outlook.as";
import {
  narrowSquares,
  PAIR_BYTES,
  reachAlong,
  reaches,
  startReaches,
  storePairs,
} from "./reaches.as";

/** The scores at which the first bucket starts, and the width of each. */
const LEAST_PLAY = 15, PLAY_STEP = 5, LEAST_HOOK = 12, HOOK_STEP = 6;

/** After a lane's features, so that what counts for nothing needs no branch. */
const NO_FEATURE = BOARD_FEATURES;
const ROW_BYTES = BOARD_FEATURES * 4 + 16;

export const boardFeatures = reserve(BOARD_FEATURES * 4);

/** A row for each lane. Invariant: all are 0 between two readings. */
const laneFeatures = reserve(2 * MAX_SIZE * ROW_BYTES);
/** By letter from 0: the chance of holding it, as a pair. */
const letterChances = reserve((TILE_KINDS + 4) * PAIR_BYTES);
/** By points, up to `LEAST_HOOK`: the letters that are worth at least so many. */
const lettersWorth = reserve((LEAST_HOOK + 1) * 4);
/** How easily words pass through tiles: by their count, and then for a lone one by its letter. */
const eases = reserve((MAX_SIZE + TILE_KINDS) * 4);

let isStarted = false;

export function readShownBoard(): void {
  if (!isStarted) tabulateLetters();
  returnToPinIfNearer();
  followBoard();
  for (let index = 0; index < 2 * size; index++) updateSpans(laneAt(index));
  startReaches();
  rateLetters();
  let row = laneFeatures;
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    if (lane.spanCount == 0) continue;
    reachAlong(lane);
    readHooks(lane, row);
    readSpans(lane, row);
    row += ROW_BYTES;
  }
  sumRows(row);
}

function tabulateLetters(): void {
  isStarted = true;
  store<f32>(eases, 1);
  // Few words pass through an awkward letter, and fewer through several.
  for (let played = 2; played < MAX_SIZE; played++) {
    store<f32>(eases + (played << 2), <f32> 0.6 / f32(played * played));
  }
  for (let letter = 0; letter < letterCount; letter++) {
    const points = pointsOf(letter + 1);
    store<f32>(eases + (MAX_SIZE + letter << 2), <f32> 3 / f32(points + 2));
    for (
      let cell = lettersWorth + (min(points, LEAST_HOOK) << 2);
      cell >= lettersWorth;
      cell -= 4
    ) {
      store<u32>(cell, load<u32>(cell) | 1 << letter);
    }
  }
}

function rateLetters(): void {
  for (let letter = 0; letter < letterCount; letter += 4) {
    const bits = i32x4.shl(i32x4(1, 2, 4, 8), letter);
    const shares = v128.load(poolShares + (letter + 1 << 2));
    storePairs(
      letterChances + letter * PAIR_BYTES,
      holdingChances(outlookAt(OPPONENT), bits, shares),
      holdingChances(outlookAt(MOVER), bits, shares),
    );
  }
}

/** Chances are never negative, so their bits order as they do. */
function raise(row: usize, feature: i32, chanceBits: i32): void {
  const cell = row + (feature << 2);
  store<i32>(cell, max(chanceBits, load<i32>(cell)));
}

function readHooks(lane: Lane, row: usize): void {
  for (let hooks = narrowSquares(lane) & lane.crossed; hooks != 0; hooks &= hooks - 1) {
    const position = ctz(hooks);
    const crossScore = lane.crossScore(position);
    const multiplier = 2 * lane.crossMultiplier(position);
    const leastPoints = <u32> (max(0, LEAST_HOOK - crossScore) + multiplier - 1) / multiplier;
    let letters = lane.allowed(position) & load<u32>(lettersWorth + (leastPoints << 2));
    for (; letters != 0; letters &= letters - 1) {
      const score = crossScore + multiplier * pointsOf(ctz(letters) + 1);
      const feature = HOOKS + min<i32>(HOOK_BUCKETS - 1, <u32> (score - LEAST_HOOK) / HOOK_STEP);
      const pair = load<u64>(letterChances + ctz(letters) * PAIR_BYTES);
      raise(row, feature, <i32> pair);
      raise(row, PLAYER_FEATURES + feature, <i32> (pair >> 32));
    }
  }
}

function readSpans(lane: Lane, row: usize): void {
  const narrow = narrowSquares(lane);
  const theirPoints = outlookAt(OPPONENT).points;
  const ownPoints = outlookAt(MOVER).points;
  const end = lane.spans + lane.spanCount * SPAN_BYTES;
  for (let address = lane.spans; address < end; address += SPAN_BYTES) {
    const span = changetype<Span>(address);
    const squares = span.squares;
    const tileCount = <i32> popcnt(squares);
    const played = <i32> span.length - tileCount;
    const letter = <i32> ctz(span.throughLetter);
    const ease = eases + (select<i32>(MAX_SIZE + letter, played, played == THROUGH_ONE) << 2);
    const before = reaches + popcnt(narrow & (squares & -squares) - 1) * PAIR_BYTES;
    const after = before + popcnt(narrow & squares) * PAIR_BYTES;
    const chances = f32x4.div(
      f32x4.mul(v128.load_splat<f32>(ease), v128.load_splat<u64>(after)),
      v128.load_splat<u64>(before),
    );
    const theirChance = i32x4.extract_lane(chances, 0);
    const ownChance = i32x4.extract_lane(chances, 1);
    if (tileCount == RACK_SIZE) {
      const feature = BINGOS + 4 * min(played, THROUGH_MANY) + min<i32>(span.wordMultiplier, 4) - 1;
      raise(row, feature, theirChance);
      raise(row, PLAYER_FEATURES + feature, ownChance);
      raise(row, select<i32>(FLOATERS + letter, NO_FEATURE, played == THROUGH_ONE), theirChance);
      continue;
    }
    const first = select<i32>(SHORT_PLAYS, LONG_PLAYS, tileCount <= 3);
    const scores = scoresOf(span, theirPoints, ownPoints);
    raise(row, scoreFeature(first, i32x4.extract_lane(scores, 0)), theirChance);
    raise(row, scoreFeature(PLAYER_FEATURES + first, i32x4.extract_lane(scores, 1)), ownChance);
  }
}

/** In thousandths, as a pair. */
function scoresOf(span: Span, theirPoints: v128, ownPoints: v128): v128 {
  const theirs = i32x4.dot_i16x8_s(span.multipliers, theirPoints);
  const own = i32x4.dot_i16x8_s(span.multipliers, ownPoints);
  const halves = i32x4.add(
    v128.shuffle<i32>(theirs, own, 0, 4, 1, 5),
    v128.shuffle<i32>(theirs, own, 2, 6, 3, 7),
  );
  const sums = i32x4.add(halves, v128.shuffle<i32>(halves, halves, 2, 3, 0, 1));
  return i32x4.add(sums, i32x4.splat(span.baseScore));
}

function scoreFeature(first: i32, score: u32): i32 {
  const bucket = <i32> (score / (PLAY_STEP * POINT)) - LEAST_PLAY / PLAY_STEP;
  return select<i32>(NO_FEATURE, first + min(bucket, SCORE_BUCKETS - 1), bucket < 0);
}

/** Adds up the rows before `end`, in order, and clears them. */
function sumRows(end: usize): void {
  const zero = f32x4.splat(0);
  for (let offset = 0; offset < BOARD_FEATURES * 4; offset += 32) {
    let first = zero;
    let second = zero;
    for (let at = laneFeatures + offset; at < end; at += ROW_BYTES) {
      first = f32x4.add(first, v128.load(at));
      second = f32x4.add(second, v128.load(at, 16));
      v128.store(at, zero);
      v128.store(at, zero, 16);
    }
    v128.store(boardFeatures + offset, first);
    v128.store(boardFeatures + offset, second, 16);
  }
}
