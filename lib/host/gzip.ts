// A file whose name ends in .gz is compressed.
import { InputError } from "../base/errors.ts";
import { readFile, writeFile } from "./files.ts";
import { nodeModule } from "./node.ts";

export async function readMaybeGzipped(path: string, maxBytes: number): Promise<Uint8Array> {
  const bytes = await readFile(path, maxBytes);
  try {
    return path.endsWith(".gz")
      ? nodeModule("node:zlib").gunzipSync(bytes, { maxOutputLength: maxBytes, chunkSize: 2 ** 22 })
      : bytes;
  } catch (error) {
    throw new InputError(`${path}: Cannot unpack: ${(error as Error).message}`);
  }
}

export function writeMaybeGzipped(path: string, data: Uint8Array | string): Promise<void> {
  return writeFile(path, path.endsWith(".gz") ? nodeModule("node:zlib").gzipSync(data) : data);
}
