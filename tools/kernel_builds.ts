// The two builds of a compiled kernel, which give the same results.
import binaryen from "npm:assemblyscript@0.28.20/binaryen";
import { withOwnScratch, withSharedNamed } from "./own_scratch.ts";

const { Features } = binaryen;
/** With all of them, the optimiser could bring in one that Deno lacks. */
const FEATURES = Features.Atomics | Features.BulkMemory | Features.BulkMemoryOpt |
  Features.MutableGlobals | Features.NontrappingFPToInt | Features.RelaxedSIMD | Features.SignExt |
  Features.SIMD128 | Features.MultiMemory;

/** In Binaryen's nodes. */
const LARGEST_INLINED = 130;

/** In code, not as the first value of a global. */
const CONSTANT = /(?<!\(global .*)\(v128\.const [^)]*\)/g;
/** These take one instruction as they are. */
const ALL_BITS_ALIKE = /( 0x0{8}){4}|( 0xf{8}){4}/;

/** The word map's builder, which does not mark its addresses as a kernel with its own scratch must. */
const PORTABLE_EXPORTS = ["countWordMap", "placeWordMap", "fillWordTables", "markPlayableRacks"];

interface Builds {
  /** For browsers, some of which have no relaxed SIMD. */
  portable(): Uint8Array;
  /** For Deno. */
  tuned(ownsScratch: boolean): Uint8Array;
}

export function buildsOf(wasm: Uint8Array, keepNames: boolean): Builds {
  const text = moduleOf(wasm).emitText();
  const plain = withSharedNamed("", text);
  return {
    portable: () => binaryOf(plain.replaceAll("i8x16.relaxed_swizzle", "i8x16.swizzle"), keepNames),
    tuned(ownsScratch): Uint8Array {
      const module = moduleOf(binaryOf(ownsScratch ? withOwnScratch(text) : plain, keepNames));
      for (const name of PORTABLE_EXPORTS) module.removeExport(name);
      module.runPasses(["remove-unused-module-elements"]);
      inlineFunctions(module);
      return module.emitBinary();
    },
  };
}

function moduleOf(wasm: Uint8Array): binaryen.Module {
  const module = binaryen.readBinary(wasm);
  module.setFeatures(FEATURES);
  return module;
}

/**
 * Those that are small, or have one caller. V8 stops inlining once a function has grown by so much,
 * and a call spills every vector that is in use.
 */
function inlineFunctions(module: binaryen.Module): void {
  binaryen.setAlwaysInlineMaxSize(LARGEST_INLINED);
  binaryen.setOneCallerInlineMaxSize(-1);
  module.runPasses(["precompute-propagate", "inlining-optimizing"]);
}

function binaryOf(text: string, keepNames: boolean): Uint8Array {
  binaryen.setDebugInfo(keepNames);
  return binaryen.parseText(withVectorsInGlobals(text)).emitBinary();
}

/**
 * V8 builds a constant vector with three or four instructions wherever it is used, even in a loop.
 * It reads a global that may change with one.
 */
function withVectorsInGlobals(text: string): string {
  const names = new Map<string, string>();
  const code = text.replace(CONSTANT, (constant) => {
    if (ALL_BITS_ALIKE.test(constant)) return constant;
    if (!names.has(constant)) names.set(constant, `$vector${names.size}`);
    return `(global.get ${names.get(constant)})`;
  });
  const globals = [...names].map(([constant, name]) => `(global ${name} (mut v128) ${constant})`);
  return code.replace("\n (export ", (next) => globals.join("") + next);
}
