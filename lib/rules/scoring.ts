import { type Board, EMPTY, tileAt } from "./board.ts";
import { type Play, PLAYED_THROUGH } from "./move.ts";
import { RACK_SIZE } from "./rack.ts";
import type { Rules } from "./rules.ts";
import { rackTileOf } from "./tiles.ts";

/** The score of a play that fits the board and is not yet on it. */
export function scorePlay(rules: Rules, board: Board, play: Play): number {
  const { size, letterMultipliers, wordMultipliers } = board.layout;
  const { points } = rules.tiles;
  const rowStep = play.down ? 1 : 0;
  const columnStep = 1 - rowStep;
  let mainPoints = 0;
  let mainMultiplier = 1;
  let crossScores = 0;
  let placed = 0;
  for (let index = 0; index < play.tiles.length; index++) {
    const row = play.row + index * rowStep;
    const column = play.column + index * columnStep;
    const square = row * size + column;
    if (play.tiles[index] === PLAYED_THROUGH) {
      mainPoints += points[rackTileOf(board.squares[square])];
      continue;
    }
    const tilePoints = points[rackTileOf(play.tiles[index])] * letterMultipliers[square];
    mainPoints += tilePoints;
    mainMultiplier *= wordMultipliers[square];
    placed++;
    let crossPoints = tilePoints;
    let crossed = false;
    for (let side = -1; side <= 1; side += 2) {
      for (let distance = side;; distance += side) {
        const tile = tileAt(board, row + distance * columnStep, column + distance * rowStep);
        if (tile === EMPTY) break;
        crossPoints += points[rackTileOf(tile)];
        crossed = true;
      }
    }
    if (crossed) crossScores += crossPoints * wordMultipliers[square];
  }
  const mainScore = play.tiles.length > 1 ? mainPoints * mainMultiplier : 0;
  return mainScore + crossScores + (placed === RACK_SIZE ? rules.bingoBonus : 0);
}
