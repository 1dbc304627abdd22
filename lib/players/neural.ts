// Takes the static moves that are in the running, and of those the one that a model rates highest.
import { anyText, decimal, oneOf, wholeNumber } from "../base/options.ts";
import { Evaluator, meritOf } from "../evaluation/evaluator.ts";
import { type Model, openModel, PROVIDERS } from "../evaluation/model.ts";
import { generatorOf } from "../movegen/generator.ts";
import type { Move } from "../rules/move.ts";
import { bagSize } from "../rules/position.ts";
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

const OPTIONS = {
  model: anyText,
  "top-k": wholeNumber(1),
  margin: decimal(0),
  provider: oneOf(...PROVIDERS),
  "any-lexicon": oneOf("true", "false"),
};

export default definePlayerType({
  options: OPTIONS,
  async prepare(options, { engine, reporter }): Promise<NeuralSetup> {
    const { model: path, provider, "top-k": topK, margin = topK && Infinity } = options;
    const anyLexicon = options["any-lexicon"] === "true";
    return {
      model: await openModel(engine, { path, provider, anyLexicon, reporter }),
      topK,
      margin,
    };
  },
  async create(setup, engine): Promise<Player> {
    const evaluator = await Evaluator.open(engine, setup.model);
    return {
      async choose(position): Promise<Move> {
        const usual = bagSize(position) <= LATE_BAG ? LATE : EARLY;
        const { topK = usual.topK, margin = usual.margin } = setup;
        const moves = generatorOf(engine).within(position, topK, margin);
        if (moves.length === 1) return moves[0].move;
        const merits = (await evaluator.rate([{ position, moves }])).map(meritOf);
        return moves[Math.max(0, merits.indexOf(Math.max(...merits)))].move;
      },
    };
  },
});
