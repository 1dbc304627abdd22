// Plays as people give them: typed in any case, whole or only the new letters, or tile by tile.
import { InputError, quote } from "../base/errors.ts";
import { type Board, EMPTY, tileAt } from "../rules/board.ts";
import { moveFault, type WordJudge } from "../rules/legality.ts";
import { type Play, PLAYED_THROUGH } from "../rules/move.ts";
import {
  type Coordinate,
  formatMove,
  parseCoordinate,
  parsePlayTiles,
  resolvePlay,
} from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { BLANK, BLANKED, joinLetters, letterOf, type Tile, type TileSet } from "../rules/tiles.ts";

const MAX_WORD_LENGTH = 100;

/**
 * The only legal reading. In a word of mixed case, lower case marks the blanks. With `maySkip`, the
 * text may be just the new letters, which then go round the tiles on the board.
 */
export function readTypedPlay(
  position: Position,
  text: string,
  isWord: WordJudge,
  maySkip: boolean = true,
): Play {
  const { rules: { tiles: set }, board, rack } = position;
  const { coordinate, word } = splitTypedPlay(text);
  const layOut = (tiles: Tile[]): Play[] =>
    [
      tiles,
      ...maySkip && !tiles.includes(PLAYED_THROUGH) ? [aroundBoard(board, coordinate, tiles)] : [],
    ]
      .map((tiles) => resolvePlay(board, { kind: "play", ...coordinate, tiles }));
  const playsOf = (typed: string): Play[] => spellingsOf(set, typed).flatMap(layOut);
  const plain = playsOf(word.toUpperCase());
  const marked = word === word.toLowerCase() ? [] : playsOf(word);
  for (const readings of [marked, plain.flatMap((play) => withBlanks(play, rack))]) {
    const legal = readings.filter((play) => !moveFault(position, play));
    const valid = legal.filter((play) => !moveFault(position, play, isWord));
    const fitting = new Map(
      (valid.length > 0 ? valid : legal).map((play) => [formatMove(set, play), play]),
    );
    if (fitting.size === 1 || (fitting.size > 1 && valid.length === 0 && !rack.includes(BLANK))) {
      return [...fitting.values()][0];
    }
    if (fitting.size > 1) {
      throw new InputError(
        `That could be ${[...fitting.keys()].join(" or ")}; lower case is a blank`,
      );
    }
  }
  throw new InputError(moveFault(position, plain[0])!);
}

/** Whether the play's own word is all that was typed, with no letter of the board drawn in. */
export function isAsTyped(set: TileSet, text: string, play: Play): boolean {
  return spellingsOf(set, splitTypedPlay(text).word.toUpperCase())
    .some(({ length }) => length === play.tiles.length);
}

/** Whether the text is a word of its own where it is put, with no tile of the board at either end. */
export function standsClear({ rules, board }: Position, text: string): boolean {
  const { coordinate: { row, column, down }, word } = splitTypedPlay(text);
  const isEmptyAt = (offset: number): boolean =>
    tileAt(board, row + (down ? offset : 0), column + (down ? 0 : offset)) === EMPTY;
  return isEmptyAt(-1) &&
    spellingsOf(rules.tiles, word.toUpperCase()).some(({ length }) =>
      length > 1 && isEmptyAt(length)
    );
}

function splitTypedPlay(text: string): { coordinate: Coordinate; word: string } {
  const words = text.trim().split(/\s+/);
  const [place, word] = parseCoordinate(words[0]) ? words : words.toReversed();
  const coordinate = parseCoordinate(place);
  if (!coordinate || words.length !== 2 || word.length > MAX_WORD_LENGTH) {
    throw new InputError(
      `Expected a play like "8H QUIZ" (across) or "H8 QUIZ" (down), not ${quote(text)}`,
    );
  }
  return { coordinate, word };
}

/** Two letters may be one tile, or two. */
function spellingsOf(set: TileSet, typed: string): Tile[][] {
  return [...new Set([joinLetters(set, typed), typed])].map((text) => parsePlayTiles(set, text));
}

/** The tiles on the empty squares from the coordinate on. */
function aroundBoard(
  board: Board,
  { row, column, down }: Coordinate,
  placed: readonly Tile[],
): Tile[] {
  const tiles: Tile[] = [];
  for (const tile of placed) {
    while (
      tileAt(board, row + (down ? tiles.length : 0), column + (down ? 0 : tiles.length)) !== EMPTY
    ) {
      tiles.push(PLAYED_THROUGH);
    }
    tiles.push(tile);
  }
  return tiles;
}

/** Every way to let blanks stand for just the letters that the rack lacks. */
function withBlanks(play: Play, rack: Rack): Play[] {
  const copies = (tiles: readonly Tile[], tile: Tile): number =>
    tiles.filter((other) => other === tile).length;
  const lacking = play.tiles.find((tile) =>
    tile !== PLAYED_THROUGH && tile === letterOf(tile) &&
    copies(play.tiles, tile) > copies(rack, tile)
  );
  if (lacking === undefined) return [play];
  if (rack[0] !== BLANK) return [];
  return play.tiles.flatMap((tile, at) =>
    tile === lacking
      ? withBlanks({ ...play, tiles: play.tiles.with(at, tile | BLANKED) }, rack.slice(1))
      : []
  );
}

/** The play that tiles on these squares make, if they lie in one unbroken line. */
export function playOfPlacements(board: Board, placed: ReadonlyMap<number, Tile>): Play {
  const { size } = board.layout;
  const squares = [...placed.keys()].sort((a, b) => a - b);
  if (squares.length < 1 || squares.length > RACK_SIZE) {
    throw new InputError(`Place 1 to ${RACK_SIZE} tiles`);
  }
  if (squares.some((square) => board.squares[square] !== EMPTY)) {
    throw new InputError("A square is taken");
  }
  const [row, column] = [Math.floor(squares[0] / size), squares[0] % size];
  const down = squares.at(-1)! >= (row + 1) * size;
  if (down && squares.some((square) => square % size !== column)) {
    throw new InputError("The tiles must lie in one line");
  }
  const tiles: Tile[] = [];
  for (let square = squares[0]; square <= squares.at(-1)!; square += down ? size : 1) {
    if (!placed.has(square) && board.squares[square] === EMPTY) {
      throw new InputError("The tiles must leave no gap");
    }
    tiles.push(placed.get(square) ?? PLAYED_THROUGH);
  }
  return resolvePlay(board, { kind: "play", row, column, down, tiles });
}
