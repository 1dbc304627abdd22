import type { SolutionRecord, SolvedRecord } from "../search/solve/record.ts";
import { percent, signed, styled } from "./style.ts";
import { drawTable } from "./table.ts";

const DRAWS_SHOWN = 40;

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
