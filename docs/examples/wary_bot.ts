// Static play, less a penalty for each tile that a reply could go through to a triple word square.
import type { Board, Bot, Move } from "../../lib/mod.ts";

export const options = { penalty: 2 };

const NEAR = [-4, -3, -2, -1, 1, 2, 3, 4];

function exposure({ layout: { size, wordMultipliers }, squares }: Board, move: Move): number {
  if (move.kind !== "play") return 0;
  const isOpen = (row: number, column: number) =>
    column >= 0 && column < size && wordMultipliers[row * size + column] === 3 &&
    squares[row * size + column] === 0;
  const { row, column, down } = move;
  // A 0 in a play is a tile that was on the board already.
  return move.tiles.filter((tile, at) =>
    tile !== 0 &&
    NEAR.some((step) => down ? isOpen(row + at, column + step) : isOpen(row + step, column + at))
  ).length;
}

const bot: Bot<typeof options> = (kit, { penalty }) => ({
  choose(position) {
    const moves = kit.moves(position, 5);
    const worths = moves.map(({ move, equity }) =>
      equity - penalty * exposure(position.board, move)
    );
    return moves[worths.indexOf(Math.max(...worths))].move;
  },
});
export default bot;
