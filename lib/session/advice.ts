// The analysis service as people at a table or a page use it.
import type { AnalysedMove, Analysis, AnalysisRequest } from "../analysis/analysis.ts";
import { analysisFields, type AnalysisRecord, type RecordOptions } from "../analysis/record.ts";
import { REVIEW_DEFAULTS, type ReviewSettings } from "../analysis/review/turn.ts";
import { rounded } from "../base/numbers.ts";
import { moveRecord } from "../formats/move_record.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { moveLabel } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { type SimRecord, simRecord } from "../search/sim/record.ts";
import { placementsOf } from "./board_view.ts";
import type { ListedMove } from "./view_types.ts";

/** Someone is waiting for each of these. */
export const HINT: AnalysisRequest = { seconds: 0.3 };
export const CANDIDATES: AnalysisRequest = { seconds: 5, iterations: 2000, top: 12 };
export const QUICK_REVIEW: ReviewSettings = {
  ...REVIEW_DEFAULTS,
  solverSeconds: 2,
};

export function listedMove(position: Position, rated: RatedMove): ListedMove {
  const { rules: { tiles }, board } = position;
  const { move } = rated;
  return {
    ...moveRecord(position, rated),
    label: moveLabel(tiles, board, move),
    placements: move.kind === "play" ? placementsOf(tiles, board, move) : [],
    exchanged: move.kind === "exchange" ? move.tiles.map((tile) => tiles.letters[tile]) : undefined,
  };
}

export function adviceOf(
  position: Position,
  found: Analysis,
  options?: RecordOptions,
): { moves: ListedMove[]; analysis: AnalysisRecord } {
  const { moves, analysis } = analysisFields(position, found, options);
  const listed = found.moves.map((move, rank) => (
    { ...listedMove(position, move.rated), ...moves[rank], sim: simFigures(move) }
  ));
  return { moves: listed, analysis };
}

/** Scripts read `sim` whatever the method, so it carries the analysis' own figures. */
function simFigures({ win, winError = 0, gain, tally }: AnalysedMove): SimRecord {
  const sampled = tally
    ? simRecord(tally)
    : { equityError: 0, iterations: 0, plyScores: [], plyBingos: [] };
  return {
    ...sampled,
    win: rounded(win, 5),
    winError: rounded(winError, 5),
    equity: rounded(gain, 3),
  };
}
