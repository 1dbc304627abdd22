// How the endgame kernel and its host lay out what passes between them. The kernel imports these
// numbers as it is compiled.

/** Beyond any value. */
export const INFINITE = 20_000;

/** A search of this depth guesses nothing, and picks its moves for the shortest proof. */
export const PROOF_DEPTH = 63;

/** A move is searched one ply less deep for every so many points that it seems to fall short. */
export const POINTS_A_PLY = 8;

/**
 * When both have passed, the first faces the same choice again, so more rounds change no position's
 * value. The kernel is never shown more passes left than these.
 */
export const DECIDING_PASSES = 2;

/** How a search ended. */
export const [GUESSED, PROVEN, STOPPED] = [0, 1, 2];

// Where the host shows the tiles, in bytes. Each group has its tiles, the last first, and its count.
export const [SHOWN_RACK, SHOWN_OTHER_RACK, SHOWN_BAG, SHOWN_BYTES] = [0, 8, 16, 24];
export const COUNT_BYTE = 7;

/** A move, in bytes: the tiles that it places by position in its lane, then these two. */
export const [MOVE_LINE, MOVE_DOWN, MOVE_BYTES] = [30, 31, 32];
