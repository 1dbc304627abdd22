import { InputError, quote } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { allocate, allocateBytes, createSharedMemory, share } from "../host/shared_memory.ts";
import { leavesFileOf } from "../lexicon/leaves.ts";
import { type Lexicon, openLexicon } from "../lexicon/lexicon.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import type { Rules } from "../rules/rules.ts";
import { ENGLISH, tileSetOfLexicon } from "../rules/tile_sets.ts";
import {
  checkWordMultipliers,
  type GeneratorGround,
  generatorKernel,
  startKernel,
} from "./kernel.ts";
import { HOOK_CACHE_BYTES } from "./kernel_layout.ts";
import { openLeaveTable } from "./leave_file.ts";
import { type LeaveTable, newLeaveTable } from "./leave_table.ts";
import type { Technique } from "./tuning.ts";

/**
 * A lexicon, its leaves and the rules, in memory that all threads share. Plain data: send it to a
 * worker as it is, and call `generatorOf` there.
 */
export interface Engine {
  /** Every position that it is given must have these tiles and this board. */
  readonly rules: Rules;
  /** The words. */
  readonly lexicon: Lexicon;
  /** The worth of every leave. */
  readonly leaves: LeaveTable;
  /** Holds the tables, and each thread's scratch area. */
  readonly memory: WebAssembly.Memory;
  /** The compiled move generator. */
  readonly kernel: WebAssembly.Module;
  /** One number: the word map's address, or 0 until `useWordMap` has made it. */
  readonly wordMap: Uint32Array;
  /** The address of the cross-checks that all threads have found. */
  readonly hookCache: number;
  /** Speed-ups that a benchmark does without. */
  readonly switchedOff: readonly Technique[];
}

/** Which files an engine is opened from. */
export interface EngineOptions {
  /** A name or a path; the default lexicon if absent. */
  lexicon?: string;
  /** The path of a .klv2. */
  leaves?: string;
  /** Play with English tiles even if the lexicon's name implies others. */
  keepTiles?: boolean;
  /** Speed-ups to do without. The moves stay the same. */
  switchedOff?: readonly Technique[];
  /** Hears warnings and progress. */
  reporter?: Reporter;
}

/** Loads a lexicon and its leaves for these rules. `openToolkit` also finds the rules. */
export async function openEngine(rules: Rules, options: EngineOptions = {}): Promise<Engine> {
  const { reporter = SILENT } = options;
  if (!options.keepTiles) checkLanguage(rules, lexiconNameOf(options.lexicon ?? ""));
  const memory = createSharedMemory();
  const lexicon = await openLexicon(options.lexicon, {
    tiles: rules.tiles,
    reporter,
    allocate: (bytes) => allocateBytes(memory, bytes),
  });
  const path = leavesFileOf(lexicon, options.leaves, reporter);
  const leavesOf = (ground: GeneratorGround): LeaveTable | Promise<LeaveTable> =>
    path === undefined
      ? newLeaveTable(startKernel(ground.kernel, ground), memory)
      : openLeaveTable(ground, path, reporter);
  const placed = lexicon.graph.buffer instanceof ArrayBuffer ? copiedTo(memory, lexicon) : lexicon;
  return await engineIn(memory, rules, placed, leavesOf, options);
}

/** The caller's games and positions hold the rules too, so the engine cannot just take other tiles. */
function checkLanguage({ tiles }: Rules, lexicon: string): void {
  const implied = tileSetOfLexicon(lexicon) ?? ENGLISH;
  if (tiles.name !== ENGLISH.name || implied === ENGLISH) return;
  throw new InputError(
    `${lexicon} is played with the ${implied.name} tiles, and the rules have the english ones; ` +
      `use rulesOf({ lexicon: ${quote(lexicon)} }), or keepTiles if you mean it`,
  );
}

export function copiedTo(memory: WebAssembly.Memory, lexicon: Lexicon): Lexicon {
  const { buffer, byteOffset } = share(memory, lexicon.graph);
  return { ...lexicon, graph: new Uint32Array(buffer, byteOffset, lexicon.graph.length) };
}

/** The lexicon's graph lies in the memory. */
export async function engineIn(
  memory: WebAssembly.Memory,
  rules: Rules,
  lexicon: Lexicon,
  leavesOf: (ground: GeneratorGround) => LeaveTable | Promise<LeaveTable>,
  { switchedOff = [], reporter = SILENT }: EngineOptions,
): Promise<Engine> {
  checkWordMultipliers(rules.layout);
  const kernel = await generatorKernel();
  const wordMapSlot = allocate(memory, 4);
  const wordMap = new Uint32Array(memory.buffer, wordMapSlot, 1);
  const hookCache = allocate(memory, HOOK_CACHE_BYTES);
  const ground = { rules, memory, lexicon, wordMap, hookCache, kernel };
  const engine = { ...ground, leaves: await leavesOf(ground), switchedOff };
  if (rules.variant === "wordsmog") await (await loadWordMap()).requireWordMap(engine, reporter);
  return engine;
}

/** A short command does without that module. */
export function loadWordMap(): Promise<typeof import("./word_map.ts")> {
  return import(new URL("./word_map.ts", import.meta.url).href);
}
