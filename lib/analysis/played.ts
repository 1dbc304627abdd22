// The move that was made in a game, as analysis weighs it.
import { wordJudge } from "../lexicon/judge.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { rateMove } from "../movegen/rate_move.ts";
import { moveFault, phoniesOf } from "../rules/legality.ts";
import { type Move, PASS } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";
import { formatWord } from "../rules/tiles.ts";

export interface PlayedMove {
  readonly move: Move;
  /** What it came to. A play that was challenged off is worth what a pass is. */
  readonly rated: RatedMove;
  readonly isWithdrawn: boolean;
  readonly phonies?: string[];
}

/** The words of a play that are not in the lexicon, if there are any. */
export function phoniesIn(
  { lexicon }: Engine,
  { rules, board }: Position,
  move: Move,
): string[] | undefined {
  const words = move.kind === "play"
    ? phoniesOf(board, move, wordJudge(lexicon.graph, rules.variant))
    : [];
  return words.length > 0 ? words.map((word) => formatWord(rules.tiles, word)) : undefined;
}

/** Why the move cannot be ranked. A phony can. */
export function rankingFault(position: Position, move: Move): string | undefined {
  if (move.kind === "exchange" && move.tiles.length === 0) return "The tiles exchanged are unknown";
  return moveFault(position, move);
}

export function playedMoveOf(
  engine: Engine,
  position: Position,
  move: Move,
  isWithdrawn: boolean,
): PlayedMove {
  const rated = rateMove(engine, position, isWithdrawn ? PASS : move);
  return { move, rated, isWithdrawn, phonies: phoniesIn(engine, position, move) };
}
