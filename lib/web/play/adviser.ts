// The server's threads for analysis. A listing of moves never waits behind a long search.
import { InputError } from "../../base/errors.ts";
import type { Transcript } from "../../game/transcript.ts";
import { Pool } from "../../host/pool.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { Advice, AdviceJob } from "../../session/advice_worker.ts";

const MOST_WAITING = 8;
const THREADS = 2;

type AdvicePool = Pool<Engine, AdviceJob, Advice>;

export class Adviser {
  readonly #engineOf: (game?: Transcript) => Engine | Promise<Engine>;
  readonly #pools = new Map<Engine, AdvicePool>();
  #waiting = 0;

  /** `engineOf` gives the engine for a game that was dropped on the page, or else the session's. */
  constructor(engineOf: (game?: Transcript) => Engine | Promise<Engine>) {
    this.#engineOf = engineOf;
  }

  async advise(job: AdviceJob, game?: Transcript): Promise<Advice> {
    if (this.#waiting >= MOST_WAITING) throw new InputError("Too many analyses are waiting");
    this.#waiting++;
    try {
      const engine = await this.#engineOf(game);
      if (!this.#pools.has(engine)) {
        if (this.#waiting === 1) this[Symbol.dispose]();
        const worker = new URL("../../session/advice_worker.ts", import.meta.url);
        this.#pools.set(engine, new Pool(worker, engine, THREADS));
      }
      return await this.#pools.get(engine)!.run(job);
    } finally {
      this.#waiting--;
    }
  }

  [Symbol.dispose](): void {
    for (const pool of this.#pools.values()) pool[Symbol.dispose]();
    this.#pools.clear();
  }
}
