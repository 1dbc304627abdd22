// Tables with a byte for each square of a lane. A swizzle reads one at many places in one step, and
// gives 0 for a place outside it. Most boards need only the first half of a table.
import { reserve } from "../../movegen/kernel/scratch.as";

export const TABLE_BYTES = 32;

/** For each byte, the places of its bits that are set, a byte each. */
const bitPlaces = reserve(256 * 8);

export function startByteTables(): void {
  for (let byte = 0; byte < 256; byte++) {
    let at = bitPlaces + (byte << 3);
    for (let bits = byte; bits != 0; bits &= bits - 1) store<u8>(at++, ctz(bits));
  }
}

/** `Squares` has a bit for each square of a lane, and its edge. Each type gets code of its own. */
export function isLong<Squares>(): bool {
  return sizeof<Squares>() > 2;
}

export function lookUp<Squares>(table: usize, places: v128): v128 {
  const low = i8x16.swizzle(v128.load(table), places);
  if (!isLong<Squares>()) return low;
  return v128.or(low, i8x16.swizzle(v128.load(table, 16), i8x16.sub(places, i8x16.splat(16))));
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

/** Stores the running sums of the half of a table that starts at `half`. */
export function storeSums(table: usize, half: i32, bytes: v128): void {
  const sums = runningSums(bytes);
  v128.store(table + half, half == 0 ? sums : i8x16.add(sums, v128.load_splat<u8>(table, 15)));
}

/** Adds to a list a byte for each bit that is set: its place plus `tag`. Returns the list's end. */
export function listBits<Squares>(end: usize, bits: u32, tag: u64): usize {
  end = listByte(listByte(end, bits & 255, tag), bits >> 8 & 255, tag + 8);
  return isLong<Squares>() ? listByte(end, bits >> 16, tag + 16) : end;
}

function listByte(end: usize, byte: u32, tag: u64): usize {
  store<u64>(end, load<u64>(bitPlaces + (byte << 3)) + tag * 0x0101010101010101);
  return end + popcnt(byte);
}
