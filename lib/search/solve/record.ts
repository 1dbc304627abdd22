// What the solvers add to a position's record.
import { rounded } from "../../base/numbers.ts";
import type { Infer } from "../../base/schema.ts";
import { moveRecord } from "../../formats/move_record.ts";
import { formatMove } from "../../rules/notation.ts";
import type { Position } from "../../rules/position.ts";
import { formatRack } from "../../rules/rack.ts";
import { formatTiles } from "../../rules/tiles.ts";
import type { DrawSchema, SolutionSchema, SolvedMoveSchema } from "./record_schema.ts";
import { outcomeChances, type Solution, type SolvedMove } from "./solver.ts";

export type DrawRecord = Infer<typeof DrawSchema>;

export type SolvedRecord = Infer<typeof SolvedMoveSchema>;

export type SolutionRecord = Infer<typeof SolutionSchema>;

const OUTCOMES = ["loss", "draw", "win"] as const;

function solvedRecord(position: Position, solved: SolvedMove): SolvedRecord {
  const { tiles } = position.rules;
  const [loss, draw, win] = outcomeChances(position, solved);
  return {
    ...moveRecord(position, solved.rated),
    value: rounded(solved.value, 4),
    line: (solved.line ?? [solved.rated]).map(({ move }) => formatMove(tiles, move)),
    win: rounded(win + draw / 2, 6),
    outcomes: { win: rounded(win, 6), draw: rounded(draw, 6), loss: rounded(loss, 6) },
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
  const [{ move, value, line, win, outcomes, draws }] = moves;
  return { move, value, line, exact: solution.exact, win, outcomes, draws, moves };
}
