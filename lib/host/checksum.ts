// Checksums of tables and files. A short command would end before V8 had made the plain loop fast.
import { type AddStripes, checksum, STRIPE_BYTES } from "../base/checksum.ts";
import { fill } from "./files.ts";
import { compileKernel } from "./shared_memory.ts";

const CHUNK_BYTES = 128 * 1024;

let started: Promise<AddStripes> | undefined;

async function startKernel(): Promise<AddStripes> {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true });
  const module = await compileKernel(new URL("./kernel.wasm", import.meta.url));
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  const [own, room] = [
    new Int32Array(memory.buffer, 0, 4),
    new Uint8Array(memory.buffer, STRIPE_BYTES),
  ];
  return (lanes, stripes) => {
    own.set(lanes);
    for (let start = 0; start < stripes.length; start += room.length) {
      const run = stripes.subarray(start, start + room.length);
      room.set(run);
      (exports.addStripes as (end: number) => void)(STRIPE_BYTES + run.length);
    }
    lanes.set(own);
  };
}

export async function checksumOf(bytes: Uint8Array): Promise<number> {
  return checksum(bytes, 0, await (started ??= startKernel()));
}

/** Its length and checksum, found without holding it. Nothing unless it is a file to be read. */
export async function fingerprintOf(path: string, maxBytes: number): Promise<string | undefined> {
  const addStripes = await (started ??= startKernel());
  try {
    const { isFile, size } = Deno.statSync(path);
    if (!isFile || size > maxBytes) return undefined;
    using file = Deno.openSync(path);
    const chunk = new Uint8Array(CHUNK_BYTES);
    let sum = 0;
    for (let left = size; left > 0; left -= CHUNK_BYTES) {
      sum = checksum(fill(chunk, file), sum, addStripes);
    }
    return `${size}-${sum.toString(16)}`;
  } catch {
    return undefined;
  }
}
