import { checksum } from "../../base/checksum.ts";
import { readFile } from "./files.ts";

export function checksumOf(bytes: Uint8Array): Promise<number> {
  return Promise.resolve(checksum(bytes));
}

export async function fingerprintOf(path: string, maxBytes: number): Promise<string | undefined> {
  const bytes = await readFile(path, maxBytes).catch(() => undefined);
  return bytes && `${bytes.length}-${checksum(bytes).toString(16)}`;
}
