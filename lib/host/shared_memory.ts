// One WebAssembly memory that every thread and kernel shares. A block is either allocated, for
// as long as the memory lasts, or borrowed (see loans.ts).
import { InputError } from "../base/errors.ts";
import { readFile } from "./files.ts";
import { fileURLToPath } from "./paths.ts";
import { MEMORY_BYTES } from "./room.ts";

const PAGE_BYTES = 65536;
const ALIGNMENT = 64;

/** Just under 2 GB, so that an address is the same as a signed or an unsigned 32-bit number. */
export const MAX_PAGES = 32767;

/** Of a kernel that has a memory of its own for scratch: see tools/own_scratch.ts. */
export const OWN_SCRATCH_PAGES = 42;

// The first page holds the count of bytes handed out, any constants that a kernel has, and the
// record of loans.
const FIRST_BLOCK = PAGE_BYTES;

/** The memory is as it was before the request, so the caller may go on without. */
export class NoRoom extends InputError {}

/** Some browsers set aside all of `mostBytes` at once. */
export function createSharedMemory(mostBytes: number = MEMORY_BYTES): WebAssembly.Memory {
  const maximum = Math.min(MAX_PAGES, Math.ceil((FIRST_BLOCK + mostBytes) / PAGE_BYTES));
  return new WebAssembly.Memory({ initial: 1, maximum, shared: true });
}

/** The address of `bytes` zeroed bytes. Any thread may ask. */
export function allocate(memory: WebAssembly.Memory, bytes: number): number {
  const size = Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
  const handedOut = new BigUint64Array(memory.buffer, 0, 1);
  for (;;) {
    const before = Atomics.load(handedOut, 0);
    const address = FIRST_BLOCK + Number(before);
    growTo(memory, address + size);
    const after = before + BigInt(size);
    if (Atomics.compareExchange(handedOut, 0, before, after) === before) return address;
  }
}

export function growTo(memory: WebAssembly.Memory, bytes: number): void {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  try {
    // Growing by nothing also brings this thread's view up to date with the others' growth.
    memory.grow(Math.max(0, pages - memory.grow(0)));
  } catch {
    // Another thread may have taken the last pages for both.
    if (memory.grow(0) >= pages) return;
    const limit = MEMORY_BYTES < 2 ** 30
      ? `${MEMORY_BYTES / 2 ** 20} MB`
      : `${MEMORY_BYTES / 2 ** 30} GB`;
    throw new NoRoom(`The job needs more than the engine's ${limit} of memory; use fewer threads`);
  }
}

/** A copy of `data` in the memory; its `byteOffset` is its address. */
export function share(memory: WebAssembly.Memory, data: ArrayBufferView): Uint8Array {
  const copy = allocateBytes(memory, data.byteLength);
  copy.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  return copy;
}

export function allocateBytes(memory: WebAssembly.Memory, bytes: number): Uint8Array {
  const address = allocate(memory, bytes);
  return new Uint8Array(memory.buffer, address, bytes);
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Once on each thread. */
export function compileKernel(url: URL): Promise<WebAssembly.Module> {
  const path = fileURLToPath(url);
  if (!compiled.has(path)) {
    compiled.set(path, readFile(path, Infinity).then((bytes) => new WebAssembly.Module(bytes)));
  }
  return compiled.get(path)!;
}

/** Bytes of the memory. */
export interface Block {
  readonly address: number;
  readonly bytes: number;
  /** Only if that is not the shared one. */
  readonly memory?: WebAssembly.Memory;
}

/** Zeroed bytes in a new memory, if the kernel was built to keep its state in one. */
export function ownScratch(kernel: WebAssembly.Module): Block | undefined {
  if (WebAssembly.Module.imports(kernel).filter(({ kind }) => kind === "memory").length < 2) return;
  const memory = new WebAssembly.Memory({ initial: OWN_SCRATCH_PAGES, maximum: OWN_SCRATCH_PAGES });
  return { address: 0, bytes: memory.buffer.byteLength, memory };
}

/** The exports of a new instance, which keeps its state in the zeroed block `scratch`. */
export function instantiate<Exports>(
  kernel: WebAssembly.Module,
  memory: WebAssembly.Memory,
  scratch: Block,
): Exports {
  const imports = {
    env: { memory, "Date.now": Date.now },
    "scratch.as": { scratchStart: scratch.address, memory: scratch.memory! },
  };
  const { exports } = new WebAssembly.Instance(kernel, imports);
  if ((exports.scratchUsed as () => number)() > scratch.bytes) {
    throw new Error("A kernel reserves more scratch memory than it was given");
  }
  return exports as Exports;
}

/** Past the end of every memory, so that a kernel that wrote there as it starts would trap. */
const NOWHERE = { address: 2 ** 31 - 64, bytes: Infinity };

const sizes = new WeakMap<WebAssembly.Module, number>();

export function scratchBytes(kernel: WebAssembly.Module, memory: WebAssembly.Memory): number {
  if (!sizes.has(kernel)) {
    const probe = instantiate<{ scratchUsed(): number }>(kernel, memory, NOWHERE);
    sizes.set(kernel, probe.scratchUsed());
  }
  return sizes.get(kernel)!;
}
