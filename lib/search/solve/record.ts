// What the solvers add to a position's record.
import { rounded } from "../../base/numbers.ts";
import { type MoveRecord, moveRecord } from "../../formats/move_record.ts";
import { formatMove } from "../../rules/notation.ts";
import type { Position } from "../../rules/position.ts";
import { formatRack } from "../../rules/rack.ts";
import { formatTiles } from "../../rules/tiles.ts";
import { outcomeChances, type Solution, type SolvedMove } from "./solver.ts";

export interface DrawRecord {
  /** What the mover draws, then what stays in the bag, in order. */
  tiles: string;
  left: string;
  opponentRack: string;
  chance: number;
  value: number;
  outcome: "win" | "draw" | "loss";
}

export interface SolvedRecord extends MoveRecord {
  value: number;
  line: string[];
  /** Chances. `win` has a draw as half, as in `sim`. */
  win: number;
  outcomes: { win: number; draw: number; loss: number };
  draws?: DrawRecord[];
}

export interface SolutionRecord
  extends Pick<SolvedRecord, "value" | "line" | "win" | "outcomes" | "draws"> {
  move: string;
  exact: boolean;
  /** Best first. */
  moves: SolvedRecord[];
}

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
