import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Reporter } from "../base/reporter.ts";
import { userCacheFolder } from "./environment.ts";
import { isFile, writeFile } from "./files.ts";

/** Part of each file's name, so that versions which share the folder do not undo each other's work. */
const FORMAT = 2;

function cachePath(name: string): string {
  return join(userCacheFolder(), `${name}.${FORMAT}`);
}

/** A name for whatever is derived from exactly these inputs. */
export async function contentKey(...inputs: (Uint8Array | string)[]): Promise<string> {
  const { createHash } = await import("node:crypto");
  const hash = createHash("sha256");
  for (const input of inputs) hash.update(`${input.length}:`).update(input);
  return hash.digest("hex").slice(0, 24);
}

/** Ties an entry to its name and length, so that a cut or misplaced one is known unread. */
function labelOf(name: string, length: number): number {
  return crc32(`${name}:${length}`);
}

/** The cached bytes, read into what `allocate` gives; nothing if they are absent or damaged. */
export async function readCache(
  name: string,
  allocate: (bytes: number) => Uint8Array = (bytes) => new Uint8Array(bytes),
): Promise<Uint8Array | undefined> {
  if (!await isFile(cachePath(name))) return undefined;
  using file = await Deno.open(cachePath(name)).catch(() => undefined);
  const head = new Uint32Array(2);
  if (!file || !fill(new Uint8Array(head.buffer), file)) return undefined;
  const [label, checksum] = head;
  const length = file.statSync().size - head.byteLength;
  if (label !== labelOf(name, length)) return undefined;
  const bytes = allocate(length);
  return fill(bytes, file) && crc32(bytes) === checksum ? bytes : undefined;
}

function fill(bytes: Uint8Array, file: Deno.FsFile): boolean {
  for (let filled = 0; filled < bytes.length;) {
    const count = file.readSync(bytes.subarray(filled));
    if (count === null) return false;
    filled += count;
  }
  return true;
}

/** Two processes may store the same entry at once: the last rename wins. Failure only warns. */
export async function writeCache(
  name: string,
  bytes: Uint8Array,
  reporter: Reporter,
): Promise<void> {
  const head = new Uint8Array(Uint32Array.of(labelOf(name, bytes.length), crc32(bytes)).buffer);
  // Whatever is in the way is damaged, be it read-only or a link.
  await Deno.remove(cachePath(name)).catch(() => {});
  try {
    await writeFile(cachePath(name), ReadableStream.from([head, bytes]));
  } catch (error) {
    reporter.warn(`${(error as Error).message}; it will be built again next time`);
  }
}

/** The entry called `name`, built and stored first if need be. */
export async function cached(
  name: string,
  build: () => Uint8Array | Promise<Uint8Array>,
  reporter: Reporter,
): Promise<Uint8Array> {
  const stored = await readCache(name);
  if (stored) return stored;
  const bytes = await build();
  await writeCache(name, bytes, reporter);
  return bytes;
}
