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

export function shareOf(letters: u32): f32 {
  let share: f32 = 0;
  for (; letters != 0; letters &= letters - 1) {
    share += load<f32>(poolShares + (ctz(letters) << 2), 4);
  }
  return share;
}

/** The chance of holding one of `letters`, whose share of the pool is `share`. */
export function holdingChance(outlook: Outlook, letters: u32, share: f32): f32 {
  if ((outlook.letters & letters) != 0) return 1;
  let missing: f32 = 1;
  for (let draw = 0; draw < outlook.draws; draw++) missing *= max<f32>(0, 1 - share);
  return 1 - missing;
}

/** The same, if a blank will do. */
export function fillingChance(outlook: Outlook, letters: u32, share: f32): f32 {
  const chance = holdingChance(outlook, letters, share + BLANK_USE * load<f32>(poolShares + BLANK));
  return outlook.hasBlank ? chance + BLANK_USE * (1 - chance) : chance;
}
