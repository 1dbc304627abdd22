// Plays that build a given board from an empty one, with real words wherever it finds them.
import { InputError } from "../base/errors.ts";
import {
  type Board,
  EMPTY,
  emptyBoard,
  placePlay,
  squareOf,
  tileAt,
  tilesBeside,
} from "../rules/board.ts";
import { phoniesOf, placementFault, type WordJudge } from "../rules/legality.ts";
import { placedCount, type Play, PLAYED_THROUGH } from "../rules/move.ts";

export class Layer {
  readonly #board: Board;
  readonly #isWord: WordJudge;
  /** Each word of the finished board, then each part of one; longest first. */
  readonly #stretches: Play[];

  constructor(target: Board, isWord: WordJudge) {
    const byLength = (a: Play, b: Play): number => b.tiles.length - a.tiles.length;
    const words = wordsOn(target).sort(byLength);
    this.#board = emptyBoard(target.layout);
    this.#isWord = isWord;
    this.#stretches = [...words, ...words.flatMap(partsOf).sort(byLength)];
  }

  /** The further plays that bring the board to so many tiles. */
  upTo(tileCount: number): Play[] {
    const plays: Play[] = [];
    while (this.#board.tileCount < tileCount) {
      const play = this.#next(tileCount - this.#board.tileCount);
      placePlay(this.#board, play);
      plays.push(play);
    }
    return plays;
  }

  #next(most: number): Play {
    const board = this.#board;
    let phony: Play | undefined;
    for (const stretch of this.#stretches) {
      const tiles = stretch.tiles.map((tile, index) =>
        board.squares[squareOf(board.layout, stretch, index)] === EMPTY ? tile : PLAYED_THROUGH
      );
      const play = { ...stretch, tiles };
      if (placedCount(play) > most || placementFault(board, play)) continue;
      if (phoniesOf(board, play, this.#isWord).length === 0) return play;
      phony ??= play;
    }
    if (phony) return phony;
    throw new InputError("No game can reach this board: its tiles are not all joined to the start");
  }
}

function wordsOn(board: Board): Play[] {
  const { size } = board.layout;
  const words: Play[] = [];
  for (let square = 0; square < size * size; square++) {
    const [row, column] = [Math.floor(square / size), square % size];
    for (const [rowStep, columnStep] of [[0, 1], [1, 0]]) {
      const before = [row - rowStep, column - columnStep] as const;
      if (tileAt(board, ...before) !== EMPTY) continue;
      const tiles = tilesBeside(board, ...before, rowStep, columnStep);
      if (tiles.length > 1) words.push({ kind: "play", row, column, down: rowStep === 1, tiles });
    }
  }
  return words;
}

function partsOf(word: Play): Play[] {
  const { row, column, down, tiles } = word;
  const parts: Play[] = [];
  for (let length = tiles.length - 1; length >= 2; length--) {
    for (let from = 0; from + length <= tiles.length; from++) {
      const place = down ? { row: row + from } : { column: column + from };
      parts.push({ ...word, ...place, tiles: tiles.slice(from, from + length) });
    }
  }
  return parts;
}
