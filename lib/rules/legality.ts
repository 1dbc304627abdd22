// Each check returns the reason for a refusal, in words for the player, or nothing.
import { type Board, EMPTY, squareOf, tileAt, wordsFormed } from "./board.ts";
import { type Move, placedCount, type Play, PLAYED_THROUGH, tilesUsed } from "./move.ts";
import { formatCoordinate } from "./notation.ts";
import { bagSize, mayExchange, type Position } from "./position.ts";
import { formatRack, RACK_SIZE, rackWithout } from "./rack.ts";
import { formatWord, letterOf, type Tile } from "./tiles.ts";

/** Says whether letters (never blanks) spell a word. */
export type WordJudge = (letters: readonly Tile[]) => boolean;

export const ANY_WORD: WordJudge = () => true;

/** Why the tiles cannot lie on the board at all. */
export function fitFault(board: Board, play: Play): string | undefined {
  const { size } = board.layout;
  const [along, lane] = play.down ? [play.row, play.column] : [play.column, play.row];
  if (along < 0 || lane < 0 || lane >= size || along + play.tiles.length > size) {
    return "The play runs off the board";
  }
  for (let index = 0; index < play.tiles.length; index++) {
    const tile = play.tiles[index];
    const square = squareOf(board.layout, play, index);
    if ((tile === PLAYED_THROUGH) === (board.squares[square] !== EMPTY)) continue;
    const name = squareName(board, square);
    return tile === PLAYED_THROUGH
      ? `No tile at ${name} to play through`
      : `Another tile is already at ${name}`;
  }
  return placedCount(play) === 0 ? "The play places no tile" : undefined;
}

/** Why the play cannot be made there, whatever the rack and the words. */
export function placementFault(board: Board, play: Play): string | undefined {
  const fault = fitFault(board, play);
  if (fault) return fault;
  const { row, column, tiles: { length } } = play;
  const ends = play.down
    ? [tileAt(board, row - 1, column), tileAt(board, row + length, column)]
    : [tileAt(board, row, column - 1), tileAt(board, row, column + length)];
  if (ends.some((tile) => tile !== EMPTY)) return "The play is only part of a longer word";
  const placed = placedCount(play);
  if (placed > RACK_SIZE) return `A play places at most ${RACK_SIZE} tiles`;
  if (board.tileCount > 0) {
    const touches = placed < length ||
      play.tiles.some((_, index) =>
        play.down
          ? tileAt(board, row + index, column - 1) || tileAt(board, row + index, column + 1)
          : tileAt(board, row - 1, column + index) || tileAt(board, row + 1, column + index)
      );
    return touches ? undefined : "The play must touch a tile on the board";
  }
  const { start } = board.layout;
  if (!play.tiles.some((_, index) => squareOf(board.layout, play, index) === start)) {
    return `The first play must cover ${squareName(board, start)}`;
  }
  return length < 2 ? "A word has at least two tiles" : undefined;
}

/** The words that the play forms and the judge refuses. */
export function phoniesOf(board: Board, play: Play, isWord: WordJudge): Tile[][] {
  return wordsFormed(board, play).filter((word) => !isWord(word.map(letterOf)));
}

/** Why the mover may not make this move. Without a judge, any letters pass for a word. */
export function moveFault(position: Position, move: Move, isWord?: WordJudge): string | undefined {
  const { rules, board, rack } = position;
  if (move.kind === "pass") return undefined;
  const fault = move.kind === "play"
    ? placementFault(board, move)
    : exchangeFault(position, move.tiles.length);
  if (fault) return fault;
  const missing = rackWithout(tilesUsed(move), rack);
  if (missing.length > 0) return `The rack lacks ${formatRack(rules.tiles, missing)}`;
  const phonies = isWord && move.kind === "play" ? phoniesOf(board, move, isWord) : [];
  if (phonies.length === 0) return undefined;
  return `Not in the lexicon: ${phonies.map((word) => formatWord(rules.tiles, word)).join(", ")}`;
}

function exchangeFault(position: Position, count: number): string | undefined {
  if (count === 0) return "An exchange needs at least one tile";
  const needed = Math.max(count, position.rules.exchangeMinimum);
  if (mayExchange(position) && count <= bagSize(position)) return undefined;
  return `An exchange needs ${needed} tiles in the bag, which has ${bagSize(position)}`;
}

function squareName({ layout: { size } }: Board, square: number): string {
  return formatCoordinate({ row: Math.floor(square / size), column: square % size, down: true });
}
