import { discard, trimHeap } from "../../lib/host/heap.ts";
import { allocate, createSharedMemory, NoRoom } from "../../lib/host/shared_memory.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { openEngine } from "../../lib/movegen/engine.ts";
import { useWordMap } from "../../lib/movegen/word_map.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { CAT, positionOf } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";

const MEGABYTE = 2 ** 20;

Deno.test("a request that is refused takes nothing from a memory", () => {
  const memory = createSharedMemory(MEGABYTE);
  const first = allocate(memory, 64);
  assert.throws(() => allocate(memory, MEGABYTE), NoRoom);
  assert.equal(allocate(memory, MEGABYTE - 64), first + 64);
});

Deno.test("an engine with no room for its word map does without", async () => {
  const engine = await openEngine(STANDARD_RULES);
  const position = positionOf(`${CAT} ?EINRST/ 0/10 0`);
  const best = generatorOf(engine).best(position);
  // Pages that are never touched cost nothing.
  allocate(engine.memory, 2040 * MEGABYTE - engine.memory.buffer.byteLength);
  const warnings = [];
  await useWordMap(engine, { warn: (message) => warnings.push(message), progress() {} });
  assert.match(`${warnings}`, /^No memory for the word map/);
  assert.deepEqual([engine.wordMap[0], generatorOf(engine).best(position)], [0, best]);
});

Deno.test("trimming a heap gives back what its garbage took", () => {
  const heapBytes = () => Deno.memoryUsage().heapTotal;
  trimHeap();
  const before = heapBytes();
  const kept = Array.from({ length: 1_000_000 }, (_, index) => ({ index }));
  assert.ok(heapBytes() > before + 20 * MEGABYTE);
  kept.length = 0;
  trimHeap();
  assert.ok(heapBytes() < before + 4 * MEGABYTE);
});

Deno.test("bytes that are discarded are gone at once", () => {
  const bytes = new Uint8Array(MEGABYTE);
  discard(bytes);
  assert.equal(bytes.buffer.byteLength, 0);
});
