// The files that ship with tilepipe: kernels, tables, the model and the pages. When it runs from a
// URL they have a place in the cache, and each is downloaded when it is first read.
import { checksum } from "../base/checksum.ts";
import { InputError } from "../base/errors.ts";
import { userCacheFolder } from "./environment.ts";
import { dirname, join, pathOfFileUrl, sep } from "./system_paths.ts";

const ROOT = new URL("../../", import.meta.url).href;
const DOWNLOAD_MILLISECONDS = 120_000;

export const IS_REMOTE = !ROOT.startsWith("file:");

/** An address is taken to serve the same files for ever, as Deno takes it to. */
function copyFolder(): string {
  return join(userCacheFolder(), `shipped-${checksum(ROOT).toString(16)}`);
}

/** The path of a file URL, or of a file that ships with tilepipe, for `readFile`. */
export function pathOfUrl(url: URL | string): string {
  return IS_REMOTE && `${url}`.startsWith(ROOT)
    ? join(copyFolder(), `${url}`.slice(ROOT.length))
    : pathOfFileUrl(url);
}

/** Downloads the file if it is one of ours that is not here yet. */
export async function fetchIfShipped(path: string): Promise<void> {
  if (!IS_REMOTE || !path.startsWith(copyFolder() + sep)) return;
  if (await Deno.stat(path).catch(() => false)) return;
  const url = new URL(path.slice(copyFolder().length + 1).replaceAll(sep, "/"), ROOT);
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MILLISECONDS) });
    const bytes = await response.bytes();
    if (!response.ok) throw new Error(`The server answered ${response.status}`);
    // Other threads may be reading it, or doing the same.
    const temporary = `${path}.${crypto.randomUUID()}.tmp`;
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeFile(temporary, bytes);
    await Deno.rename(temporary, path);
  } catch (error) {
    throw new InputError(`Cannot download ${url}: ${(error as Error).message.split("\n")[0]}`);
  }
}
