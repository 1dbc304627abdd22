// A position near the end with nothing hidden, as the solvers search it.
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf, RATED_PASS, type RatedMove } from "../../movegen/generator.ts";
import type { Bag } from "../../rules/bag.ts";
import { bareView, type Position } from "../../rules/position.ts";
import type { Rack } from "../../rules/rack.ts";
import { copyState, type GameState, leadOf, stateOf, takeTurn } from "../../rules/turn.ts";

/** The mover has seat 0, and the scores are level. */
export type OpenPosition = Readonly<GameState>;

export interface Continuation {
  /** The move's score and, if it ends the game, the final count. */
  readonly gain: number;
  /** Absent once the game is over. */
  readonly position?: OpenPosition;
}

export function openPosition(position: Position, opponentRack: Rack, bag: Bag = []): OpenPosition {
  return stateOf({ ...position, scores: [0, 0] }, [position.rack, opponentRack], bag);
}

/** Two blanks in WordSmog can have millions of plays; other racks hardly ever have this many. */
const MOST_PLAYS = 2 ** 15;

/** The best `most` plays by static equity, then the pass: the order that settles ties. */
export function movesOf(
  engine: Engine,
  { rules, board, racks }: OpenPosition,
  most: number = MOST_PLAYS,
): RatedMove[] {
  const view = bareView({ ...rules, exchangeMinimum: Infinity }, board, ...racks);
  const moves = generatorOf(engine).top(view, most);
  return moves.length === most && moves.at(-1) !== RATED_PASS ? [...moves, RATED_PASS] : moves;
}

/** Whether `movesOf`, with this `most`, is sure to have left out no play. */
export function areAllMoves(moves: readonly RatedMove[], most: number = MOST_PLAYS): boolean {
  return moves.length <= most;
}

export function continuation(position: OpenPosition, { move, score }: RatedMove): Continuation {
  const next = copyState(position);
  takeTurn(next, move, score);
  const gain = leadOf(next);
  if (next.end !== "unfinished") return { gain };
  next.racks.reverse();
  next.scores.fill(0);
  next.onTurn = 0;
  return { gain, position: next };
}
