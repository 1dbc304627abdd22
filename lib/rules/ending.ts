import type { Rack } from "./rack.ts";
import type { Rules } from "./rules.ts";
import { pointsOf } from "./tiles.ts";

/** Seat 0 moves first. */
export type Seat = 0 | 1;

/** Someone went out, too many turns were scoreless, or the game goes on. */
export type GameEnd = "out" | "stalemate" | "unfinished";

/** Points won for the opponent's leftover tiles, or lost for one's own. */
export interface EndAdjustment {
  /** Won or lost. */
  readonly kind: "end-bonus" | "end-penalty";
  /** Whose score changes. */
  readonly player: Seat;
  /** Those that are counted. */
  readonly tiles: Rack;
  /** Negative for a penalty. */
  readonly score: number;
}

export function otherSeat(seat: Seat): Seat {
  return seat === 0 ? 1 : 0;
}

/** Of a game that ends with this lead: 2 for a win, 1 for a draw, 0 for a loss. */
export function resultPoints(lead: number): number {
  return 1 + Math.sign(lead);
}

/** The final count, once `last` has gone out or made the last scoreless turn. */
export function endAdjustments(
  rules: Rules,
  racks: readonly [Rack, Rack],
  last: Seat,
): EndAdjustment[] {
  const other = otherSeat(last);
  const penalty = (player: Seat): EndAdjustment => (
    { kind: "end-penalty", player, tiles: racks[player], score: 0 - leftover(player) }
  );
  const leftover = (player: Seat): number => pointsOf(rules.tiles, racks[player]);
  if (racks[last].length > 0) return [penalty(last), penalty(other)];
  const bonus = { kind: "end-bonus", player: last, tiles: racks[other] } as const;
  return rules.endScoring === "tournament"
    ? [{ ...bonus, score: 2 * leftover(other) }]
    : [{ ...bonus, score: leftover(other) }, penalty(other)];
}
