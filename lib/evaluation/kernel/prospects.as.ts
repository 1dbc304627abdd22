// What a board offers each player next, from its spans and cross-checks. A network cannot learn a
// lexicon, so it is told how many lanes are likely to yield how many points.
// Each feature (see ../columns.ts) is a sum over lanes of the best chance in that lane.
import { followBoard } from "../../movegen/kernel/board.as";
import { Lane, laneAt } from "../../movegen/kernel/lane.as";
import { returnToPinIfNearer } from "../../movegen/kernel/pin.as";
import {
  ANY_LETTER,
  MAX_SIZE,
  POINT,
  pointsOf,
  RACK_SIZE,
  size,
} from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { product } from "../../movegen/kernel/sorted_vector.as";
import {
  Span,
  SPAN_BYTES,
  THROUGH_ONE,
  throughOf,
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
import { fillingChance, holdingChance, outlookAt, shareOf } from "./outlook.as";

const LEAST_CHANCE: f32 = 0.02;

export const boardFeatures = reserve(BOARD_FEATURES * 4);

const laneFeatures = reserve(BOARD_FEATURES * 4);
/** For each position, two floats: each player's chance of filling every empty square before it. */
const reaches = reserve((MAX_SIZE + 1) * 8);

function raise(feature: i32, chance: f32): void {
  const cell = laneFeatures + (feature << 2);
  // Chances are never negative, so their bits order as they do.
  store<i32>(cell, max(reinterpret<i32>(chance), load<i32>(cell)));
}

export function readShownBoard(): void {
  returnToPinIfNearer();
  followBoard();
  for (let at = 0; at < BOARD_FEATURES * 4; at += 16) {
    v128.store(boardFeatures + at, f32x4.splat(0));
  }
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    updateSpans(lane);
    if (lane.spanCount == 0) continue;
    readSquares(lane);
    for (let at = 0; at < lane.spanCount; at++) {
      readSpan(changetype<Span>(lane.spans + at * SPAN_BYTES));
    }
    for (let at = 0; at < BOARD_FEATURES * 4; at += 16) {
      v128.store(
        boardFeatures + at,
        f32x4.add(v128.load(boardFeatures + at), v128.load(laneFeatures + at)),
      );
      v128.store(laneFeatures + at, f32x4.splat(0));
    }
  }
}

function readSquares(lane: Lane): void {
  let theirs: f32 = 1;
  let own: f32 = 1;
  for (let position = 0; position <= size; position++) {
    store<f32>(reaches + (position << 3), theirs);
    store<f32>(reaches + (position << 3), own, 4);
    if (position == size || lane.tile(position) != 0) continue;
    const letters = lane.allowed(position);
    if (letters == ANY_LETTER || letters == 0) continue;
    const share = shareOf(letters);
    theirs *= max(LEAST_CHANCE, fillingChance(outlookAt(OPPONENT), letters, share));
    own *= max(LEAST_CHANCE, fillingChance(outlookAt(MOVER), letters, share));
    if (lane.crossMultiplier(position) != 0) readHook(lane, position, letters);
  }
}

function readHook(lane: Lane, position: i32, letters: u32): void {
  for (; letters != 0; letters &= letters - 1) {
    const score = lane.crossScore(position) +
      2 * lane.crossMultiplier(position) * pointsOf(ctz(letters) + 1);
    if (score < 12) continue;
    const bucket = min(HOOK_BUCKETS - 1, score / 6 - 2);
    const letter = letters & -letters;
    const share = shareOf(letter);
    raise(HOOKS + bucket, holdingChance(outlookAt(OPPONENT), letter, share));
    raise(PLAYER_FEATURES + HOOKS + bucket, holdingChance(outlookAt(MOVER), letter, share));
  }
}

function readSpan(span: Span): void {
  const tileCount: i32 = span.tileCount;
  const played = <i32> span.length - tileCount;
  const start = reaches + (<usize> span.start << 3);
  const end = start + (<usize> span.length << 3);
  const letter = <i32> ctz(span.throughLetter);
  // Few words pass through an awkward letter, and fewer through several.
  const ease: f32 = played == 0
    ? 1
    : played == 1
    ? <f32> 3 / f32(pointsOf(letter + 1) + 2)
    : <f32> 0.6 / f32(played * played);
  for (let player = 0; player < 2; player++) {
    const chance = ease * load<f32>(end + (player << 2)) / load<f32>(start + (player << 2));
    let feature = BINGOS + 4 * throughOf(span) + min<i32>(span.wordMultiplier, 4) - 1;
    if (tileCount < RACK_SIZE) {
      const score = <u32> (span.baseScore + product(span.multipliers, outlookAt(player).points));
      const bucket = <i32> (score / (5 * POINT)) - 3;
      if (bucket < 0) continue;
      feature = select<i32>(SHORT_PLAYS, LONG_PLAYS, tileCount <= 3) +
        min(bucket, SCORE_BUCKETS - 1);
    } else if (player == OPPONENT && throughOf(span) == THROUGH_ONE) {
      raise(FLOATERS + letter, chance);
    }
    raise(player * PLAYER_FEATURES + feature, chance);
  }
}
