// The host's side of the WebAssembly kernel, whose source is in kernel/.
import { InputError } from "../base/errors.ts";
import { KERNEL_BUILD } from "../host/environment.ts";
import { borrow } from "../host/loans.ts";
import {
  type Block,
  compileKernel,
  instantiate,
  ownScratch,
  scratchBytes,
} from "../host/shared_memory.ts";
import type { WordGraph } from "../lexicon/word_graph.ts";
import type { Layout } from "../rules/layout.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import { BLANK } from "../rules/tiles.ts";

/** Keeps the highest possible score, in thousandths, within 32 bits. */
const MAX_WORD_MULTIPLIER = 256;

/** The address of an array in the kernel's scratch memory. */
export type Address = WebAssembly.Global;

/** What every kernel that is built on the generator's board exports. */
export interface BoardKernel {
  /** What every `Address` is in. `startKernel` adds it. */
  scratchBuffer: ArrayBufferLike;
  tilePoints: Address;
  tileVowels: Address;
  letterMultipliers: Address;
  wordMultipliers: Address;
  shownSquares: Address;
  setRules(
    size: number,
    start: number,
    symmetric: boolean,
    letters: number,
    blanks: number,
    bingoBonus: number,
    graph: number,
  ): void;
  allowAnagrams(wordMap: number): void;
  useHookCache(address: number): void;
  startBoard(): void;
  startMultisets(): void;
}

export interface Kernel extends BoardKernel {
  shownRack: Address;
  counters: Address;
  switchOff(techniques: number): void;
  rankCount(tiles: number): number;
  rankStep(held: number, tile: number): number;
  fillLeaveTable(table: number, graph: number, values: number): void;
  valueLeavesBy(table: number, isBagEmpty: boolean, opponentPoints: number): void;
  startList(buffer: number, capacity: number, margin: number): void;
  generate(rackSize: number, mostExchanged: number, byEquity: boolean, map: number): number;
  pinShownBoard(): void;
  addSibling(number: number): void;
  returnToSibling(number: number): void;
  takeSiblingsRack(rackSize: number, map: number): void;
  searchSibling(number: number, mostExchanged: number): number;
  countWordMap(): number;
  placeWordMap(address: number): void;
  fillWordTables(address: number, length: number): void;
  markPlayableRacks(address: number, initial: number): void;
}

/** What a kernel needs to start. The graph lies in the memory. */
export interface KernelGround {
  readonly rules: Rules;
  readonly memory: WebAssembly.Memory;
  readonly lexicon: { readonly graph: WordGraph };
  /** One number: the word map's address, or 0 until `useWordMap` has made it. */
  readonly wordMap: Uint32Array;
  /** The address of the cross-checks that all threads have found. */
  readonly hookCache: number;
}

export interface GeneratorGround extends KernelGround {
  readonly kernel: WebAssembly.Module;
}

export function generatorKernel(): Promise<WebAssembly.Module> {
  return compileKernel(new URL(KERNEL_BUILD, import.meta.url));
}

/** The word map's builder does not mark its addresses, so only this build has it. */
export function portableKernel(): Promise<WebAssembly.Module> {
  return compileKernel(new URL("./kernel.wasm", import.meta.url));
}

/** A new instance for this thread, with the rules set and the board empty. */
export function startKernel<Exports extends BoardKernel = Kernel>(
  module: WebAssembly.Module,
  { rules, memory, lexicon, wordMap, hookCache }: KernelGround,
  scratch: Block = ownScratch(module) ?? borrow(memory, scratchBytes(module, memory)),
): Exports {
  const { tiles, layout, bingoBonus, variant } = rules;
  const kernel = instantiate<Exports>(module, memory, scratch);
  const scratchBuffer = (scratch.memory ?? memory).buffer;
  const bytes = new Uint8Array(scratchBuffer);
  bytes.set(tiles.points, kernel.tilePoints.value);
  bytes.set(tiles.vowels.map(Number), kernel.tileVowels.value);
  bytes.set(layout.letterMultipliers, kernel.letterMultipliers.value);
  bytes.set(layout.wordMultipliers, kernel.wordMultipliers.value);
  kernel.setRules(
    layout.size,
    layout.start,
    layout.symmetric,
    tiles.letters.length - 1,
    tiles.counts[BLANK],
    bingoBonus,
    lexicon.graph.byteOffset,
  );
  if (variant === "wordsmog") kernel.allowAnagrams(wordMap[0]);
  kernel.useHookCache(hookCache);
  kernel.startMultisets();
  kernel.startBoard();
  return { ...kernel, scratchBuffer };
}

/** Refuses a board whose scores the kernels could not count. */
export function checkWordMultipliers({ name, size, wordMultipliers }: Layout): void {
  const lanes = Array.from({ length: 2 * size }, (): number[] => []);
  wordMultipliers.forEach((multiplier, square) => {
    if (multiplier === 1) return;
    lanes[Math.floor(square / size)].push(multiplier);
    lanes[size + square % size].push(multiplier);
  });
  for (const lane of lanes) {
    const highest = lane.sort().slice(-RACK_SIZE).reduce((product, each) => product * each, 1);
    if (highest <= MAX_WORD_MULTIPLIER) continue;
    throw new InputError(
      `One play on the board ${name} could multiply a word by ${highest}; ` +
        `the limit is ${MAX_WORD_MULTIPLIER}`,
    );
  }
}
