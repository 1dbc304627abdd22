// A game's bots, each thinking on a thread of its own.
import { Pool } from "../host/pool.ts";
import type { Engine } from "../movegen/engine.ts";
import { type PreparedPlayer } from "../players/loading.ts";
import type { Move } from "../rules/move.ts";
import { Stopwatch } from "../search/limit.ts";
import type { BotJob, BotSetup } from "./bot_worker.ts";

const WORKER = new URL("./bot_worker.ts", import.meta.url);

export class Bots {
  readonly #engine: Engine;
  readonly #pools = new Map<PreparedPlayer, Pool<BotSetup, BotJob, Move>>();
  #idle: Promise<unknown> = Promise.resolve();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async choose(
    bot: PreparedPlayer,
    job: Omit<BotJob, "limit">,
    signal: AbortSignal,
  ): Promise<Move> {
    const engine = this.#engine;
    if (!this.#pools.has(bot)) {
      this.#pools.set(bot, new Pool(WORKER, { engine, bot }, 1, { background: true }));
    }
    using stopwatch = new Stopwatch(engine, undefined, signal);
    const move = this.#pools.get(bot)!.run({ ...job, limit: stopwatch.limit });
    this.#idle = Promise.allSettled([this.#idle, move]);
    return await move;
  }

  /** A thread that is ended in mid-thought never gives back the memory that it borrowed. */
  [Symbol.dispose](): void {
    this.#idle.then(() => this.#pools.forEach((pool) => pool[Symbol.dispose]()));
  }
}
