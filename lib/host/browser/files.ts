import { InputError } from "../../base/errors.ts";
import { ASSETS } from "./assets.ts";
import { readUnpacked } from "./cache.ts";
import { dirname } from "./paths.ts";
import { readStored, removeStored, SAVED_AT, writeStored } from "./storage.ts";

export { removeStored as removeFile };

export async function readFile(path: string, maxBytes: number): Promise<Uint8Array<ArrayBuffer>> {
  const asset = ASSETS.get(path);
  const bytes = await (asset ? readUnpacked(asset) : readStored(path));
  if (!bytes) throw new InputError(`${path}: No such file`);
  if (bytes.length <= maxBytes) return bytes;
  throw new InputError(`${path}: File is larger than the limit of ${maxBytes} bytes`);
}

export async function readText(path: string, maxBytes: number): Promise<string> {
  return new TextDecoder().decode(await readFile(path, maxBytes));
}

export function writeFile(path: string, data: string | Uint8Array): Promise<void> {
  return writeStored(path, typeof data === "string" ? new TextEncoder().encode(data) : data);
}

export function destinationOf(path: string): { info?: { mtime: Date } } {
  return SAVED_AT.has(path) ? { info: { mtime: new Date(SAVED_AT.get(path)!) } } : {};
}

export function isFile(path: string): Promise<boolean> {
  return Promise.resolve(ASSETS.has(path) || SAVED_AT.has(path));
}

export function filesIn(folder: string): string[] {
  return [...ASSETS.keys(), ...SAVED_AT.keys()].filter((path) => dirname(path) === folder)
    .map((path) => path.slice(folder.length + 1)).sort();
}
