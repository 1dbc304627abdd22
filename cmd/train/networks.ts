// What the trainers of networks share: the loop, its records and its dashboard.
import { setTimeout as sleep } from "node:timers/promises";
import { decimal, wholeNumber } from "../../lib/base/options.ts";
import { type FlagValues, optionalFlag, switchFlag, valueFlag } from "../../lib/cli/flags.ts";
import { interruption } from "../../lib/cli/interrupt.ts";
import { complain, reporter } from "../../lib/cli/messages.ts";
import { writeRecord } from "../../lib/cli/output.ts";
import { SERVER_FLAGS, startServer } from "../../lib/cli/servers.ts";
import { RUN_FILES } from "../../lib/train/controls.ts";
import type { Learner } from "../../lib/train/learner.ts";
import { type MetricsRecord, train } from "../../lib/train/loop.ts";
import type { RunFolder } from "../../lib/train/run_folder.ts";
import { dashboardRoutes } from "../../lib/web/dashboard/routes.ts";
import { RUN_FLAGS } from "./common.ts";

/** How long a run that is over waits for its open pages to be told. */
const FAREWELL_MILLISECONDS = 2000;

export const LOOP_FILES = [RUN_FILES.model, RUN_FILES.metrics, RUN_FILES.status, RUN_FILES.truth];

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

/** The function that it gives ends the dashboard, once each open page has the run's last state. */
async function openDashboard(
  folder: RunFolder,
  flags: FlagValues<typeof LOOP_FLAGS>,
): Promise<() => Promise<void>> {
  const noOpen = flags.noOpen || !Deno.stdout.isTerminal();
  const ending = new AbortController();
  const routes = await dashboardRoutes("/", folder.path, ending.signal);
  const server = startServer(routes, { ...flags, noOpen }, 0);
  complain(`The dashboard is at ${server.url}`);
  return async () => {
    ending.abort();
    await Promise.race([server[Symbol.asyncDispose](), sleep(FAREWELL_MILLISECONDS)]);
  };
}

export async function runLoop(
  learner: Learner,
  folder: RunFolder,
  flags: FlagValues<typeof LOOP_FLAGS>,
): Promise<void> {
  const { seed, learningRate, generations = Infinity } = flags;
  const closeDashboard = flags.noDashboard ? undefined : await openDashboard(folder, flags);
  const signal = interruption();
  const draw = (record: MetricsRecord): string[] => [figuresOf(record).join(", ")];
  for await (
    const record of train({ learner, folder, seed, learningRate, generations, reporter, signal })
  ) {
    writeRecord(flags.format, record, () => draw(record));
  }
  await closeDashboard?.();
}
