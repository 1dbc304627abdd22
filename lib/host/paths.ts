import { nodeModule } from "./node.ts";

export { delimiter, dirname, join, resolve } from "./system_paths.ts";
/** The path of a file that ships with tilepipe. */
export { pathOfUrl as fileURLToPath } from "./shipped.ts";

/** What `import()` takes for a user's path or URL. */
export function addressOf(pathOrUrl: string): string {
  return /^(file|https?):\/\//i.test(pathOrUrl)
    ? pathOrUrl
    : nodeModule("node:url").pathToFileURL(pathOrUrl).href;
}
