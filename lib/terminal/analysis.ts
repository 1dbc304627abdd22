// An analysis for people: the ranked moves, then why the first and the one played rank as they do.
import { stripVTControlCharacters } from "node:util";
import type { AnalysedRecord, AnalysisFields } from "../analysis/record.ts";
import type { Why } from "../analysis/why.ts";
import type { PositionRecord } from "../formats/position_record.ts";
import { copyBoard, placePlay } from "../rules/board.ts";
import { PASS } from "../rules/move.ts";
import { parseMove } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { drawBoard } from "./board.ts";
import { drawAnalysis } from "./moves.ts";
import { paragraph, percent, plusOrMinus, signed, styled } from "./style.ts";
import { drawFittedTable, drawTable, fitsScreen } from "./table.ts";
import { screenWidth } from "./width.ts";

const PLIES_SHOWN = 2;
const REPLIES_SHOWN = 3;
const LEVELS = 9;
/** Backgrounds from pale to hot, by level from 1. */
const HEAT_COLORS = [230, 229, 228, 221, 215, 209, 203, 197, 196];

export function drawRanking(moves: readonly AnalysedRecord[]): string[] {
  const plies = Math.min(
    PLIES_SHOWN,
    Math.max(
      0,
      ...moves.map(({ why, line, drawSummary }) =>
        line || drawSummary ? 0 : why?.plies.length ?? 0
      ),
    ),
  );
  const hasLines = moves.some(({ lineLabels }) => lineLabels);
  const hasDraws = moves.some(({ drawSummary }) => drawSummary);
  const headings = ["#", "Move", "Score", "Leave", "Win", "Spread"]
    .concat(["Reply, bingos", "Next, bingos"].slice(0, plies));
  const figuresOf = (move: AnalysedRecord, index: number, isBrief: boolean): string[] => [
    `${index + 1}`,
    move.label + (move.phonies ? "*" : ""),
    `${move.score}`,
    move.leave,
    percent(move.win) + plusOrMinus(100 * (move.winError ?? 0)),
    signed(move.spread, hasLines ? 0 : 1) + plusOrMinus(move.spreadError),
    ...Array.from({ length: plies }, (_, ply) => plyCell(move.why?.plies[ply], isBrief)),
  ];
  const lineOf = ({ lineLabels = [] }: AnalysedRecord): string => lineLabels.slice(1).join(", ");
  const wide = [...headings, ...hasLines ? ["Then"] : [], ...hasDraws ? ["By the bag"] : [], ""];
  const rows = moves.map((move, index) => [
    ...figuresOf(move, index, false),
    ...hasLines ? [lineOf(move)] : [],
    ...hasDraws ? [move.drawSummary ?? ""] : [],
    tagsOf(move),
  ]);
  if (fitsScreen(wide, rows)) return drawTable(wide, rows);
  const brief = moves.map((move, index) => [
    ...figuresOf(move, index, true),
    [tagsOf(move), lineOf(move) && `then ${lineOf(move)}`, move.drawSummary].filter(Boolean).join(
      "; ",
    ),
  ]);
  return drawFittedTable([...headings, ""], brief, { hasRemarks: true });
}

function plyCell(ply: Why["plies"][number] | undefined, isBrief: boolean): string {
  if (!ply) return "";
  const deviation = isBrief ? "" : ` ± ${ply.scoreDeviation.toFixed(0)}`;
  return `${ply.meanScore.toFixed(0)}${deviation}, ${percent(ply.bingoRate, 0)}`;
}

function tagsOf({ played, phonies, withdrawn }: AnalysedRecord): string {
  return [played && "played", phonies && "phony", withdrawn && "challenged off"].filter(Boolean)
    .join(", ");
}

/** The board after the move, with a digit for how often a reply lands on each square. */
function drawHeat(
  position: Position,
  { move: written, withdrawn }: AnalysedRecord,
  heat: readonly number[],
): string[] {
  const { rules: { tiles }, board: before } = position;
  const board = copyBoard(before);
  const move = withdrawn ? PASS : parseMove(tiles, written);
  if (move.kind === "play") placePlay(board, move);
  const placed = [...board.squares.keys()].filter((at) => board.squares[at] !== before.squares[at]);
  const hottest = Math.max(...heat);
  return drawBoard(tiles, board, placed, (square) => {
    const level = Math.round(LEVELS * heat[square] / (hottest || 1));
    return level === 0 ? [".", 253] : [`${level}`, HEAT_COLORS[level - 1]];
  });
}

function drawWhy(position: Position, move: AnalysedRecord): string[] {
  const { likeliest, dangerous, heat, deals } = move.why!;
  const rows = <Reply extends Why["likeliest"][number]>(
    replies: Reply[],
    scoreOf: (reply: Reply) => number,
  ): string[][] =>
    replies.slice(0, REPLIES_SHOWN).map((
      reply,
    ) => [reply.label, scoreOf(reply).toFixed(0), percent(reply.chance), percent(reply.win, 0)]);
  const board = drawHeat(position, move, heat.flat());
  const panel = [
    "",
    ...drawTable(
      ["Likeliest replies", "Score", "Deals", "You win"],
      rows(likeliest, ({ score }) => score),
    ),
    "",
    ...drawTable(
      ["Dangers such as", "Mean", "Deals", "You win"],
      rows(dangerous, ({ meanScore }) => meanScore),
    ),
    "",
    styled("dim", "Digits show where replies put tiles:"),
    styled(
      "dim",
      `9 is in ${percent(Math.max(...heat.flat()), 0)} of ${deals.toLocaleString("en")} deals.`,
    ),
  ];
  const widthOf = (line: string): number => stripVTControlCharacters(line).length;
  const gap = " ".repeat(widthOf(board[0]));
  const isBeside = gap.length + 2 + Math.max(...panel.map(widthOf)) <= screenWidth();
  return [
    "",
    styled("bold", `After ${move.label}${move.played ? " (played)" : ""}`),
    ...!isBeside ? [...board, ...panel] : Array.from(
      { length: Math.max(board.length, panel.length) },
      (_, row) => `${board[row] ?? gap}  ${panel[row] ?? ""}`.trimEnd(),
    ),
  ];
}

/** `explained` is how many of the first moves get a heat map. The played and `named` ones do too. */
export function drawFullAnalysis(
  record: PositionRecord & AnalysisFields,
  position: Position,
  explained: number,
  named: readonly string[],
): string[] {
  const { moves, analysis }: AnalysisFields = record;
  const shown = moves.filter(({ why, played, move, line }, rank) =>
    why && why.deals > 0 && !line && (rank < explained || played || named.includes(move))
  );
  return [
    ...paragraph(analysis.summary, analysis.exact ? "green" : "yellow"),
    ...drawAnalysis({ ...record, played: undefined }, position, [
      ...drawRanking(moves),
      ...shown.flatMap((move) => drawWhy(position, move)),
    ]),
  ];
}
