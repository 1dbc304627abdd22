// Hands shards to a scheduler that the user already has. The machines must share the run's folder.
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import { batches } from "../../base/numbers.ts";
import type { Reporter } from "../../base/reporter.ts";
import { shellQuote } from "../../base/text.ts";
import { writeFile } from "../../host/files.ts";
import type { Shard, ShardPlayer } from "./generations.ts";

export const SCHEDULERS = ["parallel", "slurm"] as const;

/** Slurm's own default for MaxArraySize. */
const USUAL_ARRAY_SIZE = 1001;

/** With more, the script could pass Slurm's limit of 4 MB. */
const MOST_TASKS = 4000;

export interface Cluster {
  readonly scheduler: typeof SCHEDULERS[number];
  /** More arguments for `parallel` or `sbatch`. */
  readonly options: readonly string[];
  /** The command line that plays one shard. It writes a .slog, or records to its standard output. */
  commandOf(shard: Shard): string[];
  readonly reporter: Reporter;
}

/** Plays the shard whose place in the list, from 0, is its argument or Slurm's task. */
function scriptOf(shards: readonly Shard[], cluster: Cluster): string {
  const cases = shards.map((shard, place) => {
    const log = shellQuote(join(shard.folder, `shard-${shard.index + 1}.log`));
    const outputs = shard.isSlog ? `>${log} 2>&1` : `>${shellQuote(shard.path)} 2>${log}`;
    return `  ${place}) exec ${cluster.commandOf(shard).map(shellQuote).join(" ")} ${outputs} ;;`;
  });
  return ["#!/bin/sh", 'case "${1:-$SLURM_ARRAY_TASK_ID}" in', ...cases, "esac", ""].join("\n");
}

/** The most tasks in one job array, from what `scontrol show config` prints. */
export function arrayLimit(config: string): number {
  const size = Number(/^MaxArraySize\s*=\s*(\d+)/m.exec(config)?.[1] ?? USUAL_ARRAY_SIZE);
  if (size === 0) throw new InputError("This Slurm allows no job arrays: its MaxArraySize is 0");
  const tasks = Number(/\bmax_array_tasks=(\d+)/.exec(config)?.[1]) || Infinity;
  return Math.min(size, tasks, MOST_TASKS);
}

/** Nothing if the program is not there. */
async function outputOf(program: string, args: string[]): Promise<Deno.CommandOutput | undefined> {
  try {
    return await new Deno.Command(program, { args, stdin: "null" }).output();
  } catch {
    return undefined;
  }
}

async function submit(shards: readonly Shard[], cluster: Cluster): Promise<void> {
  const [{ folder }] = shards;
  const { scheduler, options, reporter } = cluster;
  const script = join(folder, "shard.sh");
  await writeFile(script, scriptOf(shards, cluster));
  const [program, ...args] = scheduler === "parallel"
    ? [
      "parallel",
      ...options,
      "--quote",
      "sh",
      script,
      ":::",
      ...shards.map((_, place) => `${place}`),
    ]
    : [
      "sbatch",
      "--wait",
      "--output=/dev/null",
      `--array=0-${shards.length - 1}`,
      ...options,
      script,
    ];
  const output = await outputOf(program, args);
  if (!output) throw new InputError(`Cannot start "${program}"; is it installed?`);
  if (output.success) return;
  const said = new TextDecoder().decode(output.stderr).trim().split("\n").at(-1);
  reporter.warn(`${program} failed: ${said || `see the logs in ${folder}`}`);
}

export function playShardsOn(cluster: Cluster): ShardPlayer {
  return async (shards) => {
    if (cluster.scheduler === "parallel") return await submit(shards, cluster);
    const config = await outputOf("scontrol", ["show", "config"]);
    const limit = arrayLimit(new TextDecoder().decode(config?.stdout));
    // One after another, since a site that limits arrays limits each user's waiting jobs too.
    for (const { start, end } of batches(0, shards.length, limit)) {
      await submit(shards.slice(start, end), cluster);
    }
  };
}
