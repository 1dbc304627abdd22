import type { MoveRecord } from "../formats/move_record.ts";
import type {
  InferenceRecord,
  SimRecord,
  SolutionRecord,
  SolvedRecord,
} from "../search/records.ts";
import { drawMoves } from "./moves.ts";
import { percent, signed, styled } from "./style.ts";
import { drawTable } from "./table.ts";

const PLIES_SHOWN = 2;
const DRAWS_SHOWN = 40;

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

export function drawSolution({ moves, exact }: SolutionRecord): string[] {
  const verdict = exact ? "Exact." : styled("yellow", "Out of time: these are estimates.");
  if (!moves[0].draws) {
    const rows = moves.map((
      { value, line },
    ) => [signed(value), line.join(", ").replace(/-(?=,|$)/g, "pass")]);
    return [...drawTable(["Value", "Best line"], rows), "", verdict];
  }
  const rows = moves.map(({ move, outcomes, value }) => [
    move,
    ...[outcomes.win, outcomes.draw, outcomes.loss].map((chance) => percent(chance)),
    signed(value, 1),
  ]);
  return [
    ...drawTable(["Move", "Win", "Draw", "Loss", "Value"], rows),
    ...moves.flatMap(drawDraws),
    "",
    verdict,
  ];
}

function drawDraws({ move, draws = [] }: SolvedRecord): string[] {
  const rows = draws.slice(0, DRAWS_SHOWN).map((
    { tiles, left, chance, value, outcome },
  ) => [tiles, left, percent(chance), signed(value), outcome]);
  const more = draws.length - rows.length;
  return [
    "",
    `After ${move}:`,
    ...drawTable(["Drawn", "In the bag", "Chance", "Value", "Result"], rows),
    ...more > 0 ? [`and ${more} more in --format json`] : [],
  ];
}

export function drawInference({ kept, turns, tiles, leaves }: InferenceRecord): string[] {
  if (kept === 0) return ["The opponent kept no tiles, so their rack is a fresh draw."];
  const odds = ({ prior, posterior }: InferenceRecord["tiles"][0]): number => posterior / prior;
  return [
    `The opponent kept ${kept} tiles. Turns weighed: ${turns}.`,
    "",
    ...drawTable(
      ["Tile", "Kept", "By chance", "Ratio"],
      tiles.toSorted((a, b) => odds(b) - odds(a)).map((
        entry,
      ) => [
        entry.tile,
        percent(entry.posterior),
        percent(entry.prior),
        `${odds(entry).toFixed(2)}×`,
      ]),
    ),
    "",
    ...drawTable(
      ["Leave", "Chance"],
      leaves.map(({ leave, probability }) => [leave, percent(probability, 2)]),
    ),
  ];
}
