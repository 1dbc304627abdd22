// What a page may ask for. It imports nothing, so that the page can keep to these too.
export const MOST_FILES = 2000;
export const MOST_FILE_BYTES = 6 * 2 ** 20;
/** Room for the files in base 64, and their names. */
export const MOST_MESSAGE_LENGTH = 9 * 2 ** 20;
export const MOST_MESSAGES_A_SECOND = 200;
/** Under way at once, on one connection. */
export const MOST_REQUESTS = 64;
/** Under way at once, on all connections. */
export const MOST_SEARCHES = 12;
export const MOST_SECONDS = 600;
export const MOST_NAMED = 10;
export const MOST_LISTED = 2000;
