// Takes the static moves that are in the running, and of those the one that a model rates highest or,
// with few tiles in the bag, the one that then plays out best.
import { UsageError } from "../base/errors.ts";
import { decimal, wholeNumber } from "../base/options.ts";
import { Evaluator, worthOf } from "../evaluation/evaluator.ts";
import { chanceOf, type Rating } from "../evaluation/head.ts";
import type { Model } from "../evaluation/model.ts";
import { generatorOf, type RatedMove } from "../movegen/generator.ts";
import type { Move } from "../rules/move.ts";
import { bagSize } from "../rules/position.ts";
import { winnerOfRace } from "../search/sim/race.ts";
import { withEndgameOption } from "./endgame_option.ts";
import { MODEL_OPTIONS, modelOf } from "./model_options.ts";
import { definePlayerType, onOrOff, type Player } from "./player.ts";

/** With this few tiles in the bag static equity is a poor guide, so more moves are in the running. */
const LATE_BAG = 10;
const EARLY = { topK: 12, margin: 18 };
const LATE = { topK: 60, margin: 60 };
/** Late, so many are rated first, and the others only if the game is still open. */
const FIRST_LOOK = 8;
/** With this few, a game can be played out quickly, and a few deals stand for all. */
const RACED_BAG = 7;

/** A game is decided at a chance this near to 1, or this near to 0 with so many points to make up. */
const DECIDED = { chance: 0.02, deficit: 50 };

export interface NeuralSetup {
  model: Model;
  topK?: number;
  /** In points of static equity below the best move. */
  margin?: number;
  /** Whether the last moves before the endgame are played out. */
  races?: boolean;
}

function indexOfBest(ratings: readonly Rating[]): number {
  let best = 0;
  for (let at = 1; at < ratings.length; at++) {
    if (worthOf(ratings[at]) > worthOf(ratings[best])) best = at;
  }
  return best;
}

function isDecided(ratings: readonly Rating[]): boolean {
  const best = ratings[indexOfBest(ratings)];
  return chanceOf(best) > 1 - DECIDED.chance ||
    (chanceOf(best) < DECIDED.chance && best.spread < -DECIDED.deficit);
}

export default withEndgameOption(definePlayerType({
  options: { ...MODEL_OPTIONS, "top-k": wholeNumber(1), margin: decimal(0), sim: onOrOff },
  async prepare(options, context): Promise<NeuralSetup> {
    const { "top-k": topK, margin = topK && Infinity, sim: races = margin === undefined } = options;
    const model = await modelOf(options, context);
    if (!model) throw new UsageError("The player neural needs a model; without one it is hasty");
    return { model, topK, margin, races };
  },
  async create(setup, engine): Promise<Player> {
    const { model } = setup;
    const evaluator = await Evaluator.open(engine, model);
    return {
      async choose(position, random, limits): Promise<Move> {
        // Our own forward pass has no cost for each call, and changing games has one.
        const rate = (moves: readonly RatedMove[]): Promise<Rating[]> =>
          limits?.gathering && model.provider !== "wasm"
            ? limits.gathering.rate(evaluator, { position, moves })
            : evaluator.rate([{ position, moves }]);
        const bag = bagSize(position);
        const usual = bag <= LATE_BAG ? LATE : EARLY;
        const { topK = usual.topK, margin = usual.margin } = setup;
        const moves = generatorOf(engine).within(position, topK, margin);
        if (moves.length === 1) return moves[0].move;
        const first = usual === LATE && setup.margin === undefined ? FIRST_LOOK : moves.length;
        const ratings = await rate(moves.slice(0, first));
        if (moves.length > first && !isDecided(ratings)) {
          ratings.push(...await rate(moves.slice(first)));
        }
        if (!setup.races || bag === 0 || bag > RACED_BAG || isDecided(ratings)) {
          return moves[indexOfBest(ratings)].move;
        }
        const entrants = ratings.map((rating, at) => ({
          rated: moves[at],
          chance: chanceOf(rating),
        }));
        return winnerOfRace(engine, model.winTable, position, entrants, random.uint32()).move;
      },
    };
  },
}));
