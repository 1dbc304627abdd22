// A position near the end with nothing hidden, as the solvers search it.
import type { Engine } from "../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../movegen/generator.ts";
import { type Bag, refill } from "../rules/bag.ts";
import { type Board, copyBoard, placePlay } from "../rules/board.ts";
import { leaveAfter } from "../rules/move.ts";
import { bareView, type Position } from "../rules/position.ts";
import type { Rack } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import { pointsOf } from "../rules/tiles.ts";

export interface OpenPosition {
  readonly rules: Rules;
  readonly board: Board;
  /** The mover's first. */
  readonly racks: readonly [Rack, Rack];
  readonly bag: Bag;
  /** This many more passes end the game. */
  readonly passesLeft: number;
}

export interface Continuation {
  /** The move's score and, if it ends the game, the final count. */
  readonly gain: number;
  /** Absent once the game is over. */
  readonly position?: OpenPosition;
}

export function openPosition(position: Position, opponentRack: Rack, bag: Bag = []): OpenPosition {
  const { rules, board, rack, scorelessTurns } = position;
  const passesLeft = Math.max(1, rules.scorelessLimit - scorelessTurns);
  return { rules, board, racks: [rack, opponentRack], bag, passesLeft };
}

/** Every play by static equity, then the pass: the order that settles ties. */
export function movesOf(engine: Engine, { rules, board, racks }: OpenPosition): RatedMove[] {
  const view = bareView(rules, board, ...racks);
  return generatorOf(engine).all(view).filter(({ move }) => move.kind !== "exchange");
}

export function continuation(position: OpenPosition, { move, score }: RatedMove): Continuation {
  const { rules, racks: [rack, other], passesLeft } = position;
  const otherPoints = pointsOf(rules.tiles, other);
  if (move.kind !== "play") {
    return passesLeft > 1
      ? { gain: 0, position: { ...position, racks: [other, rack], passesLeft: passesLeft - 1 } }
      : { gain: otherPoints - pointsOf(rules.tiles, rack) };
  }
  const bag = [...position.bag];
  const kept = refill(leaveAfter(rack, move), bag);
  if (kept.length === 0) return { gain: score + 2 * otherPoints };
  const board = copyBoard(position.board);
  placePlay(board, move);
  return {
    gain: score,
    position: { rules, board, racks: [other, kept], bag, passesLeft: rules.scorelessLimit },
  };
}
