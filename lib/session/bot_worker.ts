import { Random } from "../base/random.ts";
import type { StartWorker } from "../host/worker_messages.ts";
import type { Engine } from "../movegen/engine.ts";
import { createPlayer, type PreparedPlayer } from "../players/registry.ts";
import type { Move } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";

export interface BotSetup {
  readonly engine: Engine;
  readonly bot: PreparedPlayer;
}

export interface BotJob {
  readonly position: Position;
  readonly seed: number;
}

export const startWorker: StartWorker<BotSetup, BotJob, Move> = async ({ engine, bot }) => {
  const player = await createPlayer(bot, engine);
  return ({ position, seed }) => player.choose(position, new Random(seed));
};
