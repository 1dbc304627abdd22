// Takes the highest score, and any of the moves that tie for it.
import { generatorOf } from "../movegen/generator.ts";
import type { Move } from "../rules/move.ts";
import { definePlayerType, type Player } from "./player.ts";

export default definePlayerType({
  options: {},
  prepare: () => undefined,
  create: (_, engine): Player => ({
    choose(position, random): Move {
      const moves = generatorOf(engine).topScoring(position);
      return moves[random.below(moves.length)].move;
    },
  }),
});
