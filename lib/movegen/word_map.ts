// Builds or loads the word map (see kernel/word_map.as.ts), which makes searches several times faster.
import { InputError } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { contentKey, readCache, writeCache } from "../host/cache.ts";
import { IN_BROWSER } from "../host/environment.ts";
import type { Pool } from "../host/pool.ts";
import { MAX_WORD_MAP_BYTES } from "../host/room.ts";
import { allocateBytes, NoRoom } from "../host/shared_memory.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { MAX_BOARD_SIZE } from "../rules/layout.ts";
import { BLANK } from "../rules/tiles.ts";
import { type Kernel, type KernelGround, portableKernel, startKernel } from "./kernel.ts";
import { PLAYABLE_OFFSET } from "./kernel_layout.ts";
import type { Technique } from "./tuning.ts";
import { type MapJob, type MapSite, startWorker } from "./word_map_worker.ts";

/** Part of the cache key. Raise it when the same lexicon would give other bytes. */
const LAYOUT_VERSION = 3;

/** The map of a smaller graph is built about as fast as it is read. */
const MIN_CACHED_NODES = 100_000;

/** More would take longer to start than their share of the work. */
const MOST_THREADS = 16;

/**
 * What the map needs of an engine.
 * @internal
 */
interface MapGround extends KernelGround {
  readonly lexicon: Lexicon;
  readonly switchedOff: readonly Technique[];
}

const underWay = new WeakMap<Uint32Array, Promise<void>>();

/** From its return, every generator of this engine uses the word map, on any thread. */
export function useWordMap(engine: MapGround, reporter: Reporter = SILENT): Promise<void> {
  if (engine.wordMap[0] !== 0 || engine.switchedOff.includes("word-map")) return Promise.resolve();
  if (!underWay.has(engine.wordMap)) underWay.set(engine.wordMap, install(engine, reporter));
  return underWay.get(engine.wordMap)!;
}

/** By rank, the letters with which a rack of up to seven tiles makes a word. Bit 0 is tile 1. */
export function playableTable({ memory, wordMap }: MapGround): Uint32Array {
  memory.grow(0);
  return new Uint32Array(memory.buffer, wordMap[0] + PLAYABLE_OFFSET);
}

/** For WordSmog and for models, which cannot do without it. */
export async function requireWordMap(engine: MapGround, reporter: Reporter): Promise<void> {
  if (engine.wordMap[0] === 0) await install(engine, reporter);
  if (engine.wordMap[0] !== 0) return;
  throw new InputError(
    `The lexicon ${engine.lexicon.name} is too large for WordSmog and for models`,
  );
}

async function install(engine: MapGround, reporter: Reporter): Promise<void> {
  try {
    const map = engine.lexicon.graph.length < MIN_CACHED_NODES
      ? await build(engine, 1, SILENT)
      : await loadOrBuild(engine, reporter);
    if (map) Atomics.store(engine.wordMap, 0, map.byteOffset);
  } catch (error) {
    if (!(error instanceof NoRoom)) throw error;
    reporter.warn("No memory for the word map; the same moves are found, several times slower");
  }
}

async function loadOrBuild(engine: MapGround, reporter: Reporter): Promise<Uint8Array | undefined> {
  const { rules: { tiles }, lexicon: { graph }, memory } = engine;
  const key = await contentKey(
    `${tiles.letters.length} ${tiles.counts[BLANK]}`,
    new Uint8Array(graph.slice().buffer),
  );
  const name = `word-map-${LAYOUT_VERSION}-${key}`;
  const stored = await readCache(name, (bytes) => allocateBytes(memory, bytes));
  if (stored) return stored;
  // A phone has no memory to spare for more threads.
  const threads = IN_BROWSER ? 1 : Math.min(navigator.hardwareConcurrency, MOST_THREADS);
  const built = await build(engine, threads, reporter);
  if (built) await writeCache(name, built, reporter);
  return built;
}

async function build(
  { rules, memory, lexicon: { name, graph }, wordMap, hookCache }: MapGround,
  threads: number,
  reporter: Reporter,
): Promise<Uint8Array | undefined> {
  const kernel = await portableKernel();
  const ground = { rules, memory, lexicon: { graph }, wordMap, hookCache, kernel };
  const planner: Kernel = startKernel(kernel, ground);
  const bytes = planner.countWordMap();
  if (bytes > MAX_WORD_MAP_BYTES) return undefined;
  const map = allocateBytes(memory, bytes);
  planner.placeWordMap(map.byteOffset);
  const site = { ...ground, address: map.byteOffset };
  const jobs: MapJob[] = [
    ...Array.from({ length: MAX_BOARD_SIZE - 1 }, (_, index) => ({ length: index + 2 })),
    ...rules.tiles.letters.slice(1).map((_, index) => ({ initial: index + 1 })),
  ];
  using pool = threads > 1 ? await poolFor(site, threads) : undefined;
  const run = pool ? (job: MapJob) => pool.run(job) : await startWorker(site);
  let done = 0;
  await Promise.all(jobs.map(async (job) => {
    if (pool) await run(job);
    else run(job);
    reporter.progress(`Building the word map of ${name}`, ++done, jobs.length);
  }));
  return map;
}

/** Deno reads ahead through a literal `import()`, so the name is computed to keep it off start-up. */
async function poolFor(site: MapSite, threads: number): Promise<Pool<MapSite, MapJob, void>> {
  const { Pool } = await import(new URL("../host/pool.ts", import.meta.url).href);
  return new Pool(new URL("./word_map_worker.ts", import.meta.url), site, threads);
}
