// How much of a clock to spend on one move.
import { bagSize, type Position } from "../rules/position.ts";
import type { PlayerClock } from "./player.ts";

/** By both players, in one turn each. */
const TILES_A_ROUND = 8;
/** Planned for once the bag is empty. */
const ENDGAME_TURNS = 2;
/** Never spent: a search ends a little late, and its move has still to reach the table. */
const [RESERVE_SECONDS, RESERVE_A_TURN] = [1, 0.1];

/** 0 when there is no time to think. An increment counts only once it is on the clock. */
export function timeShare(position: Position, { secondsLeft, increment }: PlayerClock): number {
  const turns = Math.ceil(bagSize(position) / TILES_A_ROUND) + ENDGAME_TURNS;
  const spare = Math.max(0, secondsLeft - RESERVE_SECONDS - RESERVE_A_TURN * turns);
  return Math.min(spare / 2, (spare + increment * (turns - 1)) / turns);
}
