import { checksum } from "../base/checksum.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { checksumOf } from "./checksum.ts";
import { userCacheFolder } from "./environment.ts";
import { type Allocate, fill, isFile, writeFile } from "./files.ts";
import { join } from "./system_paths.ts";

/** Part of each file's name, so that versions which share the folder do not undo each other's work. */
const FORMAT = 3;

/** Plain TypeScript has the checksum of so few bytes before its kernel would have started. */
const SMALL_BYTES = 4096;
// How long before this process began a file must have last changed. The coarsest file systems count
// time in steps of two seconds. A user may also write to a file through a memory map, and Linux
// notes no further change of a page until it has saved it, which takes half a minute.
const [OWN_SETTLING_SECONDS, SETTLING_SECONDS] = [3, 60];

function cachePath(name: string): string {
  return join(userCacheFolder(), `${name}.${FORMAT}`);
}

/** A name for whatever is derived from exactly these inputs. */
export async function contentKey(...inputs: (Uint8Array | string)[]): Promise<string> {
  const parts = inputs.flatMap((input) => [`${input.length}:`, input])
    .map((part) => typeof part === "string" ? new TextEncoder().encode(part) : part);
  const whole = new Uint8Array(parts.reduce((total, { length }) => total + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return new Uint8Array(await crypto.subtle.digest("SHA-256", whole)).toHex().slice(0, 24);
}

/** Ties an entry to its name and length, so that a cut or misplaced one is known unread. */
function labelOf(name: string, length: number): number {
  return checksum(`${name}:${length}`);
}

/** The cached bytes, read into what `allocate` gives; nothing if they are absent or damaged. */
export async function readCache(
  name: string,
  allocate: Allocate = (bytes) => new Uint8Array(bytes),
): Promise<Uint8Array | undefined> {
  if (!await isFile(cachePath(name))) return undefined;
  using file = await Promise.try(() => Deno.openSync(cachePath(name))).catch(() => undefined);
  const head = new Uint32Array(2);
  if (!file || fill(new Uint8Array(head.buffer), file).length < head.byteLength) return undefined;
  const [label, sum] = head;
  const length = file.statSync().size - head.byteLength;
  if (label !== labelOf(name, length)) return undefined;
  const bytes = fill(allocate(length), file);
  if (bytes.length !== length) return undefined;
  const found = length < SMALL_BYTES
    ? checksum(bytes)
    : await factOfFile(cachePath(name), "entry", () => checksumOf(bytes), OWN_SETTLING_SECONDS);
  return found === sum ? bytes : undefined;
}

/** What `work` finds in a file, remembered while its inode, size and times stay as they are. */
export async function factOfFile<Fact>(
  path: string,
  kind: string,
  work: () => Promise<Fact>,
  settlingSeconds: number = SETTLING_SECONDS,
): Promise<Fact> {
  const identity = await Promise.try(identityOf, path, settlingSeconds).catch(() => undefined);
  const stored = identity && await readCache(`${kind}-${identity}`);
  if (stored) return JSON.parse(new TextDecoder().decode(stored));
  const fact = await work();
  if (identity && fact !== undefined) {
    await writeCache(`${kind}-${identity}`, new TextEncoder().encode(JSON.stringify(fact)), SILENT);
  }
  return fact;
}

/** Nothing for a file that changed lately, as it could again with no change of its times. */
function identityOf(path: string, seconds: number): string | undefined {
  const { isFile, dev, ino, size, mtime, ctime } = Deno.statSync(path);
  if (!isFile || !ino || !mtime || !ctime) return undefined;
  if (Math.max(+mtime, +ctime) > performance.timeOrigin - 1000 * seconds) return undefined;
  return [dev, ino, size, +mtime, +ctime].join("-");
}

/** Two processes may store the same entry at once: the last rename wins. Failure only warns. */
export async function writeCache(
  name: string,
  bytes: Uint8Array,
  reporter: Reporter,
): Promise<void> {
  const head = new Uint8Array(
    Uint32Array.of(labelOf(name, bytes.length), await checksumOf(bytes)).buffer,
  );
  // Whatever is in the way is damaged, be it read-only or a link.
  await Deno.remove(cachePath(name)).catch(() => {});
  try {
    await writeFile(cachePath(name), ReadableStream.from([head, bytes]));
  } catch (error) {
    reporter.warn(`${(error as Error).message}; it will be built again next time`);
  }
}

/** The entry called `name`, built and stored first if need be. Only an old one is in `allocate`'s. */
export async function cached(
  name: string,
  build: () => Uint8Array | Promise<Uint8Array>,
  reporter: Reporter,
  allocate?: Allocate,
): Promise<Uint8Array> {
  const stored = await readCache(name, allocate);
  if (stored) return stored;
  const bytes = await build();
  await writeCache(name, bytes, reporter);
  return bytes;
}
