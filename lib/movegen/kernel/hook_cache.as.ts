// The hooks that any thread has found. They depend only on the letters of the runs around the gap,
// which the key spells out. There is no lock: a slot has the hooks, and the key mixed with them, so
// one that two threads have each written half of matches neither key.
import { HOOK_CACHE_BITS, HOOK_SLOT_BYTES, IN_SHARED } from "../kernel_layout.ts";
import { countingUp, splat } from "./bytes.as";
import { Lane, TILES } from "./lane.as";

export const MAX_KEY_LENGTH = 10;

const SCRAMBLE: u64 = 0x9e3779b97f4a7c15;

let cache: usize = 0;

export function useHookCache(address: usize): void {
  cache = address;
}

/** Six bits for each square, the first lowest, with 0 for the gap. */
export function keyOfRuns(lane: Lane, first: i32, last: i32): u64 {
  const isBeyond = i8x16.gt_s(countingUp(), splat(last - first));
  const tiles = v128.andnot(v128.load(changetype<usize>(lane) + first, TILES), isBeyond);
  const pairs = v128.or(
    v128.and(tiles, i16x8.splat(0x3f)),
    v128.and(i16x8.shr_u(tiles, 2), i16x8.splat(0x3f << 6)),
  );
  const fours = i32x4.dot_i16x8_s(pairs, i32x4.splat(1 << 28 | 1));
  return <u64> i32x4.extract_lane(fours, 0) | <u64> i32x4.extract_lane(fours, 1) << 24 |
    <u64> i32x4.extract_lane(fours, 2) << 48;
}

export function slotFor(key: u64): usize {
  return cache + <usize> (key * SCRAMBLE >> 64 - HOOK_CACHE_BITS) * HOOK_SLOT_BYTES;
}

/** Read it once, since another thread may write it at any time. */
export function readSlot(key: u64): v128 {
  return v128.load(slotFor(key), IN_SHARED);
}

export function isKept(slot: v128, key: u64): bool {
  return (<u64> i64x2.extract_lane(slot, 1) ^ keptHooks(slot)) == key * SCRAMBLE;
}

export function keptHooks(slot: v128): u64 {
  return i64x2.extract_lane(slot, 0);
}

export function keep(key: u64, hooks: u64): void {
  v128.store(slotFor(key), i64x2(hooks, key * SCRAMBLE ^ hooks), IN_SHARED);
}
