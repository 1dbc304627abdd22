// Each player's chance of having tiles for the squares that allow only some letters. The whole
// board's are worked out together, four to a vector. Chances come in pairs: the opponent's, then
// the mover's.
import { Lane, laneAt } from "../../movegen/kernel/lane.as";
import { ANY_LETTER, letterCount, MAX_SIZE, size } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { MOVER, OPPONENT } from "../kernel_layout.ts";
import { fillingChances, outlookAt, shareOfLetter } from "./outlook.as";

export const PAIR_BYTES = 8;

const LEAST_CHANCE: f32 = 0.02;
/** With room for a last vector that runs over. */
const MOST_SQUARES = 2 * MAX_SIZE * MAX_SIZE + 8;

const narrowByLane = reserve(2 * MAX_SIZE * 4);
/** For each narrow square, lane after lane. */
const allowedLetters = reserve(MOST_SQUARES * 4);
const chances = reserve(MOST_SQUARES * PAIR_BYTES);

/** By count of the lane's narrow squares: the chance of filling the first so many. */
export const reaches = reserve((MAX_SIZE + 1) * PAIR_BYTES);

let nextChance: usize = 0;

/** The empty positions that allow some letters, but not all. None in a lane that has no spans. */
export function narrowSquares(lane: Lane): u32 {
  return load<u32>(narrowByLane + (<usize> lane.index << 2));
}

/** Once the spans are up to date. */
export function startReaches(): void {
  let end = allowedLetters;
  for (let index = 0; index < 2 * size; index++) {
    const lane = laneAt(index);
    let narrow = lane.spanCount == 0 ? 0 : findNarrow(lane);
    store<u32>(narrowByLane + (index << 2), narrow);
    for (; narrow != 0; narrow &= narrow - 1, end += 4) store<u32>(end, lane.allowed(ctz(narrow)));
  }
  for (let at = allowedLetters; at < end; at += 32) {
    rateEight(v128.load(at), v128.load(at, 16), chances + 2 * (at - allowedLetters));
  }
  nextChance = chances;
}

/** Sets `reaches`. It must be called for each lane in order. */
export function reachAlong(lane: Lane): void {
  let reach = f32x4.splat(1);
  const end = reaches + popcnt(narrowSquares(lane)) * PAIR_BYTES;
  let from = nextChance;
  for (let at = reaches; at <= end; at += PAIR_BYTES, from += PAIR_BYTES) {
    v128.store_lane<u64>(at, reach, 0);
    reach = f32x4.mul(reach, v128.load_zero<u64>(from));
  }
  nextChance = from - PAIR_BYTES;
}

function findNarrow(lane: Lane): u32 {
  let others = lane.occupied;
  for (let position = 0; position < size; position += 4) {
    const letters = lane.allowedFour(position);
    const isAny = i32x4.eq(letters, i32x4.splat(ANY_LETTER));
    others |= i32x4.bitmask(v128.or(isAny, i32x4.eq(letters, i32x4.splat(0)))) << position;
  }
  return ~others & (1 << size) - 1;
}

/** Shares are added in the order of their letters, as a model's inputs must not change by a bit. */
function rateEight(first: v128, second: v128, into: usize): void {
  let firstShares = f32x4.splat(0);
  let secondShares = firstShares;
  let bit = i32x4.splat(1);
  for (let letter = 1; letter <= letterCount; letter++, bit = i32x4.add(bit, bit)) {
    const share = shareOfLetter(letter);
    firstShares = f32x4.add(firstShares, v128.and(share, i32x4.eq(v128.and(first, bit), bit)));
    secondShares = f32x4.add(secondShares, v128.and(share, i32x4.eq(v128.and(second, bit), bit)));
  }
  rateFour(first, firstShares, into);
  rateFour(second, secondShares, into + 4 * PAIR_BYTES);
}

function rateFour(letters: v128, shares: v128, into: usize): void {
  const least = f32x4.splat(LEAST_CHANCE);
  storePairs(
    into,
    f32x4.pmax(fillingChances(outlookAt(OPPONENT), letters, shares), least),
    f32x4.pmax(fillingChances(outlookAt(MOVER), letters, shares), least),
  );
}

export function storePairs(into: usize, opponents: v128, movers: v128): void {
  v128.store(into, v128.shuffle<f32>(opponents, movers, 0, 4, 1, 5));
  v128.store(into, v128.shuffle<f32>(opponents, movers, 2, 6, 3, 7), 16);
}
