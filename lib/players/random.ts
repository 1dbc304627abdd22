// Takes any play or exchange, each as likely as another. It passes only when it must.
import type { Engine } from "../movegen/engine.ts";
import { generatorOf } from "../movegen/generator.ts";
import { type Move, PASS } from "../rules/move.ts";
import { definePlayerType, type Player } from "./player.ts";

export function randomPlayer(engine: Engine): Player {
  const generator = generatorOf(engine);
  return {
    choose(position, random): Move {
      const count = generator.listAll(position);
      return count === 0 ? PASS : generator.listed(random.below(count), position.board).move;
    },
  };
}

export default definePlayerType({
  options: {},
  prepare: () => undefined,
  create: (_, engine) => randomPlayer(engine),
});
