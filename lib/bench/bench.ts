// Times the workloads on one thread, in turns with a peer if there is one.
import process from "node:process";
import { rounded } from "../base/numbers.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Infer } from "../base/schema.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf } from "../movegen/generator.ts";
import { HOOK_CACHE_BYTES } from "../movegen/kernel_layout.ts";
import type { Magpie } from "./magpie.ts";
import type { BenchSchema, RangeSchema, WorkloadSchema } from "./record_schema.ts";
import { isSigned, signatureOf, type Workload } from "./workloads.ts";

export type Spread = Infer<typeof RangeSchema>;

export type WorkloadRecord = Infer<typeof WorkloadSchema>;

export type BenchRecord = Infer<typeof BenchSchema>;

/** One run of a short workload ends while V8 is still compiling it, and the next would pay for that. */
const WARM_UP_SECONDS = 0.5;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** The rounds repeat their work, and so would find more in the cache than new games do. */
function forgetHooks({ memory, hookCache }: Engine): void {
  new Uint8Array(memory.buffer, hookCache, HOOK_CACHE_BYTES).fill(0);
}

export function spreadOf(values: readonly number[]): Spread {
  const sorted = values.toSorted((a, b) => a - b).map((value) => rounded(value, 2));
  const median = rounded((sorted[sorted.length - 1 >> 1] + sorted[sorted.length >> 1]) / 2, 2);
  return { median, min: sorted[0], max: sorted.at(-1)! };
}

export async function bench(
  engine: Engine,
  workloads: readonly Workload[],
  rounds: number,
  reporter: Reporter,
  peer?: Magpie,
): Promise<BenchRecord> {
  const records: WorkloadRecord[] = [];
  for (const workload of workloads) {
    const { name, unit } = workload;
    const before = generatorOf(engine).work();
    const warm = cpuSeconds() + WARM_UP_SECONDS;
    const { count, results } = await workload.run();
    const { searches, ...after } = generatorOf(engine).work();
    const work = Object.entries(after).map((
      [counter, total],
    ) => [
      counter,
      rounded((total - before[counter as keyof typeof after]) / (searches - before.searches), 1),
    ]);
    while (cpuSeconds() < warm) await workload.run();
    const [ours, theirs]: number[][] = [[], []];
    for (let round = 0; round < rounds; round++) {
      reporter.progress(`Timing ${name}`, round, rounds);
      if (peer && isSigned(name)) theirs.push(count / await peer.time(workload));
      forgetHooks(engine);
      const began = cpuSeconds();
      await workload.run();
      ours.push(count / (cpuSeconds() - began));
    }
    const compared = theirs.length === 0 ? undefined : {
      peerPerSecond: spreadOf(theirs),
      ratio: spreadOf(ours.map((rate, round) => rate / theirs[round])),
    };
    const counted = name.endsWith("endgame") ? undefined : Object.fromEntries(work);
    records.push({
      name,
      unit,
      count,
      signature: signatureOf(results),
      perSecond: spreadOf(ours),
      ...compared,
      work: counted,
    });
  }
  const signature = signatureOf(
    records.filter(({ name }) => isSigned(name)).map((record) => record.signature),
  );
  return {
    type: "bench",
    lexicon: engine.lexicon.name,
    rounds,
    signature,
    peer: peer?.configuration,
    workloads: records,
  };
}
