// A run as its folder shows it, whether or not its trainer is there.
import { join } from "node:path";
import process from "node:process";
import { at } from "../../base/errors.ts";
import { parseJson } from "../../base/json.ts";
import { isFile, readText } from "../../host/files.ts";
import { readControl, RUN_FILES } from "../../train/controls.ts";
import { readCheckpoint } from "../../train/run_folder.ts";
import type { Settings, Status, TruthComparison } from "../../train/run_types.ts";
import type { Run, RunRecord, Standing } from "./run_view.ts";

const MAX_FILE_BYTES = 64 * 2 ** 20;
const MOST_LOSS_POINTS = 500;

type Outline = Pick<Status, "trainer" | "phase" | "generation" | "generations"> & {
  settings: Settings;
};

/** Signal 0 only asks. */
function isAlive(pid: number | undefined): boolean {
  try {
    return pid !== undefined && process.kill(pid, 0);
  } catch {
    return false;
  }
}

function standingOf(outline: Outline, records: readonly RunRecord[]): Standing {
  const { trainer, phase, generation, generations, settings } = outline;
  // A trainer that was killed may have been further than its status says.
  const last = records.findLast((record) =>
    record.type === "generation" || record.type === "leaves"
  );
  const completed = Math.max(generation - 1, last && "generation" in last ? last.generation : 0);
  const isFinished = phase === "stopped" && completed >= (generations ?? Infinity);
  return { trainer, phase: isFinished ? "finished" : phase, completed, generations, settings };
}

export class RunReader {
  readonly #folder: string;
  #stored?: Outline;

  constructor(folder: string) {
    this.#folder = folder;
  }

  async run(): Promise<Run> {
    // The status is written after the records, so read first it is never ahead of them.
    const [written] = await this.#linesOf<Status>(RUN_FILES.status);
    const status: Status | undefined = written &&
      (isAlive(written.pid) ? written : { ...written, phase: "stopped" });
    const records = await this.#linesOf<RunRecord>(RUN_FILES.metrics);
    const known = status?.settings
      ? { ...status, settings: status.settings }
      : await this.#fromCheckpoint();
    const stride = Math.ceil(records.length / MOST_LOSS_POINTS);
    return {
      folder: this.#folder,
      standing: known && standingOf({ ...known, ...status }, records),
      status,
      control: await readControl(this.#folder),
      metrics: records.filter(({ type }, index) => type !== "loss" || index % stride === 0),
      truth: await this.truth(),
    };
  }

  async truth(): Promise<TruthComparison | undefined> {
    return (await this.#linesOf<TruthComparison>(RUN_FILES.truth))[0];
  }

  /** For a run of an earlier version, whose status says less, if it has one. The file is large. */
  async #fromCheckpoint(): Promise<Outline | undefined> {
    if (this.#stored) return this.#stored;
    const checkpoint = await readCheckpoint<{ generation?: number }>(this.#folder);
    if (!checkpoint) return undefined;
    const { settings, state: { generation = 1 } } = checkpoint;
    const generations = Number(settings.generations) || undefined;
    const trainer = `${settings.trainer}`;
    return this.#stored = { trainer, phase: "stopped", generation, generations, settings };
  }

  async #linesOf<Line>(name: string): Promise<Line[]> {
    const file = join(this.#folder, name);
    const text = await isFile(file) ? await readText(file, MAX_FILE_BYTES) : "";
    return text.split("\n").flatMap((line, index) =>
      line.trim() === "" ? [] : at(`${file}:${index + 1}`, () => parseJson(line) as Line)
    );
  }
}
