// Hands shards to a scheduler that the user already has. The machines must share the run's folder.
import { join } from "node:path";
import { InputError } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { shellQuote } from "../../base/text.ts";
import { writeFile } from "../../host/files.ts";
import type { Shard, ShardPlayer } from "./generations.ts";

export const SCHEDULERS = ["parallel", "slurm"] as const;

export interface Cluster {
  readonly scheduler: typeof SCHEDULERS[number];
  /** More arguments for `parallel` or `sbatch`. */
  readonly options: readonly string[];
  /** The command line that plays one shard. */
  commandOf(shard: Shard): string[];
  readonly reporter: Reporter;
}

/** Plays the shard whose number it is given, as an argument or as Slurm's task. */
function scriptOf(shards: readonly Shard[], cluster: Cluster): string {
  const cases = shards.map((shard) => {
    const log = shellQuote(join(shard.folder, `shard-${shard.index + 1}.log`));
    return `  ${shard.index + 1}) exec ${
      cluster.commandOf(shard).map(shellQuote).join(" ")
    } >${log} 2>&1 ;;`;
  });
  return ["#!/bin/sh", 'case "${1:-$SLURM_ARRAY_TASK_ID}" in', ...cases, "esac", ""].join("\n");
}

export function playShardsOn(cluster: Cluster): ShardPlayer {
  return async (shards) => {
    const [{ folder }] = shards;
    const script = join(folder, "shard.sh");
    await writeFile(script, scriptOf(shards, cluster));
    const numbers = shards.map(({ index }) => `${index + 1}`);
    const [program, ...args] = cluster.scheduler === "parallel"
      ? ["parallel", ...cluster.options, "--quote", "sh", script, ":::", ...numbers]
      : [
        "sbatch",
        "--wait",
        "--output=/dev/null",
        `--array=${numbers}`,
        ...cluster.options,
        script,
      ];
    let output: Deno.CommandOutput;
    try {
      output = await new Deno.Command(program, { args, stdin: "null" }).output();
    } catch {
      throw new InputError(`Cannot start "${program}"; is it installed?`);
    }
    if (output.success) return;
    const said = new TextDecoder().decode(output.stderr).trim().split("\n").at(-1);
    cluster.reporter.warn(`${program} failed: ${said || `see the logs in ${folder}`}`);
  };
}
