// What the trainers of networks share: the loop, its records and its dashboard.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { quote, UsageError } from "../../lib/base/errors.ts";
import { decimal, wholeNumber } from "../../lib/base/options.ts";
import { type FlagValues, optionalFlag, switchFlag, valueFlag } from "../../lib/cli/flags.ts";
import { interruption } from "../../lib/cli/interrupt.ts";
import { complain, reporter } from "../../lib/cli/messages.ts";
import { writeRecord } from "../../lib/cli/output.ts";
import { checkOutput } from "../../lib/cli/output_guard.ts";
import { SERVER_FLAGS, startServer } from "../../lib/cli/servers.ts";
import { RUN_FILES } from "../../lib/train/controls.ts";
import { type MetricsRecord, type Task, train } from "../../lib/train/loop.ts";
import { isRunFolder, type RunFolder } from "../../lib/train/run_folder.ts";
import { dashboardRoutes } from "../../lib/web/dashboard/routes.ts";
import { RUN_FLAGS } from "./common.ts";

export const LOOP_FLAGS = {
  generations: optionalFlag(
    "N",
    "stop after this generation (default: go on until stopped)",
    wholeNumber(1),
  ),
  learningRate: valueFlag(
    "RATE",
    "at the start; it falls with each generation",
    decimal(1e-9, 1),
    0.001,
  ),
  noDashboard: switchFlag("start no server"),
  ...SERVER_FLAGS,
  ...RUN_FLAGS,
};

/** Other projects have a model.onnx and a metrics.jsonl too, so only a run's own are replaced. */
export function checkRunFiles(folder: string, inputs: readonly string[] = []): void {
  const { model, metrics, status, truth } = RUN_FILES;
  checkOutput("--run", join(folder, model), "model", inputs);
  for (const name of [metrics, status, truth]) checkOutput("--run", join(folder, name), "records");
  const taken = [model, metrics, status, truth].find((name) => existsSync(join(folder, name)));
  if (taken !== undefined && !isRunFolder(folder)) {
    throw new UsageError(
      `--run ${quote(folder)} is no run of tilepipe's, and its ${taken} would be replaced`,
    );
  }
}

/** A record's numbers, without its lists. */
function figuresOf(record: object, prefix: string = ""): string[] {
  return Object.entries(record).flatMap(([name, value]) => {
    if (typeof value === "number") {
      return `${prefix}${name} ${Number(value.toPrecision(Number.isInteger(value) ? 15 : 4))}`;
    }
    return typeof value === "object" && !Array.isArray(value)
      ? figuresOf(value, `${prefix}${name}.`)
      : [];
  });
}

export async function runLoop(
  task: Task,
  folder: RunFolder,
  flags: FlagValues<typeof LOOP_FLAGS>,
): Promise<void> {
  const { seed, learningRate, generations = Infinity } = flags;
  if (!flags.noDashboard) {
    const noOpen = flags.noOpen || !Deno.stdout.isTerminal();
    const { url } = startServer(await dashboardRoutes("/", folder.path), { ...flags, noOpen }, 0);
    complain(`The dashboard is at ${url}`);
  }
  const signal = interruption();
  const draw = (record: MetricsRecord): string[] => [figuresOf(record).join(", ")];
  for await (
    const record of train({ task, folder, seed, learningRate, generations, reporter, signal })
  ) {
    writeRecord(flags.format, record, () => draw(record));
  }
}
