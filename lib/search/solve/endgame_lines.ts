// Lines of play from a move to the game's end.
import { clamp } from "../../base/numbers.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { rateMove } from "../../movegen/rate_move.ts";
import type { Move } from "../../rules/move.ts";
import { bareView } from "../../rules/position.ts";
import { INFINITE, type Searcher } from "./endgame_kernel.ts";
import { DECIDING_PASSES, PROOF_DEPTH } from "./kernel_layout.ts";
import { continuation, movesOf, type OpenPosition } from "./open_position.ts";

const DEEP = 3;

export interface Line {
  /** If it ends in passes, only those that decide. */
  readonly line: readonly RatedMove[];
  /** What the line gains for its first player. */
  readonly value: number;
}

/**
 * The play of both sides that a search of `depth` after `first` expects. A deep search looks further
 * as the racks shrink: that costs little, and a slip late in the line would spoil its value.
 */
export function expectedLine(
  searcher: Searcher,
  position: OpenPosition,
  first: RatedMove,
  depth: number,
): Line {
  const step = depth >= DEEP ? 1 : -1;
  return follow(searcher, position, first, (next) => {
    const move = searcher.choose(next, clamp(depth, 1, PROOF_DEPTH - 1), -INFINITE, INFINITE);
    if (move.kind === "play") depth += step;
    return move;
  });
}

/** Best play after a move whose `value` is proven, as the proof has it. */
export function provenLine(
  searcher: Searcher,
  position: OpenPosition,
  first: RatedMove,
  value: number,
): Line {
  return follow(searcher, position, first, (next, sign, gained) => {
    const rest = sign * (value - gained);
    return searcher.choose(next, PROOF_DEPTH, rest - 1, rest);
  });
}

/** The same with ties going to the better static move, so that it never depends on the search. */
export function standardLine(
  searcher: Searcher,
  position: OpenPosition,
  first: RatedMove,
  value: number,
): Line {
  return follow(searcher, position, first, (next, sign, gained) => {
    const rest = sign * (value - gained);
    const found = movesOf(searcher.ground.engine, next).find((move) =>
      searcher.proveIn(next, move, rest - 1, rest) >= rest
    );
    return found?.move ?? searcher.choose(next, PROOF_DEPTH, rest - 1, rest);
  });
}

/** `sign` is 1 where the first player is to move, and `gained` is that player's gain so far. */
function follow(
  { ground: { engine } }: Searcher,
  position: OpenPosition,
  first: RatedMove,
  choose: (position: OpenPosition, sign: number, gained: number) => Move,
): Line {
  const line = [first];
  let { gain: value, position: next } = continuation(position, first);
  for (let sign = -1; next; sign = -sign) {
    const view = bareView(next.rules, next.board, ...next.racks);
    line.push(rateMove(engine, view, choose(next, sign, value)));
    const after = continuation(next, line.at(-1)!);
    value += sign * after.gain;
    next = after.position;
  }
  const lastPlay = line.findLastIndex(({ move }) => move.kind === "play");
  return { line: line.slice(0, lastPlay + 1 + DECIDING_PASSES), value };
}
