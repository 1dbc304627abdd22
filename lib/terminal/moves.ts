import { printable } from "../base/errors.ts";
import type { MoveRecord } from "../formats/move_record.ts";
import type { PositionRecord } from "../formats/position_record.ts";
import { describeLexicon } from "../game/lexicon_choice.ts";
import type { Position } from "../rules/position.ts";
import { drawPosition } from "./board.ts";
import { paragraph } from "./style.ts";
import { drawTable } from "./table.ts";

/** More columns for a table of moves, by heading. */
export type MoveColumns = Record<string, (move: MoveRecord) => string>;

export function movesTable(
  moves: readonly MoveRecord[],
  columns: MoveColumns,
): { headings: string[]; rows: string[][] } {
  return {
    headings: ["#", "Move", "Score", "Leave", "Equity", ...Object.keys(columns)],
    rows: moves.map((move, index) => [
      `${index + 1}`,
      move.kind === "pass" ? "pass" : move.move,
      `${move.score}`,
      move.leave,
      move.kind === "pass" ? "" : move.equity.toFixed(1),
      ...Object.values(columns).map((cell) => cell(move)),
    ]),
  };
}

export function drawMoves(moves: readonly MoveRecord[], columns: MoveColumns = {}): string[] {
  const { headings, rows } = movesTable(moves, columns);
  return drawTable(headings, rows);
}

/** A position's name and board, then whatever a command found in it. */
export function drawAnalysis(
  record: PositionRecord,
  position: Position,
  findings: readonly string[],
): string[] {
  return [
    ...record.id === undefined ? [] : paragraph(`${record.id}`, "bold"),
    ...drawPosition(position),
    ...record.played === undefined ? [] : [`Played ${printable(`${record.played}`)}`],
    ...record.lexicon && record.lexiconSource
      ? paragraph(`Lexicon ${describeLexicon(record.lexicon, record.lexiconSource)}`)
      : [],
    "",
    ...findings.length > 0 ? [...findings, ""] : [],
  ];
}
