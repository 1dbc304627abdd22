// Tables with a byte for each square of a lane. A swizzle reads one at many places in one step, and
// gives 0 for a place outside it. Most boards need only the first half of a table.
import {
  BIT_PLACES_BYTES,
  listBitPlaces,
  pickAt,
  pickOfSixteen,
  runningSums,
} from "../../movegen/kernel/bytes.as";
import { reserve } from "../../movegen/kernel/scratch.as";

export const TABLE_BYTES = 32;

const bitPlaces = reserve(BIT_PLACES_BYTES);

export function startByteTables(): void {
  listBitPlaces(bitPlaces);
}

/** `Squares` has a bit for each square of a lane, and its edge. Each type gets code of its own. */
export function isLong<Squares>(): bool {
  return sizeof<Squares>() > 2;
}

/** A place is a square, or 128 or more. */
export function lookUp<Squares>(table: usize, places: v128): v128 {
  return isLong<Squares>() ? pickAt(table, places) : pickOfSixteen(v128.load(table), places);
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
