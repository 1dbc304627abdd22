export { delimiter, dirname, join, resolve } from "node:path";
/** The path of a file that ships with tilepipe. */
export { fileURLToPath } from "node:url";
