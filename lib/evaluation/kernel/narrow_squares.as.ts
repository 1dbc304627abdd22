// The squares that allow only some letters: which those are, what they score as hooks, and their
// share of the pool.
import { Lane } from "../../movegen/kernel/lane.as";
import { letterCount, MAX_SIZE, pointsOf } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { HOOK_BUCKETS } from "../kernel_layout.ts";
import { Digest } from "./digest.as";
import { missesOf, sharesWithBlanks } from "./outlook.as";
import { shareOfLetter } from "./pool.as";

/** The score at which the first bucket starts, the width of each, and the start of the last. */
const LEAST_HOOK = 12, HOOK_STEP = 6, TOP_HOOK = LEAST_HOOK + (HOOK_BUCKETS - 1) * HOOK_STEP;
/** A quadruple letter on a quadruple word. */
const TOP_MULTIPLIER = 16;

/** By a square's cross multiplier and cross score: the letters whose hook falls in each bucket. */
const hookTable = reserve((TOP_MULTIPLIER + 1) * (TOP_HOOK + 1) * HOOK_BUCKETS * 4);

/** The sets of many lanes, end to end, which are then replaced by their misses. */
const batch = reserve(2 * MAX_SIZE * MAX_SIZE * 4 + 64);

/** From a digest's sets, or its misses, to those of its narrow squares. */
const NARROW = HOOK_BUCKETS * 4;

function hookSetsAt(multiplier: i32, crossScore: i32): usize {
  return hookTable + (multiplier * (TOP_HOOK + 1) + min(crossScore, TOP_HOOK)) * HOOK_BUCKETS * 4;
}

export function startHookTable(): void {
  for (let multiplier = 1; multiplier <= TOP_MULTIPLIER; multiplier++) {
    for (let crossScore = 0; crossScore <= TOP_HOOK; crossScore++) {
      for (let letter = 0; letter < letterCount; letter++) {
        // The tile counts in two words.
        const score = min(crossScore + 2 * multiplier * pointsOf(letter + 1), TOP_HOOK);
        if (score < LEAST_HOOK) continue;
        const set = hookSetsAt(multiplier, crossScore) + (score - LEAST_HOOK) / HOOK_STEP * 4;
        store<u32>(set, load<u32>(set) | 1 << letter);
      }
    }
  }
}

export function digestNarrowSquares(lane: Lane, narrow: u32, digest: Digest): void {
  digest.narrowCount = popcnt(narrow);
  let low = i32x4.splat(0), high = low;
  for (let at = digest.letterSets + NARROW; narrow != 0; narrow &= narrow - 1, at += 4) {
    const position = ctz(narrow);
    const letters = lane.allowed(position);
    const sets = hookSetsAt(lane.crossMultiplier(position), lane.crossScore(position));
    store<u32>(at, letters);
    low = v128.or(low, v128.and(i32x4.splat(letters), v128.load(sets)));
    high = v128.or(high, v128.and(i32x4.splat(letters), v128.load(sets, 16)));
  }
  v128.store(digest.letterSets, low);
  v128.store(digest.letterSets, high, 16);
}

/** For each digest of a list. */
export function findMisses(list: usize, listEnd: usize): void {
  let end = batch;
  for (let entry = list; entry < listEnd; entry += 4) {
    const digest = load<Digest>(entry);
    copyEights(end, digest.letterSets + NARROW, digest.narrowCount);
    end += digest.narrowCount << 2;
    findHookMisses(digest);
  }
  for (let at = batch; at < end; at += 64) shareOutSixteen(at);
  for (let entry = list, at = batch; entry < listEnd; entry += 4) {
    const digest = load<Digest>(entry);
    copyEights(digest.misses + NARROW, at, digest.narrowCount);
    at += digest.narrowCount << 2;
  }
}

function copyEights(to: usize, from: usize, count: i32): void {
  let at = 0;
  do {
    v128.store(to + at, v128.load(from + at));
    v128.store(to + at, v128.load(from + at, 16), 16);
    at += 32;
  } while (at < count << 2);
}

function ifIn(sets: v128, bit: v128, share: v128): v128 {
  return v128.and(share, i32x4.eq(v128.and(sets, bit), bit));
}

/** The commonest of a bucket's letters is the likeliest to be drawn. */
function findHookMisses(digest: Digest): void {
  const low = v128.load(digest.letterSets), high = v128.load(digest.letterSets, 16);
  let any = v128.or(low, high);
  any = v128.or(any, v128.shuffle<u32>(any, any, 2, 3, 0, 1));
  let lowShares = f32x4.splat(0), highShares = lowShares;
  let letters = i32x4.extract_lane(any, 0) | i32x4.extract_lane(any, 1);
  for (; letters != 0; letters &= letters - 1) {
    const bit = i32x4.splat(letters & -letters), share = shareOfLetter(ctz(letters) + 1);
    lowShares = i32x4.max_s(lowShares, ifIn(low, bit, share));
    highShares = i32x4.max_s(highShares, ifIn(high, bit, share));
  }
  v128.store(digest.misses, missesOf(lowShares));
  v128.store(digest.misses, missesOf(highShares), 16);
}

/** Shares are added in the order of their letters, as a model's inputs must not change by a bit. */
function shareOutSixteen(sets: usize): void {
  const first = v128.load(sets), second = v128.load(sets, 16);
  const third = v128.load(sets, 32), fourth = v128.load(sets, 48);
  let a = f32x4.splat(0), b = a, c = a, d = a;
  let bit = i32x4.splat(1);
  for (let letter = 1; letter <= letterCount; letter++, bit = i32x4.add(bit, bit)) {
    const share = shareOfLetter(letter);
    a = f32x4.add(a, ifIn(first, bit, share));
    b = f32x4.add(b, ifIn(second, bit, share));
    c = f32x4.add(c, ifIn(third, bit, share));
    d = f32x4.add(d, ifIn(fourth, bit, share));
  }
  v128.store(sets, missesOf(sharesWithBlanks(a)));
  v128.store(sets, missesOf(sharesWithBlanks(b)), 16);
  v128.store(sets, missesOf(sharesWithBlanks(c)), 32);
  v128.store(sets, missesOf(sharesWithBlanks(d)), 48);
}
