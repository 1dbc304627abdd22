// What is known of a player's next rack: some letters for sure, and so many draws from the pool.
import { BLANK, letterBit, pointsOf } from "../../movegen/kernel/rules.as";
import { reserve } from "../../movegen/kernel/scratch.as";
import { POINTS_SCALE } from "../../movegen/kernel_layout.ts";
import { HELD_BYTES } from "../kernel_layout.ts";
import { shareOfLetter, typicalPoints } from "./pool.as";

@unmanaged
export class Outlook {
  /** What its tiles can be expected to be worth, highest first, in 16 bits each. */
  points: v128;
  letters: u32;
  draws: i32;
  hasBlank: bool;
}

const OUTLOOK_BYTES = 32;

/** A blank fits any square, but is seldom spent on one. */
const BLANK_USE: f32 = 0.4;

export const shownHeld = reserve(2 * HELD_BYTES);
const outlooks = reserve(2 * OUTLOOK_BYTES);

/** A byte for each, the lowest first. */
export function heldTiles(player: i32): u64 {
  return load<u64>(shownHeld + player * HELD_BYTES);
}

export function outlookAt(player: i32): Outlook {
  return changetype<Outlook>(outlooks + player * OUTLOOK_BYTES);
}

/** All but its points, which need the pool. */
export function setLetters(player: i32, held: u64, count: i32, draws: i32): void {
  const outlook = outlookAt(player);
  outlook.draws = draws;
  outlook.hasBlank = count > 0 && <u8> held == BLANK;
  let letters: u32 = 0;
  for (; count > 0; count--, held >>= 8) {
    letters |= select<u32>(0, letterBit(<u8> held), <u8> held == BLANK);
  }
  outlook.letters = letters;
}

export function setOutlook(player: i32, held: u64, count: i32, draws: i32): void {
  setLetters(player, held, count, draws);
  const points = changetype<usize>(outlookAt(player)) + offsetof<Outlook>("points");
  v128.store(points, typicalPoints(draws));
  // Rounding may leave the typical points out of order, so these go in from the low end.
  for (let end = points + (draws << 1); count > 0; count--, held >>= 8, end += 2) {
    const value = pointsOf(<u8> held) * POINTS_SCALE;
    let at = end;
    for (; at > points && load<i16>(at - 2) < value; at -= 2) store<i16>(at, load<i16>(at - 2));
    store<i16>(at, value);
  }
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
