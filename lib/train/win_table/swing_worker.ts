// Static self-play, noting for each turn how the game stood and how it ended.
import type { Batch } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf } from "../../movegen/generator.ts";
import { Game } from "../../rules/game.ts";

export interface SwingSetup {
  readonly engine: Engine;
  readonly seed: number;
}

/** For each turn, from its mover's side: the unseen tiles, the spread then, and the final spread. */
export type Swings = Int32Array;

export const startWorker: StartWorker<SwingSetup, Batch, Swings> = ({ engine, seed }) => {
  const generator = generatorOf(engine);
  return ({ start, end }) => {
    const swings: number[] = [];
    for (let index = start; index < end; index++) {
      const game = new Game(engine.rules, new Random(seed, index));
      const spreadOf = (seat: number): number => game.scores[seat] - game.scores[1 - seat];
      const turns: number[][] = [];
      while (game.end === "unfinished") {
        turns.push([game.bag.length + game.racks[1 - game.onTurn].length, spreadOf(game.onTurn)]);
        game.apply(generator.best(game.position()).move);
      }
      turns.forEach((before, turn) => swings.push(...before, spreadOf(turn % 2)));
    }
    return Int32Array.from(swings);
  };
};
