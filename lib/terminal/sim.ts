import type { MoveRecord } from "../formats/move_record.ts";
import type { SimRecord } from "../search/sim/record.ts";
import { drawMoves } from "./moves.ts";
import { percent } from "./style.ts";

const PLIES_SHOWN = 2;

export function drawSim(moves: readonly MoveRecord[]): string[] {
  const simOf = (move: MoveRecord): SimRecord => move.sim as SimRecord;
  const plies = simOf(moves[0]).plyScores.slice(0, PLIES_SHOWN).map((_, ply) => [
    ply === 0 ? "Reply (bingos)" : "Next (bingos)",
    (move: MoveRecord): string => {
      const { plyScores, plyBingos } = simOf(move);
      return ply < plyScores.length
        ? `${plyScores[ply].toFixed(1)} (${percent(plyBingos[ply], 0)})`
        : "";
    },
  ]);
  return drawMoves(moves, {
    "Win": (move) => `${percent(simOf(move).win)} ± ${(100 * simOf(move).winError).toFixed(1)}`,
    "Sim equity": (move) =>
      `${simOf(move).equity.toFixed(1)} ± ${simOf(move).equityError.toFixed(1)}`,
    "Runs": (move) => `${simOf(move).iterations}`,
    ...Object.fromEntries(plies),
  });
}
