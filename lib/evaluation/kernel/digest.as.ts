// A digest is all that the features need of one lane, and what was last worked out from it.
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
/** For each narrow square, and one more. With the hooks, they are worked out sixteen at a time. */
export const NARROW_CELLS = HOOK_CELLS + HOOK_BUCKETS;
const SET_COUNT = HOOK_BUCKETS + MAX_SIZE + 16 & ~15;
/** Only the opponent's row has these. */
export const FLOATER_CELLS = HOOK_CELLS + SET_COUNT;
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

const LETTER_SETS = 16;
const MISSES = LETTER_SETS + SET_COUNT * 4;
const MOVER_ROW = MISSES + SET_COUNT * 4;
const OPPONENT_ROW = MOVER_ROW + FLOATER_CELLS * 4;
const BLOCKS = OPPONENT_ROW + (FLOATER_CELLS + FLOATER_COUNT) * 4;
export const DIGEST_BYTES = BLOCKS + (MOST_SPANS / BLOCK_SPANS + 1) * BLOCK_BYTES + 63 & ~63;

@unmanaged
export class Digest {
  spanCount: i32;
  /** These come first. */
  bingoCount: i32;
  /** Of the empty squares that allow some letters, but not all. */
  narrowCount: i32;

  /** By bucket, the letters that score so much as a hook. Then those of each narrow square. */
  @inline
  get letterSets(): usize {
    return changetype<usize>(this) + LETTER_SETS;
  }

  /** For each of those sets, the chance that one draw from the pool does not suit it. */
  @inline
  get misses(): usize {
    return changetype<usize>(this) + MISSES;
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
