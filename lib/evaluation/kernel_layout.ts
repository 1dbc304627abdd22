// How the kernel that reads a board's prospects and its host lay out what passes between them. The
// kernel imports these numbers as it is compiled.
import { MAX_LETTERS } from "../rules/tiles.ts";
import { AT, FEATURES, WIDTH } from "./columns.ts";
import { PLANE_AT, planeCount } from "./planes.ts";

export const [OPPONENT, MOVER] = [0, 1];

// An outlook, in 32-bit words.
/** Four words: the points that its tiles can be expected to have, as a sorted vector. */
export const OUTLOOK_POINTS = 0;
export const [OUTLOOK_LETTERS, OUTLOOK_DRAWS, OUTLOOK_HAS_BLANK] = [4, 5, 6];
export const OUTLOOK_WORDS = 8;
export const OUTLOOK_BYTES = OUTLOOK_WORDS * Int32Array.BYTES_PER_ELEMENT;

/** The kernel works out the columns from this one to the last, and counts them from here. */
export const FIRST_BOARD_FEATURE = AT.opponentShortPlays;
export const BOARD_FEATURES = FEATURES - FIRST_BOARD_FEATURE;

/** From each of the opponent's columns to the mover's. */
export const PLAYER_FEATURES = AT.moverShortPlays - AT.opponentShortPlays;
export const SHORT_PLAYS = AT.opponentShortPlays - FIRST_BOARD_FEATURE;
export const LONG_PLAYS = AT.opponentLongPlays - FIRST_BOARD_FEATURE;
export const BINGOS = AT.opponentBingos - FIRST_BOARD_FEATURE;
export const HOOKS = AT.opponentHooks - FIRST_BOARD_FEATURE;
export const FLOATERS = AT.floaters - FIRST_BOARD_FEATURE;

export const SCORE_BUCKETS = WIDTH.opponentShortPlays;
export const HOOK_BUCKETS = WIDTH.opponentHooks;

export const MOST_PLANES = planeCount(MAX_LETTERS);
export const {
  empty: EMPTY_PLANE,
  blanks: BLANKS_PLANE,
  points: POINTS_PLANE,
  letterPremium: LETTER_PREMIUM_PLANE,
  wordPremium: WORD_PREMIUM_PLANE,
  crossed: CROSSED_PLANES,
  crossScore: CROSS_SCORE_PLANES,
  leaveHooks: LEAVE_HOOK_PLANES,
  moverHooks: MOVER_HOOK_PLANES,
  opponentHooks: OPPONENT_HOOK_PLANES,
  letters: LETTER_PLANES,
} = PLANE_AT;
