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

/** For four sets of letters, by their shares of the pool: the chance that one draw is none. */
export function missesOf(shares: v128): v128 {
  return f32x4.pmax(f32x4.sub(f32x4.splat(1), shares), f32x4.splat(0));
}

export function sharesWithBlanks(shares: v128): v128 {
  return f32x4.add(shares, f32x4.mul(f32x4.splat(BLANK_USE), shareOfLetter(BLANK)));
}

/** For sixteen sets of letters, with their misses: the chance of holding one of each. */
export function findHoldingChances(
  held: v128,
  draws: i32,
  sets: usize,
  misses: usize,
  into: usize,
): void {
  const first = v128.load(misses), second = v128.load(misses, 16);
  const third = v128.load(misses, 32), fourth = v128.load(misses, 48);
  let a = lacking(held, v128.load(sets)), b = lacking(held, v128.load(sets, 16));
  let c = lacking(held, v128.load(sets, 32)), d = lacking(held, v128.load(sets, 48));
  for (; draws > 0; draws--) {
    a = f32x4.mul(a, first);
    b = f32x4.mul(b, second);
    c = f32x4.mul(c, third);
    d = f32x4.mul(d, fourth);
  }
  const one = f32x4.splat(1);
  v128.store(into, f32x4.sub(one, a));
  v128.store(into, f32x4.sub(one, b), 16);
  v128.store(into, f32x4.sub(one, c), 32);
  v128.store(into, f32x4.sub(one, d), 48);
}

function lacking(held: v128, sets: v128): v128 {
  return v128.and(f32x4.splat(1), i32x4.eq(v128.and(sets, held), i32x4.splat(0)));
}

/** For a player who holds a blank. */
export function chancesWithBlank(chances: v128): v128 {
  return f32x4.add(chances, f32x4.mul(f32x4.splat(BLANK_USE), f32x4.sub(f32x4.splat(1), chances)));
}
