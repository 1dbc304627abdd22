// In a tab there is no file system. These paths stand for the site's own files, and for storage.

/** The project's root, as `import.meta.url` gives it in the bundle. */
export const PROJECT = "/tilepipe";
export const BUNDLED_LEXICA = "/bundled/lexica";
/** Cache entries that were made when the site was. */
export const BUNDLED_CACHE = "/bundled/cache";
/** What is needed of an npm package's default export, as JSON. */
export const BUNDLED_PACKAGES = "/bundled/packages";
/** All below it is in the browser's storage. */
export const USER_DATA = "/data";

/** A file of the site's `assets` folder. It is gzipped, after `splitWords` if `isSplit`. */
export interface Asset {
  readonly file: string;
  readonly isSplit: boolean;
}
