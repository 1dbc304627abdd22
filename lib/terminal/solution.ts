// A solution for people: the verdict, then the position, then the moves.
import type { PositionRecord } from "../formats/position_record.ts";
import { bagSize, type Position } from "../rules/position.ts";
import { leadOf } from "../rules/turn.ts";
import { groundsOfSolution } from "../search/solve/grounds.ts";
import type { SolutionRecord, SolvedRecord } from "../search/solve/record.ts";
import { drawAnalysis } from "./moves.ts";
import { paragraph, percent, plusOrMinus, signed } from "./style.ts";
import { drawFittedTable } from "./table.ts";

export function drawSolution(
  record: PositionRecord,
  position: Position,
  solution: SolutionRecord,
): string[] {
  return [
    ...drawVerdict(position, solution),
    ...drawAnalysis(record, position, drawSolvedMoves(position, solution)),
  ];
}

function drawVerdict(position: Position, solution: SolutionRecord): string[] {
  const { moves: [best], exact } = solution;
  const lead = leadOf(position) + best.value;
  const result = bagSize(position) > 0
    ? best.drawSummary ?? "is the best static move"
    : lead === 0
    ? "ties"
    : `${lead > 0 ? "wins" : "loses"} by ${Math.abs(lead)}`;
  const chance = best.draws ? `: ${winOf(best)}` : "";
  return [
    ...paragraph(`${best.label} ${result}${result.includes("%") ? "" : chance}.`, "bold"),
    ...paragraph(
      `${groundsOfSolution(position, solution).join("; ")}.`,
      exact ? "green" : "yellow",
    ),
  ];
}

export function drawSolvedMoves(position: Position, { moves }: SolutionRecord): string[] {
  const spreadOf = ({ value }: SolvedRecord): number => leadOf(position) + value;
  if (bagSize(position) === 0) {
    return drawFittedTable(
      ["Spread", "Value", "Best line"],
      moves.map((move) => [signed(spreadOf(move)), signed(move.value), move.lineLabels.join(", ")]),
    );
  }
  return drawFittedTable(
    ["Move", "Score", "Leave", "Win", "Spread", "Value", "By the bag"],
    moves.map((move) => [
      move.label,
      `${move.score}`,
      move.leave,
      ...move.draws
        ? [
          winOf(move),
          signed(spreadOf(move), 1) + plusOrMinus(move.valueError),
          signed(move.value, 1),
        ]
        : ["", "", ""],
      move.drawSummary ?? "there was no time for it",
    ]),
    { hasRemarks: true },
  );
}

function winOf({ win, winError = 0 }: SolvedRecord): string {
  return percent(win) + plusOrMinus(100 * winError);
}
