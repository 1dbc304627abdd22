// A phone's share. A lexicon with its leaves and word map takes about 80 MB, a bot and the analysis
// a table each, and each solving thread 25 MB.

const MEGABYTE = 2 ** 20;

export const MEMORY_BYTES = 288 * MEGABYTE;
export const MOST_OPEN_ENGINES = 1;
export const DISMISSALS_TO_RENEW = 1;
export const MAX_WORD_MAP_BYTES = 100 * MEGABYTE;
export const TABLE_BYTES = 16 * MEGABYTE;
export const RATION_BYTES = 78 * MEGABYTE;
export const IDLE_RATION_BYTES = 52 * MEGABYTE;
