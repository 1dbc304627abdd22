import type { Batch } from "../base/numbers.ts";
import { Random } from "../base/random.ts";
import type { StartWorker } from "../host/worker_messages.ts";
import { alphagramKey } from "../lexicon/alphagrams.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf } from "../movegen/generator.ts";
import { wordsFormed } from "../rules/board.ts";
import { Game } from "../rules/game.ts";
import { placedCount } from "../rules/move.ts";
import { letterOf } from "../rules/tiles.ts";

export interface PlayabilitySetup {
  readonly engine: Engine;
  readonly seed: number;
}

/** Gives the key of each play's main word. A single tile has no direction, so both its words count. */
export const startWorker: StartWorker<PlayabilitySetup, Batch, string[]> = ({ engine, seed }) => {
  const generator = generatorOf(engine);
  return ({ start, end }) => {
    const keys: string[] = [];
    for (let index = start; index < end; index++) {
      const game = new Game(engine.rules, new Random(seed, index));
      while (game.end === "unfinished") {
        const position = game.position();
        const { move } = generator.best(position);
        if (move.kind === "play") {
          const words = wordsFormed(position.board, move).slice(0, placedCount(move) === 1 ? 2 : 1);
          keys.push(...words.map((word) => alphagramKey(word.map(letterOf))));
        }
        game.apply(move);
      }
    }
    return keys;
  };
};
