// Takes the static moves that are in the running, and of those the one that a model rates highest.
import { UsageError } from "../base/errors.ts";
import { decimal, wholeNumber } from "../base/options.ts";
import { Evaluator, worthOf } from "../evaluation/evaluator.ts";
import type { Model } from "../evaluation/model.ts";
import { generatorOf } from "../movegen/generator.ts";
import type { Move } from "../rules/move.ts";
import { bagSize } from "../rules/position.ts";
import { withEndgameOption } from "./endgame_option.ts";
import { MODEL_OPTIONS, modelOf } from "./model_options.ts";
import { definePlayerType, type Player } from "./player.ts";

/** With this few tiles in the bag static equity is a poor guide, so more moves are in the running. */
const LATE_BAG = 10;
const EARLY = { topK: 5, margin: 8 };
const LATE = { topK: 14, margin: 30 };

export interface NeuralSetup {
  model: Model;
  topK?: number;
  /** In points of static equity below the best move. */
  margin?: number;
}

export default withEndgameOption(definePlayerType({
  options: { ...MODEL_OPTIONS, "top-k": wholeNumber(1), margin: decimal(0) },
  async prepare(options, context): Promise<NeuralSetup> {
    const { "top-k": topK, margin = topK && Infinity } = options;
    const model = await modelOf(options, context);
    if (!model) throw new UsageError("The player neural needs a model; without one it is hasty");
    return { model, topK, margin };
  },
  async create(setup, engine): Promise<Player> {
    const evaluator = await Evaluator.open(engine, setup.model);
    return {
      async choose(position, _, limits): Promise<Move> {
        const usual = bagSize(position) <= LATE_BAG ? LATE : EARLY;
        const { topK = usual.topK, margin = usual.margin } = setup;
        const moves = generatorOf(engine).within(position, topK, margin);
        if (moves.length === 1) return moves[0].move;
        // Our own forward pass has no cost for each call, and changing games has one.
        const ratings = limits?.gathering && setup.model.provider !== "wasm"
          ? limits.gathering.rate(evaluator, { position, moves })
          : evaluator.rate([{ position, moves }]);
        const worths = (await ratings).map(worthOf);
        return moves[Math.max(0, worths.indexOf(Math.max(...worths)))].move;
      },
    };
  },
}));
