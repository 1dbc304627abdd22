// Rates moves with a model.
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { type Board, copyBoard } from "../rules/board.ts";
import { placedCount } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, type Position } from "../rules/position.ts";
import { leadOf, stateOf, takeTurn } from "../rules/turn.ts";
import { FEATURES } from "./columns.ts";
import { Encoder, encoderNameOf, type Inputs } from "./encoder.ts";
import { chanceOf, finalRating, type Rating } from "./head.ts";
import { type Model, openRunner, type Runner } from "./model.ts";

/** So small that spread decides only between moves that win equally often. */
const SPREAD_WORTH = 2e-5;

export interface Candidates {
  readonly position: Position;
  readonly moves: readonly RatedMove[];
}

/** A move that ends the game, by its place among a batch's moves. */
interface Ending {
  readonly place: number;
  readonly spread: number;
}

/** The higher, the better the move. */
export function worthOf(rating: Rating): number {
  return chanceOf(rating) + SPREAD_WORTH * rating.spread;
}

/** The spread at the end, if the move ends the game and the count is known. */
export function finalSpread(
  position: Position,
  { move, score }: RatedMove,
  spare?: Board,
): number | undefined {
  if (bagSize(position) > 0) return undefined;
  if (move.kind === "play" && placedCount(move) < position.rack.length) return undefined;
  const state = stateOf(position, [position.rack, endgameOpponentRack(position)], [], spare);
  takeTurn(state, move, score);
  return state.end === "unfinished" ? undefined : leadOf(state);
}

export class Evaluator {
  readonly #encoder: Encoder;
  readonly #run: Runner;
  #room: Inputs;
  /** Of the room, by count of rows. Making a view costs more than writing a row. */
  #views: Inputs[] = [];

  static async open(engine: Engine, model: Model): Promise<Evaluator> {
    const encoder = await Encoder.open(encoderNameOf(model), engine, model.winTable);
    return new Evaluator(encoder, await openRunner(model));
  }

  constructor(encoder: Encoder, run: Runner) {
    this.#encoder = encoder;
    this.#run = run;
    const { room } = run;
    this.#room = room ? { count: room.length / FEATURES, features: room } : encoder.allocate(0);
  }

  /** A rating for each move of each position, in one batch. A move that ends the game needs no model. */
  async rate(batch: readonly Candidates[]): Promise<Rating[]> {
    const most = batch.reduce((count, { moves }) => count + moves.length, 0);
    if (this.#room.count < most) [this.#room, this.#views] = [this.#encoder.allocate(2 * most), []];
    const endings: Ending[] = [];
    let count = 0;
    let first = 0;
    for (const { position, moves } of batch) {
      const open = bagSize(position) > 0 ? moves : movesLeftOpen(position, moves, first, endings);
      this.#encoder.write(position, open, this.#room, count);
      count += open.length;
      first += moves.length;
    }
    const { features, planes } = this.#views[count] ??= this.#encoder.first(this.#room, count);
    const answer = count === 0 ? [] : this.#run(features, planes);
    const ratings = answer instanceof Promise ? await answer : answer;
    for (const { place, spread } of endings) ratings.splice(place, 0, finalRating(spread));
    return ratings;
  }
}

/** The others join `endings`. `first` is the place of the first move. */
function movesLeftOpen(
  position: Position,
  moves: readonly RatedMove[],
  first: number,
  endings: Ending[],
): RatedMove[] {
  const spare = copyBoard(position.board);
  return moves.filter((move, index) => {
    const spread = finalSpread(position, move, spare);
    if (spread !== undefined) endings.push({ place: first + index, spread });
    return spread === undefined;
  });
}
