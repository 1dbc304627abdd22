// How much scratch memory a kernel reserves, which only the kernel knows.
import { instantiate } from "./shared_memory.ts";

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
