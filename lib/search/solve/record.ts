// What the solvers add to a position's record.
import { rounded } from "../../base/numbers.ts";
import type { Infer } from "../../base/schema.ts";
import { moveRecord } from "../../formats/move_record.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import { copyBoard, placePlay } from "../../rules/board.ts";
import { formatMove, moveLabel } from "../../rules/notation.ts";
import type { Position } from "../../rules/position.ts";
import { formatRack } from "../../rules/rack.ts";
import { formatTiles } from "../../rules/tiles.ts";
import { drawsInWords } from "./draw_words.ts";
import type { DrawSchema, SolutionSchema, SolvedMoveSchema } from "./record_schema.ts";
import { outcomeChances, type Solution, type SolvedMove } from "./solver.ts";

export type DrawRecord = Infer<typeof DrawSchema>;

export type SolvedRecord = Infer<typeof SolvedMoveSchema>;

export type SolutionRecord = Infer<typeof SolutionSchema>;

const OUTCOMES = ["loss", "draw", "win"] as const;

/** Each move spelled out, with its score. */
export function labelsOfLine(
  { rules, board: before }: Position,
  line: readonly RatedMove[],
): string[] {
  const board = copyBoard(before);
  return line.map(({ move, score }) => {
    const label = moveLabel(rules.tiles, board, move);
    if (move.kind !== "play") return label;
    placePlay(board, move);
    return `${label} ${score}`;
  });
}

function solvedRecord(position: Position, solved: SolvedMove): SolvedRecord {
  const { tiles } = position.rules;
  const [loss, draw, win] = outcomeChances(position, solved);
  const { rated, line = [rated], sampled, winError, valueError } = solved;
  return {
    ...moveRecord(position, rated),
    label: moveLabel(tiles, position.board, rated.move),
    value: rounded(solved.value, 4),
    line: line.map(({ move }) => formatMove(tiles, move)),
    lineLabels: labelsOfLine(position, line),
    win: rounded(win + draw / 2, 6),
    outcomes: { win: rounded(win, 6), draw: rounded(draw, 6), loss: rounded(loss, 6) },
    winError: winError && rounded(winError, 6),
    valueError: valueError && rounded(valueError, 4),
    sampled,
    drawSummary: drawsInWords(tiles, solved),
    draws: solved.deals?.map(({ drawn, left, opponentRack, chance, value, points }) => ({
      tiles: formatRack(tiles, drawn),
      left: formatTiles(tiles, left),
      opponentRack: formatRack(tiles, opponentRack),
      chance: rounded(chance, 6),
      value,
      outcome: OUTCOMES[points],
    })),
  };
}

export function solutionRecord(position: Position, solution: Solution): SolutionRecord {
  const moves = solution.moves.map((solved) => solvedRecord(position, solved));
  const { exact, winProved, opponent, inferred } = solution;
  const [{ move, value, line, win, outcomes, winError, valueError, sampled, drawSummary, draws }] =
    moves;
  return {
    ...{ move, value, line, exact, winProved, opponent, inferred, win, outcomes },
    ...{ winError, valueError, sampled, drawSummary, draws, moves },
  };
}
