// Vectors of sixteen unsigned bytes.

export function splat(value: i32): v128 {
  return i8x16.splat(<i8> value);
}

export function isZero(bytes: v128): v128 {
  return i8x16.eq(bytes, i8x16.splat(0));
}

/** Sums stop at 255. */
export function plus(a: v128, b: v128): v128 {
  return i8x16.add_sat_u(a, b);
}

/** `factor` is one number in every 16-bit lane. No product may pass 255, or it spoils the next. */
export function times(bytes: v128, factor: v128): v128 {
  return i16x8.mul(bytes, factor);
}

/** Byte by byte, stopping at 255. */
export function productOf(a: v128, b: v128): v128 {
  const most = i16x8.splat(255);
  return i8x16.narrow_i16x8_u(
    i16x8.min_u(most, i16x8.extmul_low_i8x16_u(a, b)),
    i16x8.min_u(most, i16x8.extmul_high_i8x16_u(a, b)),
  );
}

/**
 * From sixteen bytes, by index. One of 128 or more gives 0. Processors differ on those between, so
 * there must be none, and V8 then spends one instruction on this where a swizzle takes three.
 */
export function pickOfSixteen(table: v128, indexes: v128): v128 {
  return v128.relaxed_swizzle(table, indexes);
}

/** From a table of 32 bytes, by index. */
export function pick(low: v128, high: v128, indexes: v128): v128 {
  return v128.or(v128.swizzle(low, indexes), v128.swizzle(high, i8x16.sub(indexes, splat(16))));
}

export function pickAt(table: usize, indexes: v128): v128 {
  return pick(v128.load(table), v128.load(table, 16), indexes);
}

export function countingUp(): v128 {
  return i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

export function zipLow(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

export function zipHigh(a: v128, b: v128): v128 {
  return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

function zipMax(a: v128, b: v128): v128 {
  return i8x16.max_u(zipLow(a, b), zipHigh(a, b));
}

/**
 * A quarter of the bytes of each, in turn, with the highest among them. Applied to four of its own
 * results, it gives the highest byte of each of sixteen vectors: first those that were `a`.
 */
export function highestOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return zipMax(zipMax(a, c), zipMax(b, d));
}

export function highestOf(bytes: v128): i32 {
  bytes = i8x16.max_u(bytes, v128.shuffle<u32>(bytes, bytes, 2, 3, 0, 1));
  bytes = i8x16.max_u(bytes, v128.shuffle<u32>(bytes, bytes, 1, 0, 3, 2));
  bytes = i8x16.max_u(bytes, i32x4.shr_u(bytes, 16));
  return i8x16.extract_lane_u(i8x16.max_u(bytes, i16x8.shr_u(bytes, 8)), 0);
}

/** The bytes that are at least `bar`, a bit each. */
export function reaching(bytes: v128, bar: v128): u32 {
  return i8x16.bitmask(i8x16.ge_u(bytes, bar));
}

/** Each byte plus all before it, modulo 256. */
export function runningSums(bytes: v128): v128 {
  const zero = i8x16.splat(0);
  let sums = i8x16.add(
    bytes,
    i8x16.shuffle(zero, bytes, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30),
  );
  sums = i8x16.add(sums, v128.shuffle<u16>(zero, sums, 7, 8, 9, 10, 11, 12, 13, 14));
  sums = i8x16.add(sums, v128.shuffle<u32>(zero, sums, 3, 4, 5, 6));
  return i8x16.add(sums, v128.shuffle<u64>(zero, sums, 1, 2));
}

/** Fills a table of `BIT_PLACES_BYTES`: for each byte, the places of its set bits, a byte each. */
export function listBitPlaces(table: usize): void {
  for (let byte = 0; byte < 256; byte++) {
    let cell = table + 8 * byte;
    for (let rest = byte; rest != 0; rest &= rest - 1) store<u8>(cell++, ctz(rest));
  }
}

export const BIT_PLACES_BYTES = 256 * 8;

/** `memory.copy` leaves WebAssembly for a slower routine when the memory is shared. */
export function copyVectors(to: usize, from: usize, bytes: usize): void {
  for (let offset: usize = 0; offset < bytes; offset += 32) {
    v128.store(to + offset, v128.load(from + offset));
    v128.store(to + offset, v128.load(from + offset, 16), 16);
  }
}
