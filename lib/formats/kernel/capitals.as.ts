// A play's tiles all at once, where each letter is one from A to Z. A loop over them would take as
// long as all the rest of its record. `tiles` holds the first in byte 7, and zeros after the last.
import { runningSums } from "../../movegen/kernel/bytes.as";
import { EMPTY } from "../../rules/board.ts";
import { BLANK, BLANKED } from "../../rules/tiles.ts";
import { CAPITALS, WEIGHTS } from "../kernel_layout.ts";

export const LONGEST_WORD = 16;

const DOT: i8 = 46;
const LOWER_CASE: i8 = 32;

/** In a table of 32 bytes. An index of 0, or one beyond the table, gives 0. */
function lookUp(table: i32, indexes: v128): v128 {
  return v128.or(
    i8x16.swizzle(v128.load(table, 1), i8x16.sub(indexes, i8x16.splat(1))),
    i8x16.swizzle(v128.load(table, 17), i8x16.sub(indexes, i8x16.splat(17))),
  );
}

/** Writes `LONGEST_WORD` characters: the tiles on the empty ones of these squares, and else dots. */
export function spellWord(end: i32, tiles: u64, squares: i32): void {
  const codes = i64x2.splat(tiles);
  const letters = v128.or(
    inline.always(lookUp(CAPITALS, v128.andnot(codes, i8x16.splat(<i8> BLANKED)))),
    v128.and(i8x16.lt_s(codes, i8x16.splat(0)), i8x16.splat(LOWER_CASE)),
  );
  const isEmpty = i8x16.eq(v128.load(squares), i8x16.splat(<i8> EMPTY));
  // Each empty square counts as -1.
  const indexes = i8x16.add(inline.always(runningSums(isEmpty)), i8x16.splat(8));
  v128.store(end, v128.bitselect(i8x16.swizzle(letters, indexes), i8x16.splat(DOT), isEmpty));
}

export function weightOf(tiles: u64): i32 {
  const codes = i64x2.splat(tiles);
  const weights = v128.or(
    inline.always(lookUp(WEIGHTS, codes)),
    v128.and(i8x16.lt_s(codes, i8x16.splat(0)), v128.load8_splat(WEIGHTS + BLANK)),
  );
  return <i32> (<u64> i64x2.extract_lane(weights, 0) * 0x0101010101010101 >> 56);
}
