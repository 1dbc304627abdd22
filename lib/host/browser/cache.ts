// What can be built again, in the browser's cache storage. It is streamed both ways, so that a word
// map is never in memory twice.
import { sha256 } from "npm:@noble/hashes@2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "npm:@noble/hashes@2.5.1/utils.js";
import { ASSETS, readAsset, SITE_NAME } from "./assets.ts";
import { type Asset, BUNDLED_CACHE } from "./places.ts";

const CACHE = `${SITE_NAME} built`;
const LENGTH = "tilepipe-length";
const UNPACKED = "unpacked-";
const CHUNK_BYTES = 2 ** 20;
/** Large entries are word maps. Beyond so many, the oldest goes. */
const [LARGE_BYTES, MOST_LARGE_ENTRIES] = [2 ** 24, 3];

/** Not by `crypto.subtle`, which a page has only over HTTPS. */
export function contentKey(...inputs: (Uint8Array | string)[]): Promise<string> {
  const hash = sha256.create();
  for (const input of inputs) {
    hash.update(utf8ToBytes(`${input.length}:`));
    hash.update(typeof input === "string" ? utf8ToBytes(input) : input);
  }
  return Promise.resolve(bytesToHex(hash.digest()).slice(0, 24));
}

/** Nothing where the browser has no such storage, or refuses it. */
function withCache<Result>(work: (cache: Cache) => Promise<Result>): Promise<Result | undefined> {
  return Promise.try(() => caches.open(CACHE)).then(work).catch(() => undefined);
}

function addressOf(name: string): string {
  return `built/${encodeURIComponent(name)}`;
}

export async function readCache(
  name: string,
  allocate: (bytes: number) => Uint8Array = (bytes) => new Uint8Array(bytes),
): Promise<Uint8Array | undefined> {
  const response = await withCache((cache) => cache.match(addressOf(name)));
  if (!response) return undefined;
  const bytes = allocate(Number(response.headers.get(LENGTH)));
  let filled = 0;
  const write = (chunk: Uint8Array): void => {
    bytes.set(chunk, filled);
    filled += chunk.length;
  };
  await response.body!.pipeTo(new WritableStream({ write })).catch(() => filled = NaN);
  return filled === bytes.length ? bytes : undefined;
}

/** Without room, it is built again next time. */
export async function writeCache(name: string, bytes: Uint8Array): Promise<void> {
  let sent = 0;
  const chunks = new ReadableStream({
    pull: (stream) =>
      sent < bytes.length ? stream.enqueue(bytes.slice(sent, sent += CHUNK_BYTES)) : stream.close(),
  });
  await withCache(async (cache) => {
    const large: Request[] = [];
    for (const key of await cache.keys()) {
      if (Number((await cache.match(key))?.headers.get(LENGTH)) > LARGE_BYTES) large.push(key);
    }
    const surplus = bytes.length > LARGE_BYTES ? large.slice(0, 1 - MOST_LARGE_ENTRIES) : [];
    for (const key of surplus) await cache.delete(key);
    const headers = { [LENGTH]: `${bytes.length}` };
    await cache.put(addressOf(name), new Response(chunks, { headers }));
  });
}

/** A word graph takes longer to unpack than all else at a visit's start, so the result is kept. */
export async function readUnpacked(asset: Asset): Promise<Uint8Array<ArrayBuffer>> {
  if (!asset.isSplit) return await readAsset(asset);
  const stored = await readCache(UNPACKED + asset.file);
  if (stored) return stored as Uint8Array<ArrayBuffer>;
  const bytes = await readAsset(asset);
  await withCache(async (cache) => {
    for (const key of await cache.keys()) {
      const [, file] = key.url.split(addressOf(UNPACKED));
      const isOutdated = file && !ASSETS.values().some((asset) => asset.file === file);
      if (isOutdated) await cache.delete(key);
    }
  });
  await writeCache(UNPACKED + asset.file, bytes);
  return bytes;
}

export async function cached(
  name: string,
  build: () => Uint8Array | Promise<Uint8Array>,
): Promise<Uint8Array> {
  const asset = ASSETS.get(`${BUNDLED_CACHE}/${name}`);
  const stored = await (asset ? readUnpacked(asset) : readCache(name));
  if (stored) return stored;
  const bytes = await build();
  await writeCache(name, bytes);
  return bytes;
}

/** A stored file has no times to know it by. */
export function factOfFile<Fact>(
  _path: string,
  _kind: string,
  work: () => Promise<Fact>,
): Promise<Fact> {
  return work();
}

export async function clearCache(): Promise<void> {
  await withCache(async (cache) => {
    for (const key of await cache.keys()) await cache.delete(key);
  });
}
