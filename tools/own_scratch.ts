// Moves a kernel's scratch from the shared memory to one of its own, in WebAssembly's text format.
// V8 reads a shared memory's size again after every store, and checks no address that is a constant.
import binaryen from "npm:assemblyscript@0.28.20/binaryen";
import { createSharedMemory, instantiate, OWN_SCRATCH_PAGES } from "../lib/host/shared_memory.ts";
import { IN_SHARED } from "../lib/movegen/kernel_layout.ts";

/** Takes `IN_SHARED` out of every offset that has it, and names that memory there. */
export function withSharedNamed(memory: string, text: string): string {
  return text.replace(
    / offset=(\d+)/g,
    (all, offset) => +offset < IN_SHARED ? all : ` ${memory} offset=${offset - IN_SHARED}`,
  );
}

/** An access that names no memory goes to the first. */
export function withOwnScratch(text: string): string {
  const [shared, name] = /\(import "env" "memory" \(memory (\S+) /.exec(text)!;
  const pages = `${OWN_SCRATCH_PAGES} ${OWN_SCRATCH_PAGES}`;
  const own = `(import "scratch.as" "memory" (memory $scratch ${pages}))`;
  return withSharedNamed(name, withConstantAddresses(text)).replace(
    shared,
    () => `${own} ${shared}`,
  );
}

/** The globals that `reserve` sets are those that move with the scratch area, and are set once. */
function withConstantAddresses(text: string): string {
  const names = [...text.matchAll(/^ \(global (\S+) \(mut i32\)/gm)].map(([, name]) => name)
    .filter((name) => text.split(`(global.set ${name}\n`).length === 2);
  const exports = names.map((name) => `(export "${name}" (global ${name}))`).join("");
  const binary = binaryen.parseText(text.replace("\n (export ", (next) => exports + next));
  const module = new WebAssembly.Module(new Uint8Array(binary.emitBinary()));
  const [here, further] = [0, 64].map((address) =>
    instantiate<Record<string, WebAssembly.Global>>(module, createSharedMemory(), {
      address,
      bytes: Infinity,
    })
  );
  return names.filter((name) => further[name].value !== here[name].value).reduce(
    (code, name) => code.replaceAll(`(global.get ${name})`, `(i32.const ${here[name].value})`),
    text,
  );
}
