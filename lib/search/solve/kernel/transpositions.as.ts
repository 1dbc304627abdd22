// What is known of positions, in a table of fixed size that threads share without locks: an entry
// is stored with its key scrambled by its data, so a torn one matches nothing.
// Invariant: the true value lies between `lower` and `upper`; the estimate promises nothing.
import { INFINITE, PROOF_DEPTH } from "../kernel_layout.ts";

export const AT_LEAST = 1;
export const AT_MOST = 2;

const ENTRY_BYTES = 16;
const BUCKET_BYTES = 4 * ENTRY_BYTES;
const NAME_MASK: u64 = 0xffff;
/** One new entry in so many takes any place, so that old games' large searches fade. */
const FADING = 64;

let table: usize = 0;
let bucketMask: u32 = 0;
let additions = 0;

// The entry that was last read, or is to be written.
export let lower = 0;
export let upper = 0;
export let estimate = 0;
/** `AT_LEAST`, `AT_MOST`, both or neither: how the estimate stands to a search of `estimateDepth`. */
export let estimateBounds = 0;
export let estimateDepth = 0;
export let bestName = 0;
/** A proof chose the named move, and has spent work on it. */
export let isNameFromProof = false;
/** The number of bits in the count of nodes that it took. */
let cost = 0;

/** `bytes` is a power of two. */
export function placeTable(address: usize, bytes: u32): void {
  table = address;
  bucketMask = bytes - BUCKET_BYTES;
}

function bucketOf(key: u64): usize {
  return table + (<u32> key * BUCKET_BYTES & bucketMask);
}

/** Reads the key's entry, or a blank one, and returns where it was or 0. */
export function recall(key: u64): usize {
  const bucket = bucketOf(key);
  for (let entry = bucket; entry < bucket + BUCKET_BYTES; entry += ENTRY_BYTES) {
    const data = load<u64>(entry, 8);
    const head = load<u64>(entry) ^ scrambled(data);
    if ((head ^ key) > NAME_MASK) continue;
    bestName = <u16> head;
    lower = <i16> data;
    upper = <i16> (data >> 16);
    estimate = <i16> (data >> 32);
    estimateBounds = <i32> (data >> 48) & 3;
    estimateDepth = <i32> (data >> 50) & 63;
    isNameFromProof = (data >> 56 & 1) != 0;
    cost = <i32> (data >> 57);
    return entry;
  }
  forget();
  return 0;
}

export function forget(): void {
  lower = -INFINITE;
  upper = INFINITE;
  estimateBounds =
    estimateDepth =
    bestName =
    cost =
      0;
  isNameFromProof = false;
}

function scrambled(data: u64): u64 {
  return rotl<u64>(data * 0x9e3779b97f4a7c15, 32);
}

function cheapestIn(bucket: usize): usize {
  if (++additions % FADING == 0) return bucket + (additions / FADING & 3) * ENTRY_BYTES;
  let cheapest = bucket;
  for (let entry = bucket + ENTRY_BYTES; entry < bucket + BUCKET_BYTES; entry += ENTRY_BYTES) {
    cheapest = select<usize>(entry, cheapest, load<u8>(entry, 15) < load<u8>(cheapest, 15));
  }
  return cheapest;
}

/** A `name` of 0 keeps the one that is there. A proof leaves the estimate as it is. */
export function remember(
  key: u64,
  nodes: u64,
  depth: i32,
  value: i32,
  bounds: i32,
  isProven: bool,
  name: i32,
): void {
  let entry = recall(key);
  if (entry == 0) entry = cheapestIn(bucketOf(key));
  if (isProven && bounds & AT_LEAST) lower = max(lower, value);
  if (isProven && bounds & AT_MOST) upper = min(upper, value);
  if (depth < PROOF_DEPTH && !isProven) {
    estimate = value;
    estimateBounds = bounds;
    estimateDepth = depth;
  }
  if (name != 0) {
    isNameFromProof = depth == PROOF_DEPTH || isNameFromProof && name == bestName;
    bestName = name;
  }
  cost = max(cost, 64 - <i32> clz(nodes));
  const data = <u64> <u16> lower | <u64> <u16> upper << 16 | <u64> <u16> estimate << 32 |
    <u64> (estimateBounds | estimateDepth << 2 | <i32> isNameFromProof << 8 | cost << 9) << 48;
  store<u64>(entry, (key & ~NAME_MASK | <u64> bestName) ^ scrambled(data));
  store<u64>(entry, data, 8);
}
