// The board after a move and before the draw, as planes. planes.ts says what each one means.
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { type Board, boardAfter, emptyBoard, squareOf } from "../rules/board.ts";
import type { Layout } from "../rules/layout.ts";
import { leaveAfter, type Play, PLAYED_THROUGH } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, type Position, unseenCounts } from "../rules/position.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { BoardReader } from "./board_reader.ts";
import { FULL, PLANE_AT } from "./planes.ts";

/** Gives `value` to the squares that a play fills, in the plane that starts at `start`. */
export function markPlay(
  cells: Uint8Array,
  start: number,
  layout: Layout,
  play: Play,
  value: number,
): void {
  for (let index = 0; index < play.tiles.length; index++) {
    if (play.tiles[index] !== PLAYED_THROUGH) cells[start + squareOf(layout, play, index)] = value;
  }
}

export class PlaneWriter {
  readonly #boards: BoardReader;
  readonly #after: Board;

  static async open(engine: Engine): Promise<PlaneWriter> {
    return new PlaneWriter(await BoardReader.open(engine), engine.rules.layout);
  }

  private constructor(boards: BoardReader, layout: Layout) {
    this.#after = emptyBoard(layout);
    this.#boards = boards;
  }

  /** One row for each move, from `firstRow` on. */
  write(position: Position, moves: readonly RatedMove[], rows: Uint8Array, firstRow: number): void {
    const { board: before, rack, history, rules: { layout } } = position;
    const bag = bagSize(position);
    const held = bag === 0 ? endgameOpponentRack(position) : position.opponentRack;
    const opponent = { held, draws: bag === 0 && held.length > 0 ? 0 : RACK_SIZE - held.length };
    const pool = unseenCounts(position);
    for (const tile of held) pool[tile]--;
    const [last, earlier] = [history.at(-1), history.at(-2)];
    for (const [index, { move }] of moves.entries()) {
      const leave = leaveAfter(rack, move);
      const board = boardAfter(before, move, this.#after);
      const mover = { held: leave, draws: Math.min(bag, RACK_SIZE - leave.length) };
      const planes = this.#boards.draw(board, opponent, mover, pool);
      const start = (firstRow + index) * planes.length;
      const mark = (plane: number, play: Play): void =>
        markPlay(rows, start + plane * layout.size ** 2, layout, play, FULL);
      rows.set(planes, start);
      if (move.kind === "play") mark(PLANE_AT.thisPlay, move);
      if (last?.kind === "play") mark(PLANE_AT.lastPlay, last.play);
      if (earlier?.kind === "play") mark(PLANE_AT.playBefore, earlier.play);
    }
  }
}
