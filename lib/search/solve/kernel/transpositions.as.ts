// What is known of positions, in a table of fixed size that threads share without locks: an entry
// is stored with its key scrambled by its data, so a torn one matches nothing.
// Invariant: the true value lies between `lower` and `upper`; the estimate promises nothing.

export const INFINITE = 30000;

export const AT_LEAST = 1;
export const AT_MOST = 2;

const ENTRY_BYTES = 16;
const NAME_MASK: u64 = 0xffff;

let table: usize = 0;
let bucketMask: u32 = 0;

// The entry that was last read, or is to be written.
export let lower = 0;
export let upper = 0;
export let estimate = 0;
/** `AT_LEAST`, `AT_MOST`, both or neither: how the estimate stands to a search of `estimateDepth`. */
export let estimateBounds = 0;
export let estimateDepth = 0;
export let bestName = 0;

/** `bytes` is a power of two. */
export function placeTable(address: usize, bytes: u32): void {
  table = address;
  bucketMask = bytes - 2 * ENTRY_BYTES;
}

/** Reads the key's entry, or a blank one, and returns where it was or 0. */
export function recall(key: u64): usize {
  const bucket = table + (<u32> key & bucketMask);
  for (let entry = bucket; entry < bucket + 2 * ENTRY_BYTES; entry += ENTRY_BYTES) {
    const data = load<u64>(entry, 8);
    const head = load<u64>(entry) ^ scrambled(data);
    if ((head ^ key) > NAME_MASK) continue;
    bestName = <u16> head;
    lower = <i16> data;
    upper = <i16> (data >> 16);
    estimate = <i16> (data >> 32);
    estimateBounds = <i32> (data >> 48) & 3;
    estimateDepth = <i32> (data >> 50) & 63;
    return entry;
  }
  lower = -INFINITE;
  upper = INFINITE;
  estimateBounds = estimateDepth = bestName = 0;
  return 0;
}

function scrambled(data: u64): u64 {
  return rotl<u64>(data * 0x9e3779b97f4a7c15, 32);
}

/** A bucket's first entry is for the position with more tiles, whose search cost more. */
export function remember(
  key: u64,
  tiles: i32,
  depth: i32,
  value: i32,
  bounds: i32,
  isProven: bool,
  name: i32,
): void {
  let entry = recall(key);
  if (entry == 0) {
    entry = table + (<u32> key & bucketMask);
    if (<i32> load<u8>(entry, 15) > tiles) entry += ENTRY_BYTES;
  }
  if (isProven && bounds & AT_LEAST) lower = max(lower, value);
  if (isProven && bounds & AT_MOST) upper = min(upper, value);
  const data = <u64> <u16> lower | <u64> <u16> upper << 16 | <u64> <u16> value << 32 |
    <u64> (bounds | min(depth, 63) << 2 | tiles << 8) << 48;
  const head = key & ~NAME_MASK | <u64> (bounds & AT_LEAST ? name : bestName);
  store<u64>(entry, head ^ scrambled(data));
  store<u64>(entry, data, 8);
}
