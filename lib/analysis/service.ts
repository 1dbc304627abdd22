// The one service that every front end asks. It owns the threads, and an analyst for each of the
// engines that were used last.
import { DISMISSALS_TO_RENEW, MOST_OPEN_ENGINES } from "../host/room.ts";
import { Threads } from "../host/threads.ts";
import type { Engine } from "../movegen/engine.ts";
import type { Position } from "../rules/position.ts";
import { analyse } from "./analyse.ts";
import type { Analysis, AnalysisRequest } from "./analysis.ts";
import { Analyst, type Equipment } from "./analyst.ts";

export interface ServiceOptions extends Equipment {
  readonly threads: number;
  /** For a server: so many more threads may start, so that no request waits behind another. */
  readonly spare?: number;
  /** Threads start with their first job, and not at once. */
  readonly startsLate?: boolean;
}

export class AnalysisService {
  readonly #threads: Threads;
  readonly #equipment: Equipment;
  /** The last used is last. */
  readonly #analysts = new Map<Engine, { analyst: Analyst; users: number }>();
  #dismissals = 0;

  /** The work is done on other threads, so the caller's stays free to hear a signal. */
  constructor({ threads, spare, startsLate, ...equipment }: ServiceOptions) {
    this.#threads = new Threads(threads, { background: true, spare });
    this.#equipment = equipment;
    if (!startsLate) this.#threads.warmUp();
  }

  analyse(engine: Engine, position: Position, request: AnalysisRequest): Promise<Analysis> {
    return this.consult(engine, (analyst) => analyse(analyst, position, request));
  }

  /** For a caller that chooses the method itself. The analyst lasts until `work` is done. */
  async consult<Result>(
    engine: Engine,
    work: (analyst: Analyst) => Promise<Result>,
  ): Promise<Result> {
    const entry = this.#analysts.get(engine) ??
      { analyst: new Analyst(engine, this.#threads, this.#equipment), users: 0 };
    this.#analysts.delete(engine);
    this.#analysts.set(engine, entry);
    entry.users++;
    this.#dismissIdle();
    try {
      return await work(entry.analyst);
    } finally {
      entry.users--;
    }
  }

  [Symbol.dispose](): void {
    for (const { analyst } of this.#analysts.values()) analyst[Symbol.dispose]();
    this.#analysts.clear();
    this.#threads[Symbol.dispose]();
  }

  #dismissIdle(): void {
    for (const [engine, { analyst, users }] of this.#analysts) {
      if (this.#analysts.size <= MOST_OPEN_ENGINES || users > 0) continue;
      analyst[Symbol.dispose]();
      this.#analysts.delete(engine);
      if (++this.#dismissals % DISMISSALS_TO_RENEW === 0) this.#threads.renew();
    }
  }
}
