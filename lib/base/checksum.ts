// XXH32, which tells damaged or changed files from sound ones. Node's CRC takes longer to load than
// this takes for a lexicon and its leaves.
export const PRIME_1 = 0x9e3779b1 | 0;
export const PRIME_2 = 0x85ebca77 | 0;
const PRIME_3 = 0xc2b2ae3d | 0;
const PRIME_4 = 0x27d4eb2f;
const PRIME_5 = 0x165667b1;

/** A word for each of four lanes. */
export const STRIPE_BYTES = 16;

export type AddStripes = (lanes: Int32Array, stripes: Uint8Array) => void;

const { imul } = Math;
const rotated = (word: number, bits: number): number => word << bits | word >>> 32 - bits;
const wordAt = (bytes: Uint8Array, at: number): number =>
  bytes[at] | bytes[at + 1] << 8 | bytes[at + 2] << 16 | bytes[at + 3] << 24;

function addPlainly(lanes: Int32Array, stripes: Uint8Array): void {
  for (let at = 0; at < stripes.length; at += 4) {
    const lane = at >> 2 & 3;
    lanes[lane] = imul(rotated(lanes[lane] + imul(wordAt(stripes, at), PRIME_2) | 0, 13), PRIME_1);
  }
}

export function checksum(
  data: Uint8Array | string,
  seed: number = 0,
  addStripes: AddStripes = addPlainly,
): number {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  const { length } = bytes;
  const lanes = Int32Array.of(seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1);
  let at = length - length % STRIPE_BYTES;
  addStripes(lanes, bytes.subarray(0, at));
  const merged = rotated(lanes[0], 1) + rotated(lanes[1], 7) + rotated(lanes[2], 12) +
    rotated(lanes[3], 18);
  let hash = length + (at > 0 ? merged : seed + PRIME_5);
  for (; at + 4 <= length; at += 4) {
    hash = imul(rotated(hash + imul(wordAt(bytes, at), PRIME_3), 17), PRIME_4);
  }
  for (; at < length; at++) hash = imul(rotated(hash + imul(bytes[at], PRIME_5), 11), PRIME_1);
  hash = imul(hash ^ hash >>> 15, PRIME_2);
  hash = imul(hash ^ hash >>> 13, PRIME_3);
  return (hash ^ hash >>> 16) >>> 0;
}
