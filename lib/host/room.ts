// How much memory the engine allows itself. A browser tab has less: see browser/room.ts.

const MEGABYTE = 2 ** 20;

/** Of one engine's shared memory. */
export const MEMORY_BYTES: number = 2048 * MEGABYTE;

/** Each holds a lexicon and perhaps its word map, so a mixed stream must not keep them all. */
export const MOST_OPEN_ENGINES: number = 4;

/** New threads cost a tenth of a second, and free the memory of the engines that were dismissed. */
export const DISMISSALS_TO_RENEW: number = 8;

/** A lexicon whose map would be larger is searched through its GADDAG alone. */
export const MAX_WORD_MAP_BYTES: number = 230 * MEGABYTE;

/** Of a solver's transposition table. */
export const TABLE_BYTES: number = 64 * MEGABYTE;

/** What rationed loans may take of an engine's memory, and how much of that may lie idle. */
export const RATION_BYTES: number = 768 * MEGABYTE;
export const IDLE_RATION_BYTES: number = 640 * MEGABYTE;
