// Times two checkouts against each other. A machine's speed drifts, so they take turns, each in a
// process of its own, and only the ratios within a round are compared.
import { InputError, quote } from "../base/errors.ts";
import { mean, rounded } from "../base/numbers.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Infer } from "../base/schema.ts";
import { isFile } from "../host/files.ts";
import { join } from "../host/paths.ts";
import { type BenchRecord, spreadOf, type WorkloadRecord } from "./bench.ts";
import type { ComparisonSchema } from "./record_schema.ts";
import { isSigned } from "./workloads.ts";

export type Comparison = Infer<typeof ComparisonSchema>;

/** Their median counts, so that it matters little how well each checkout warms up. */
const RUNS_OF_A_SHORT_ONE = 5;

/** `options` are further arguments of `bench`, which both checkouts must know. */
export async function compareCheckouts(
  [ours, theirs]: readonly [string, string],
  names: readonly string[],
  options: readonly string[],
  rounds: number,
  reporter: Reporter,
): Promise<Comparison> {
  if (!await isFile(commandIn(theirs))) {
    throw new InputError(`${quote(theirs)} is not a checkout of tilepipe`);
  }
  const long = names.filter((name) => !isSigned(name));
  const help = long.length > 0 ? await benchIn(theirs, ["--help"]) : "";
  const lacking = long.filter((name) => !help.includes(` ${name}`));
  if (lacking.length > 0) {
    throw new InputError(
      `${quote(theirs)} cannot time ${lacking.join(", ")}; choose others with --only`,
    );
  }
  const workloads: Comparison["workloads"] = [];
  let lexicon = "";
  for (const name of names) {
    const timed: WorkloadRecord[][] = [[], []];
    for (let round = 0; round < rounds; round++) {
      reporter.progress(`Comparing ${name}`, round, rounds);
      for (const side of round % 2 === 0 ? [0, 1] : [1, 0]) {
        const runs = `--rounds=${isSigned(name) ? RUNS_OF_A_SHORT_ONE : 1}`;
        const args = ["--format", "json", "--only", name, runs, ...options];
        const record: BenchRecord = JSON.parse(await benchIn([ours, theirs][side], args));
        timed[side].push(record.workloads[0]);
        lexicon = record.lexicon;
      }
    }
    workloads.push(compared(timed[0], timed[1]));
  }
  return { type: "bench-comparison", lexicon, rounds, against: theirs, workloads };
}

/** The ratio is a geometric mean, so that the two checkouts can change places. */
export function compared(
  ours: readonly WorkloadRecord[],
  theirs: readonly WorkloadRecord[],
): Comparison["workloads"][number] {
  const [rates, otherRates] = [ours, theirs].map((side) =>
    side.map(({ perSecond }) => perSecond.median)
  );
  const logs = rates.map((rate, round) => Math.log(rate / otherRates[round]));
  const ratio = Math.exp(mean(logs));
  const variance = mean(logs.map((log) => (log - mean(logs)) ** 2)) / (logs.length - 1);
  return {
    name: ours[0].name,
    unit: ours[0].unit,
    perSecond: spreadOf(rates),
    otherPerSecond: spreadOf(otherRates),
    ratio: rounded(ratio, 3),
    ratioError: logs.length > 1 ? rounded(ratio * Math.sqrt(variance), 3) : undefined,
    sameResults: ours[0].signature === theirs[0].signature,
  };
}

function commandIn(checkout: string): string {
  return join(checkout, "cmd", "bench.ts");
}

async function benchIn(checkout: string, args: readonly string[]): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--quiet", commandIn(checkout), ...args],
  }).output();
  const decoder = new TextDecoder();
  if (success) return decoder.decode(stdout);
  throw new InputError(`${checkout}: ${decoder.decode(stderr).trim().split("\n").at(-1)}`);
}
