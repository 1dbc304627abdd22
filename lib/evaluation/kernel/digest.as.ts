// A digest is all that the features need of one lane, and what was last worked out from it.
// Invariant: a part goes with the pool or the outlook whose stamp is beside it.
import { MAX_SIZE, RACK_SIZE } from "../../movegen/kernel/rules.as";
import {
  BOARD_FEATURES,
  FLOATERS,
  HOOK_BUCKETS,
  HOOKS,
  LONG_PLAYS,
  SHORT_PLAYS,
} from "../kernel_layout.ts";

// A row holds a lane's best chance for each of one player's features. Before each run of scores it
// has cells for those that are too low to count, which then need no branch.
export const SPARE_CELLS = 4;
export const SHORT_CELLS = SPARE_CELLS + SHORT_PLAYS;
/** Here and from here on, a cell is so many after its feature. */
export const CELL_SHIFT = 2 * SPARE_CELLS;
export const LONG_CELLS = CELL_SHIFT + LONG_PLAYS;
export const HOOK_CELLS = CELL_SHIFT + HOOKS;
/** Only the opponent's row has these. */
export const FLOATER_CELLS = HOOK_CELLS + HOOK_BUCKETS;
export const FLOATER_COUNT = BOARD_FEATURES - FLOATERS;

/** Scores are in 125ths of a point, and their buckets are five points wide. */
export const BUCKET_WIDTH = 625;

/** Eight spans. Numbers have 16 bits, unless they are chances. */
@unmanaged
export class Block {
  // How many times each tile counts, most first, in pairs: of four spans, then of the other four.
  firstPairs: v128;
  secondPairs: v128;
  thirdPairs: v128;
  laterFirstPairs: v128;
  laterSecondPairs: v128;
  laterThirdPairs: v128;
  /** A score plus `base`, up to `cap`, is `BUCKET_WIDTH` times its cell. */
  base: v128;
  cap: v128;
  /** The counts of narrow squares before the span, and up to its end, each as a swizzle's index. */
  before: v128;
  after: v128;
  /** How easily a word passes through the tiles that are there. */
  eases: v128;
  laterEases: v128;
  /** For a bingo through one tile, that letter's cell. Otherwise 0. */
  floaters: v128;
}

export const BLOCK_SPANS = 8;
export const BLOCK_BYTES = 13 * 16;
export const MOST_SPANS = MAX_SIZE * RACK_SIZE;

/** With room for a last pair of vectors that runs over. */
export const NARROW_BYTES = (MAX_SIZE + 8 & ~7) * 4;

const HOOK_LETTERS = 32;
const HOOK_SHARES = HOOK_LETTERS + HOOK_BUCKETS * 4;
const NARROW_LETTERS = HOOK_SHARES + HOOK_BUCKETS * 4;
const NARROW_SHARES = NARROW_LETTERS + NARROW_BYTES;
const MOVER_ROW = NARROW_SHARES + NARROW_BYTES;
const OPPONENT_ROW = MOVER_ROW + FLOATER_CELLS * 4;
const BLOCKS = OPPONENT_ROW + (FLOATER_CELLS + FLOATER_COUNT) * 4;
export const DIGEST_BYTES = BLOCKS + (MOST_SPANS / BLOCK_SPANS + 1) * BLOCK_BYTES + 63 & ~63;

@unmanaged
export class Digest {
  /** 0 if no play fits along the lane, and then nothing else is set. */
  blockCount: i32;
  /** Of the empty squares that allow some letters, but not all. */
  narrowCount: i32;
  poolStamp: f64;
  opponentStamp: f64;
  moverStamp: f64;

  /** By bucket, the letters that score so much as a hook. */
  @inline
  get hookLetters(): usize {
    return changetype<usize>(this) + HOOK_LETTERS;
  }

  /** By bucket, the greatest share of the pool that one of those has. */
  @inline
  get hookShares(): usize {
    return changetype<usize>(this) + HOOK_SHARES;
  }

  /** For each narrow square, the letters that it allows. */
  @inline
  get narrowLetters(): usize {
    return changetype<usize>(this) + NARROW_LETTERS;
  }

  /** For each, those letters' share of the pool. */
  @inline
  get narrowShares(): usize {
    return changetype<usize>(this) + NARROW_SHARES;
  }

  @inline
  row(isOpponent: bool): usize {
    return changetype<usize>(this) + (isOpponent ? OPPONENT_ROW : MOVER_ROW);
  }

  @inline
  get blocks(): usize {
    return changetype<usize>(this) + BLOCKS;
  }
}
