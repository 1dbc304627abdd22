// Quackle wants a whole rack for an exchange, so annotators who do not know one make it up.
import { leaveAfter, type Move } from "../rules/move.ts";
import { type Rack, RACK_SIZE, rackWithout } from "../rules/rack.ts";
import type { GamePosition } from "./game_positions.ts";

/** A rack of so few letters is rarer in a bag than in an annotator's hurry. */
const MOST_LETTERS = 3;
const FEWEST_REPEATS = 4;

/** Whether the rack at this turn looks made up. `later` are the game's turns after it. */
export function isPlaceholder(
  { player, position: { rack }, event, isWithdrawn }: GamePosition,
  later: readonly GamePosition[],
): boolean {
  const move = event!.action as Move;
  const kept = isWithdrawn ? rack : leaveAfter(rack, move);
  const next = later.find((other) => other.player === player);
  const isHeld = next?.isRackWhole && kept.length > 0
    ? rackWithout(kept, next.position.rack).length === 0
    : undefined;
  const letters = (tiles: Rack): number => new Set(tiles).size;
  if (move.kind === "play") return !isHeld && kept.length >= FEWEST_REPEATS && letters(kept) === 1;
  if (rack.length < RACK_SIZE) return false;
  return isHeld === false || letters(rack) === 1 || (!isHeld && letters(rack) <= MOST_LETTERS);
}
