// The same game with rows and columns swapped. It is as good a game only on a symmetric board.
import { InputError, quote } from "../base/errors.ts";
import type { Board } from "../rules/board.ts";
import type { Layout } from "../rules/layout.ts";
import type { Move, Play } from "../rules/move.ts";
import type { PastTurn, Position } from "../rules/position.ts";

export function checkSymmetric({ name, symmetric }: Layout): void {
  if (symmetric) return;
  throw new InputError(`The board ${quote(name)} is not symmetric, so it cannot be transposed`);
}

function transposedPlay({ row, column, down, tiles }: Play): Play {
  return { kind: "play", row: column, column: row, down: !down, tiles };
}

export function transposedMove(move: Move): Move {
  return move.kind === "play" ? transposedPlay(move) : move;
}

function transposedTurn(turn: PastTurn): PastTurn {
  return "play" in turn ? { ...turn, play: transposedPlay(turn.play) } : turn;
}

function transposedBoard({ layout, squares: given, tileCount }: Board): Board {
  const { size } = layout;
  const squares = new Uint8Array(given.length);
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      squares[column * size + row] = given[row * size + column];
    }
  }
  return { layout, squares, tileCount };
}

export function transposedPosition(position: Position): Position {
  const { board, history } = position;
  return { ...position, board: transposedBoard(board), history: history.map(transposedTurn) };
}
