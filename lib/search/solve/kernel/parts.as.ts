// The parts of a rack as sets of its tiles, a bit each, so that one test tells whether a play that
// was found for a rack still suits what is left of it.
// Invariant: of equal tiles, a play's or a hand's part has the lowest bits. It is "tidy".
import {
  ANY_LETTER,
  BLANK,
  BLANKED,
  letterBit,
  pointsOf,
  RACK_SIZE,
} from "../../../movegen/kernel/rules.as";
import { countOf, tileOf, withLast } from "./racks.as";

@unmanaged
export class Part {
  rack: u64;
  /** The letters that it can supply. */
  letters: u32;
  points: i16;
  /** The tidy set with the same tiles. */
  tidy: u8;
}

export const MOST_PARTS = 1 << RACK_SIZE;

/** After the parts comes each kind of tile's lowest bit. */
const FIRST_BITS = MOST_PARTS << 4;
export const PARTS_BYTES = FIRST_BITS + 64;

export function partAt(parts: usize, set: i32): Part {
  return changetype<Part>(parts + (set << 4));
}

export function listParts(parts: usize, rack: u64): void {
  const count = countOf(rack);
  let firstBit = 0;
  for (let held = 0; held < count; held++) {
    const tile = tileOf(rack, count - 1 - held);
    if (held == 0 || tile != tileOf(rack, count - held)) firstBit = 1 << held;
    store<u8>(parts + tile, firstBit, FIRST_BITS);
    for (let set = 0; set < 1 << held; set++) {
      const without = partAt(parts, set);
      const part = partAt(parts, set | 1 << held);
      part.rack = withLast(without.rack, tile);
      part.letters = without.letters | (tile == BLANK ? ANY_LETTER : letterBit(tile));
      part.points = without.points + <i16> pointsOf(tile);
      part.tidy = <u8> withCopy(without.tidy, firstBit);
    }
  }
}

/** The carry runs to the first copy that the set lacks. */
function withCopy(set: i32, firstBit: i32): i32 {
  return set | set + firstBit;
}

/** The part that a play's tiles take. */
export function partOf(parts: usize, tiles: u64): i32 {
  let set = 0;
  for (; tiles != 0; tiles >>= 8) {
    const tile = select<i32>(BLANK, <i32> tiles & 0xff, (tiles & BLANKED) != 0);
    set = withCopy(set, load<u8>(parts + tile, FIRST_BITS));
  }
  return set;
}
