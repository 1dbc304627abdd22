// A run of turns without a play, which ends a game once it is long enough.
import { mayExchange, type PastTurn, type Position } from "./position.ts";
import type { Rules } from "./rules.ts";

/** The turns since the last play. */
export interface Lull {
  scorelessTurns: number;
  /** How many of the last of those were passes. */
  passes: number;
}

/** A withdrawn play is a turn lost, as a pass is. */
export function countTurn(lull: Lull, kind: PastTurn["kind"]): void {
  lull.scorelessTurns = kind === "play" ? 0 : lull.scorelessTurns + 1;
  lull.passes = kind === "play" || kind === "exchange" ? 0 : lull.passes + 1;
}

/** This many more passes end the game. */
export function passesLeft(rules: Rules, { scorelessTurns, passes }: Lull): number {
  return Math.min(rules.scorelessLimit - scorelessTurns, (rules.passLimit ?? Infinity) - passes);
}

export function isStalemate(rules: Rules, lull: Lull): boolean {
  return passesLeft(rules, lull) <= 0;
}

/** Without a history, scoreless turns are taken for passes only where nobody may exchange. */
export function lullOf(position: Position): Lull {
  const { scorelessTurns, history } = position;
  if (history.length === 0) {
    return { scorelessTurns, passes: mayExchange(position) ? 0 : scorelessTurns };
  }
  const last = history.findLastIndex(({ kind }) => kind === "play" || kind === "exchange");
  return { scorelessTurns, passes: Math.min(scorelessTurns, history.length - 1 - last) };
}
