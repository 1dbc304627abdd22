// A trainer and its dashboard talk through small files in the run's folder, so either may come and go.
import { join } from "node:path";
import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import type { Reporter } from "../base/reporter.ts";
import { isFile, readText, writeFile } from "../host/files.ts";
import type { RunFolder } from "./run_folder.ts";
import type { Control, Status } from "./run_types.ts";

export const RUN_FILES = {
  metrics: "metrics.jsonl",
  model: "model.onnx",
  control: "control.json",
  status: "status.json",
  truth: "truth.json",
} as const;

const POLL_MILLISECONDS = 200;
const MAX_CONTROL_BYTES = 4096;

export function checkControl(value: unknown): Control {
  const { paused, learningRate, checkpoint } = Object(value);
  if (paused !== undefined && typeof paused !== "boolean") {
    throw new InputError('"paused" is true or false');
  }
  if (
    learningRate != null &&
    !(typeof learningRate === "number" && learningRate > 0 && learningRate <= 1)
  ) {
    throw new InputError('"learningRate" is a number above 0 and at most 1');
  }
  if (checkpoint !== undefined && !Number.isSafeInteger(checkpoint)) {
    throw new InputError('"checkpoint" is a number');
  }
  return { paused, learningRate: learningRate ?? undefined, checkpoint };
}

export async function readControl(folder: string): Promise<Control> {
  const path = join(folder, RUN_FILES.control);
  return await isFile(path) ? checkControl(parseJson(await readText(path, MAX_CONTROL_BYTES))) : {};
}

/** The trainer's end. */
export class Controls {
  readonly #folder: RunFolder;
  readonly #reporter: Reporter;
  #control: Control = {};
  #polledAt = -Infinity;
  #answered?: number;
  #checkpointAt?: number;
  #shown = "";
  #complaint = "";

  constructor(folder: RunFolder, reporter: Reporter) {
    this.#folder = folder;
    this.#reporter = reporter;
  }

  get isPaused(): boolean {
    return this.#control.paused ?? false;
  }

  get learningRate(): number | undefined {
    return this.#control.learningRate;
  }

  get wantsCheckpoint(): boolean {
    return this.#control.checkpoint !== this.#answered;
  }

  noteCheckpoint(): void {
    this.#answered = this.#control.checkpoint;
    this.#checkpointAt = Date.now();
  }

  /** Reads the user's wishes now and then. While paused, it waits for the next reading. */
  async poll(): Promise<void> {
    if (this.isPaused) await sleep(POLL_MILLISECONDS);
    else if (performance.now() - this.#polledAt < POLL_MILLISECONDS) return await setImmediate();
    this.#polledAt = performance.now();
    const wasPaused = this.isPaused;
    const path = this.#folder.file(RUN_FILES.control);
    try {
      this.#control = await readControl(this.#folder.path);
    } catch (error) {
      const { message } = error as Error;
      if (message !== this.#complaint) this.#reporter.warn(`${path}: ${message}; ignored`);
      this.#complaint = message;
    }
    if (this.isPaused && !wasPaused) {
      this.#reporter.warn(`Paused; resume on the dashboard or in ${path}`);
    }
  }

  /** For a trainer that can only be paused: shows its status now and then, and waits out a pause. */
  async attend(status: Status): Promise<void> {
    if (performance.now() - this.#polledAt < POLL_MILLISECONDS) return;
    do {
      await this.poll();
      await this.show(this.isPaused ? { ...status, phase: "paused" } : status);
    } while (this.isPaused);
  }

  async show(status: Status): Promise<void> {
    const { settings } = this.#folder;
    const text = JSON.stringify({
      ...status,
      settings,
      pid: Deno.pid,
      checkpointAt: this.#checkpointAt,
    });
    if (text !== this.#shown) {
      await writeFile(this.#folder.file(RUN_FILES.status), this.#shown = text);
    }
  }

  /** All of the run's records so far. */
  publish(records: readonly object[]): Promise<void> {
    const text = records.map((record) => `${JSON.stringify(record)}\n`).join("");
    return writeFile(this.#folder.file(RUN_FILES.metrics), text);
  }
}
