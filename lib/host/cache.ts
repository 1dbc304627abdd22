import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Reporter } from "../base/reporter.ts";
import { userCacheFolder } from "./environment.ts";
import { writeFile } from "./files.ts";

const CHECKSUM_BYTES = 4;

function cachePath(name: string): string {
  return join(userCacheFolder(), name);
}

/** A name for whatever is derived from exactly these inputs. */
export async function contentKey(...inputs: (Uint8Array | string)[]): Promise<string> {
  const { createHash } = await import("node:crypto");
  const hash = createHash("sha256");
  for (const input of inputs) hash.update(`${input.length}:`).update(input);
  return hash.digest("hex").slice(0, 24);
}

/** The cached bytes, read into what `allocate` gives; nothing if they are absent or damaged. */
export async function readCache(
  name: string,
  allocate: (bytes: number) => Uint8Array = (bytes) => new Uint8Array(bytes),
): Promise<Uint8Array | undefined> {
  using file = await Deno.open(cachePath(name)).catch(() => undefined);
  const info = await file?.stat();
  if (!file || !info?.isFile || info.size < CHECKSUM_BYTES) return undefined;
  const whole = allocate(info.size);
  for (let filled = 0; filled < whole.length;) {
    const count = file.readSync(whole.subarray(filled));
    if (count === null) return undefined;
    filled += count;
  }
  const bytes = whole.subarray(0, -CHECKSUM_BYTES);
  const checksum = new DataView(whole.buffer, whole.byteOffset).getUint32(bytes.length, true);
  return crc32(bytes) === checksum ? bytes : undefined;
}

/** Two processes may store the same entry at once: the last rename wins. Failure only warns. */
export async function writeCache(
  name: string,
  bytes: Uint8Array,
  reporter: Reporter,
): Promise<void> {
  const checksum = new Uint8Array(new Uint32Array([crc32(bytes)]).buffer);
  try {
    await writeFile(cachePath(name), ReadableStream.from([bytes, checksum]));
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
