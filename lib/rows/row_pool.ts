// Makes rows on a pool of threads. They are the same on any number of them.
import { Pool } from "../host/pool.ts";
import type { Threads } from "../host/threads.ts";
import type { Source } from "./course.ts";
import type { RowPlan } from "./row_maker.ts";
import type { MadeRows } from "./rows_worker.ts";
import { type RowLayout, rowLayout } from "./tensors.ts";

export class RowPool {
  readonly layout: RowLayout;
  readonly #pool: Pool<RowPlan, readonly Source[], MadeRows>;

  constructor(plan: RowPlan, threads: number | Threads) {
    this.layout = rowLayout(plan.engine.rules, plan.encoder);
    this.#pool = new Pool(new URL("./rows_worker.ts", import.meta.url), plan, threads);
  }

  run(sources: readonly Source[]): Promise<MadeRows> {
    return this.#pool.run(sources.map(detached));
  }

  /** The rows of each job, in order. A game gives about 23 rows, and a row of planes is 23 kB. */
  map(jobs: Iterable<readonly Source[]>): AsyncGenerator<MadeRows> {
    return this.#pool.map(Iterator.from(jobs).map((sources) => sources.map(detached)));
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }
}

/** With a copy of its body, or its whole file would be sent along. */
function detached(source: Source): Source {
  if (!("slog" in source)) return source;
  return { ...source, slog: { ...source.slog, body: new Uint8Array(source.slog.body) } };
}
