// How the kernel that reads a board's prospects and its host lay out what passes between them. The
// kernel imports these numbers as it is compiled.
import { MAX_LETTERS } from "../rules/tiles.ts";
import { AT, FEATURES, WIDTH } from "./columns.ts";
import { PLANE_AT, planeCount } from "./planes.ts";

export const [OPPONENT, MOVER] = [0, 1];

/** The tiles that a player is known to hold, a byte each. */
export const HELD_BYTES = 8;

// A move to describe, in bytes. Its tiles are as in a `Move`.
export const [CANDIDATE_LANE, CANDIDATE_START, CANDIDATE_LENGTH, CANDIDATE_TILES] = [0, 1, 2, 3];
export const CANDIDATE_BYTES = 32;
/** The lane of an exchange or a pass. */
export const NO_LANE = 255;
/** At one time. */
export const MOST_CANDIDATES = 32;

/** What goes with a row, in 64-bit floats. */
export const [ROW_LEAVE_VALUE, ROW_UNSEEN] = [0, 1];

export const {
  exactBag: EXACT_BAG,
  roughBag: ROUGH_BAG,
  tilesPlayed: TILES_PLAYED,
  leaveBalance: LEAVE_BALANCE,
  leaveValue: LEAVE_VALUE,
  drawGain: DRAW_GAIN,
  poolGain: POOL_GAIN,
  poolSpread: POOL_SPREAD,
  bingoChance: BINGO_CHANCE,
  leavePoints: LEAVE_POINTS,
  leaveTiles: LEAVE_TILES,
  poolTiles: POOL_TILES,
  poolVowels: POOL_VOWELS,
  poolPoints: POOL_POINTS,
  poolImbalance: POOL_IMBALANCE,
  poolBlanks: POOL_BLANKS,
} = AT;
export const { exactBag: EXACT_BAGS, roughBag: BAG_KNOTS } = WIDTH;

/** The board's columns go from this one to the last, and are counted from here. */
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
