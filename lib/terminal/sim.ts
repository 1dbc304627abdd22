import type { MoveRecord } from "../formats/move_record.ts";
import type { SimRecord } from "../search/sim/record.ts";
import { type MoveColumns, movesTable } from "./moves.ts";
import { percent, plusOrMinus } from "./style.ts";
import { drawFittedTable, drawTable, fitsScreen } from "./table.ts";

const PLY_HEADINGS = ["Reply (bingos)", "Next (bingos)"];

const simOf = (move: MoveRecord): SimRecord => move.sim as SimRecord;

const RESULT_COLUMNS: MoveColumns = {
  "Win": (move) => percent(simOf(move).win) + plusOrMinus(100 * simOf(move).winError),
  "Sim equity": (move) => simOf(move).equity.toFixed(1) + plusOrMinus(simOf(move).equityError),
  "Runs": (move) => `${simOf(move).iterations}`,
};

function plyCell({ plyScores, plyBingos }: SimRecord, ply: number): string {
  if (ply >= plyScores.length) return "";
  return `${plyScores[ply].toFixed(1)} (${percent(plyBingos[ply], 0)})`;
}

/** On a narrow screen the plies get a table of their own, which `isBrief` leaves out. */
export function drawSim(moves: readonly MoveRecord[], isBrief: boolean = false): string[] {
  const { headings, rows } = movesTable(moves, RESULT_COLUMNS);
  const plies = PLY_HEADINGS.slice(0, simOf(moves[0]).plyScores.length);
  const withPlies = (columns: number): [string[], string[][]] => [
    [...headings.slice(0, columns), ...plies],
    moves.map((move, index) => [
      ...rows[index].slice(0, columns),
      ...plies.map((_, ply) => plyCell(simOf(move), ply)),
    ]),
  ];
  const whole = withPlies(headings.length);
  if (fitsScreen(...whole)) return drawTable(...whole);
  const results = drawFittedTable(headings, rows);
  if (isBrief || plies.length === 0) return results;
  return [...results, "", ...drawFittedTable(...withPlies(headings.indexOf("Move") + 1))];
}
