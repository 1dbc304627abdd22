// What is known of a player's next rack: some letters for sure, and so many draws from the pool.
import { BLANK, TILE_KINDS } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import {
  OUTLOOK_BYTES,
  OUTLOOK_DRAWS,
  OUTLOOK_HAS_BLANK,
  OUTLOOK_LETTERS,
  OUTLOOK_POINTS,
} from "../kernel_layout.ts";

@unmanaged
export class Outlook {
  @inline
  get points(): v128 {
    return load<v128>(changetype<usize>(this), 4 * OUTLOOK_POINTS);
  }

  @inline
  get letters(): u32 {
    return load<u32>(changetype<usize>(this), 4 * OUTLOOK_LETTERS);
  }

  @inline
  get draws(): i32 {
    return load<i32>(changetype<usize>(this), 4 * OUTLOOK_DRAWS);
  }

  @inline
  get hasBlank(): i32 {
    return load<i32>(changetype<usize>(this), 4 * OUTLOOK_HAS_BLANK);
  }
}

/** A blank fits any square, but is seldom spent on one. */
const BLANK_USE: f32 = 0.4;

export const outlooks = reserve(2 * OUTLOOK_BYTES);
/** By tile, its share of the unseen tiles. */
export const poolShares = reserve(TILE_KINDS * 4);

export function outlookAt(index: i32): Outlook {
  return changetype<Outlook>(outlooks + index * OUTLOOK_BYTES);
}

export function shareOfLetter(letter: i32): v128 {
  return v128.load_splat<f32>(poolShares + (letter << 2));
}

/** For four sets of letters, with their shares of the pool: the chance of holding one of each. */
export function holdingChances(outlook: Outlook, letters: v128, shares: v128): v128 {
  const one = f32x4.splat(1);
  const misses = f32x4.pmax(f32x4.sub(one, shares), f32x4.splat(0));
  let missing = v128.and(
    one,
    i32x4.eq(v128.and(letters, i32x4.splat(outlook.letters)), i32x4.splat(0)),
  );
  for (let draws = outlook.draws; draws > 0; draws--) missing = f32x4.mul(missing, misses);
  return f32x4.sub(one, missing);
}

/** The same, if a blank will do. */
export function fillingChances(outlook: Outlook, letters: v128, shares: v128): v128 {
  const use = f32x4.splat(BLANK_USE);
  const withBlanks = f32x4.add(shares, f32x4.mul(use, shareOfLetter(BLANK)));
  const chances = holdingChances(outlook, letters, withBlanks);
  if (!outlook.hasBlank) return chances;
  return f32x4.add(chances, f32x4.mul(use, f32x4.sub(f32x4.splat(1), chances)));
}
