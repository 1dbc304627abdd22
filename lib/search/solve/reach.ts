import { bagSize, endgameOpponentRack, type Position } from "../../rules/position.ts";
import { RACK_SIZE } from "../../rules/rack.ts";
import { MAX_BAG } from "./solver.ts";

/** With less time than this, the pre-endgame solver has hardly looked at a move. */
const PRE_ENDGAME_SECONDS = 0.05;

/**
 * Whether solving is the best use of so much time: docs/solving.md has the measurement. The mover's
 * whole rack must be known.
 */
export function solverSuits(position: Position, seconds: number): boolean {
  const bag = bagSize(position);
  if (bag === 0) return endgameOpponentRack(position).length > 0;
  return position.rack.length === RACK_SIZE && bag <= MAX_BAG && seconds >= PRE_ENDGAME_SECONDS;
}
