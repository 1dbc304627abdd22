// Takes games and positions one at a time, and hands their rows on in the same order.
import { letEventsIn } from "../host/event_loop.ts";
import type { Threads } from "../host/threads.ts";
import type { Source } from "./course.ts";
import type { RowPlan } from "./row_maker.ts";
import { RowPool } from "./row_pool.ts";
import type { MadeRows } from "./rows_worker.ts";
import type { RowSink } from "./sinks.ts";
import { bytesInRow } from "./tensors.ts";

/** Enough to dwarf a message between threads, and few enough to stay near the processor. */
const [JOB_BYTES, JOB_ROWS] = [2 ** 22, 512];

export class RowStream {
  /** Handed on so far. */
  rows = 0;
  /** Turns that gave no row because the record does not show them in full. */
  unknownTurns = 0;
  readonly #pool: RowPool;
  readonly #sink: RowSink;
  readonly #onFault: (message: string) => void;
  readonly #mostUnderWay: number;
  readonly #turnsInJob: number;
  readonly #underWay: Promise<MadeRows>[] = [];
  #job: Source[] = [];
  #turns = 0;

  constructor(plan: RowPlan, threads: Threads, sink: RowSink, onFault: (message: string) => void) {
    this.#pool = new RowPool(plan, threads);
    this.#sink = sink;
    this.#onFault = onFault;
    this.#mostUnderWay = threads.count === 1 ? 0 : 2 * threads.count;
    const rowsInTurn = (1 + (plan.top ?? 0)) * (plan.transpose === "both" ? 2 : 1);
    this.#turnsInJob = Math.min(JOB_ROWS, JOB_BYTES / bytesInRow(this.#pool.layout)) / rowsInTurn;
  }

  /** Waits while the threads or the sink are behind. */
  async add(source: Source): Promise<void> {
    this.#job.push(source);
    this.#turns += turnsOf(source);
    if (this.#turns >= this.#turnsInJob) await this.#send(this.#mostUnderWay);
  }

  async finish(): Promise<void> {
    await this.#send(0);
    await this.#sink.finish();
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }

  async #send(mostUnderWay: number): Promise<void> {
    if (this.#job.length > 0) {
      const made = this.#pool.run(this.#job);
      // A failure is met in its turn, below.
      made.catch(() => {});
      this.#underWay.push(made);
    }
    [this.#job, this.#turns] = [[], 0];
    while (this.#underWay.length > mostUnderWay) {
      const { rows, faults, unknownTurns } = await this.#underWay.shift()!;
      for (const fault of faults) this.#onFault(fault);
      this.rows += rows.count;
      this.unknownTurns += unknownTurns;
      await this.#sink.add(rows);
      // On one thread nothing else would ever let a signal be heard.
      await letEventsIn();
    }
  }
}

function turnsOf(source: Source): number {
  if ("slog" in source) return source.slog.turns;
  return "transcript" in source ? source.transcript.events.length : source.candidates?.length ?? 1;
}
