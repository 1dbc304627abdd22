// The chance of winning through a game. Places are percentages, so text keeps its size at any width.
import type { ReviewedTurn } from "../../analysis/review/game.ts";
import { labelOf, winCurve } from "../../analysis/review/tables.ts";
import { rounded } from "../../base/numbers.ts";
import type { Seat } from "../../rules/ending.ts";
import { isolated, type Markup, markup } from "./markup.ts";

const MOST_TICKS = 8;

/** The classes that colour a mistake, and make a doubtful one hollow. */
export function gradeOf(turn: ReviewedTurn): string {
  if ("skipped" in turn || !turn.mistake) return "";
  return turn.uncertain ? `${turn.mistake} uncertain` : turn.mistake;
}

/** Upwards is good for `seat`. Each point links to its turn. */
export function winGraph(
  turns: readonly ReviewedTurn[],
  seat: Seat,
  name: string,
  anchorOf: (turn: number) => string,
): Markup | false {
  const points = winCurve(turns).map(({ turn, win }) => ({
    turn,
    win: seat === 0 ? win : 1 - win,
  }));
  if (points.length === 0) return false;
  const x = (turn: number): number => rounded(100 * (turn - 1) / (turns.length - 1 || 1), 2);
  const y = (win: number): number => rounded(100 * (1 - win), 2);
  const rules = [0, 0.5, 1].map((win) =>
    markup`<line class="${win === 0.5 ? "even" : ""}" x2="100%" y1="${y(win)}%" y2="${y(win)}%"/>
<text x="-10" y="${y(win)}%" dy="4" text-anchor="end">${100 * win}%</text>`
  );
  const step = [1, 2, 5, 10, 20, 50].find((step) => turns.length / step <= MOST_TICKS) ?? 200;
  const ticks = turns.filter(({ turn }) => turn === 1 || turn % step === 0).map(({ turn }) =>
    markup`<text class="tick" x="${x(turn)}%" y="100%" dy="20">${turn}</text>`
  );
  const line = points.map(({ turn, win }) => `${x(turn)},${y(win)}`).join(" ");
  const area = `${x(points[0].turn)},50 ${line} ${x(points.at(-1)!.turn)},50`;
  const dots = points.map(({ turn, win }) => {
    const review = turns[turn - 1];
    const title = `Turn ${turn}, ${labelOf(review)}: ${(100 * win).toFixed(0)}%`;
    return markup`<a href="#${anchorOf(turn)}"><circle class="${gradeOf(review)}" cx="${
      x(turn)
    }%" cy="${y(win)}%" r="4"><title>${title}</title></circle></a>`;
  });
  return markup`<figure class="graph"><h3>The chance that ${
    isolated(name)
  } wins, after each turn</h3>
<div><svg>${rules}${ticks}<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polygon points="${area}"/><polyline points="${line}"/></svg>${dots}</svg></div></figure>`;
}
