import { Random } from "../base/random.ts";
import type { StartWorker } from "../host/worker_messages.ts";
import type { Engine } from "../movegen/engine.ts";
import { createPlayer, type PreparedPlayer } from "../players/loading.ts";
import type { PlayerClock } from "../players/player.ts";
import type { Move } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";
import { isReached, type Limit } from "../search/limit.ts";

/** A signal cannot cross to a worker, so the limit is looked at this often. */
const WATCH_MILLISECONDS = 50;

export interface BotSetup {
  readonly engine: Engine;
  readonly bot: PreparedPlayer;
}

export interface BotJob {
  readonly position: Position;
  readonly seed: number;
  readonly clock?: PlayerClock;
  /** Reached when the move is no longer wanted. */
  readonly limit: Limit;
}

export const startWorker: StartWorker<BotSetup, BotJob, Move> = async ({ engine, bot }) => {
  const player = await createPlayer(bot, engine);
  const choose = async ({ position, seed, clock, limit }: BotJob): Promise<Move> => {
    const stopping = new AbortController();
    const watch = setInterval(() => isReached(limit) && stopping.abort(), WATCH_MILLISECONDS);
    try {
      return await player.choose(position, new Random(seed), { clock, signal: stopping.signal });
    } finally {
      clearInterval(watch);
    }
  };
  return Object.assign(choose, { [Symbol.dispose]: () => player[Symbol.dispose]?.() });
};
