// V8 builds a constant vector with three or four instructions wherever it is used, even in a loop.
// It reads a global that may change with one, so a kernel's constant vectors are moved to those.
import binaryen from "npm:assemblyscript@0.28.20/binaryen";

/** In code, not as the first value of a global. */
const CONSTANT = /(?<!\(global .*)\(v128\.const [^)]*\)/g;
/** These take one instruction as they are. */
const ALL_BITS_ALIKE = /( 0x0{8}){4}|( 0xf{8}){4}/;

export function withVectorsInGlobals(wasm: Uint8Array, keepNames: boolean): Uint8Array {
  const names = new Map<string, string>();
  const read = binaryen.readBinary(wasm);
  read.setFeatures(binaryen.Features.All);
  const code = read.emitText().replace(CONSTANT, (constant) => {
    if (ALL_BITS_ALIKE.test(constant)) return constant;
    if (!names.has(constant)) names.set(constant, `$vector${names.size}`);
    return `(global.get ${names.get(constant)})`;
  });
  if (names.size === 0) return wasm;
  const globals = [...names].map(([constant, name]) => `(global ${name} (mut v128) ${constant})`);
  binaryen.setDebugInfo(keepNames);
  return binaryen.parseText(code.replace("\n (export ", (next) => globals.join("") + next))
    .emitBinary();
}
