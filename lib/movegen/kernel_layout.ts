// How the generator's kernel and its host lay out what passes between them. The kernel imports
// these numbers as it is compiled.

// A listed move, in 32-bit words. Score and equity are also read together, as one 64-bit number.
export const [MOVE_SCORE, MOVE_EQUITY] = [0, 1];
/** Two words: the tiles placed or exchanged, a byte each, the last in the lowest. */
export const MOVE_TILES = 2;
export const MOVE_PLACE = 4;
export const MOVE_WORDS = 6;
export const MOVE_BYTES = MOVE_WORDS * Int32Array.BYTES_PER_ELEMENT;

// A move's place. The word's length is in the lowest bits, and each field but `down` fits the mask.
export const [TILE_COUNT_SHIFT, DOWN_SHIFT, COLUMN_SHIFT, ROW_SHIFT] = [8, 13, 14, 19];
export const PLACE_MASK = 31;
export const EXCHANGE_PLACE = 1 << 24;

/** A list with this margin keeps moves however far they are behind the best. */
export const ANY_MARGIN = 1 << 30;

/**
 * As part of a load's or a store's offset, it says that the address is in the engine's memory, not in
 * scratch. tools/kernel_builds.ts takes it out again. Searches and the board reader must say so.
 */
export const IN_SHARED = 1 << 30;

/** The cache of hooks has 2 to this power of slots. */
export const HOOK_CACHE_BITS = 18;
export const HOOK_SLOT_BYTES = 16;
export const HOOK_CACHE_BYTES = HOOK_SLOT_BYTES << HOOK_CACHE_BITS;

/** How many boards can share their searches: see kernel/siblings.as.ts. */
export const MOST_SIBLINGS = 16;

// In a sorted vector, tile points and square multipliers are scaled so that their product is in
// thousandths.
export const [POINTS_SCALE, MULTIPLIER_SCALE] = [125, 8];
export const SORTED_VECTOR_LENGTH = 8;

/** In bytes. The word map starts with two indexes for each length, and then the playable table. */
export const PLAYABLE_OFFSET = 1024;
