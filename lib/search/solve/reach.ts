import { bagSize, endgameOpponentRack, type Position } from "../../rules/position.ts";
import { RACK_SIZE } from "../../rules/rack.ts";

/** The most tiles in the bag at which the solver beats a simulation, given the time. */
const MOST_IN_BAG = 2;
/** With less time than this, the pre-endgame solver does not get beyond its guesses. */
const PRE_ENDGAME_SECONDS = 2;

/** Whether solving is the best use of so much time. The mover's whole rack must be known. */
export function solverSuits(position: Position, seconds: number): boolean {
  const bag = bagSize(position);
  if (bag === 0) return endgameOpponentRack(position).length > 0;
  return position.rack.length === RACK_SIZE && bag <= MOST_IN_BAG && seconds >= PRE_ENDGAME_SECONDS;
}
