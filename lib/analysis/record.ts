// An analysis as the fields of a record.
import { rounded } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { counted } from "../base/text.ts";
import { type MoveRecord, moveRecord } from "../formats/move_record.ts";
import { type Move, sameMove } from "../rules/move.ts";
import { formatMove, moveLabel } from "../rules/notation.ts";
import { bagSize, endgameOpponentRack, type Position, unseenTiles } from "../rules/position.ts";
import { formatRack, RACK_SIZE, rackWithout } from "../rules/rack.ts";
import { drawsInWords } from "../search/solve/draw_words.ts";
import { groundsOfSolution } from "../search/solve/grounds.ts";
import { labelsOfLine } from "../search/solve/record.ts";
import type { AnalysedMove, Analysis } from "./analysis.ts";
import type { PlayedMove } from "./played.ts";
import type { AnalysedSchema, AnalysisSchema } from "./record_schema.ts";
import { whyOf } from "./why.ts";

export type AnalysisRecord = Infer<typeof AnalysisSchema>;
export type AnalysedRecord = MoveRecord & Infer<typeof AnalysedSchema>;

export interface AnalysisFields {
  moves: AnalysedRecord[];
  analysis: AnalysisRecord;
}

export interface RecordOptions {
  readonly played?: PlayedMove;
  /** For a caller whose named moves may be phonies: a move's words that are not in the lexicon. */
  phoniesOf?(move: Move): string[] | undefined;
  /** What else the answer rests on, each a clause of the summary. */
  readonly caveats?: readonly string[];
  /** A better answer may follow. */
  readonly isEarly?: boolean;
}

/** A heat map for each of thousands of moves would take longer to write than to find. */
const MOST_EXPLAINED = 50;

export function analysisFields(
  position: Position,
  analysis: Analysis,
  { played, phoniesOf, caveats = [], isEarly }: RecordOptions = {},
): AnalysisFields {
  const { method, exact, winProved, opponent, judge, inferred, rollouts } = analysis;
  const moves = analysis.moves.map((move, rank): AnalysedRecord => {
    const isPlayed = played && sameMove(played.rated.move, move.rated.move);
    const why = rank < MOST_EXPLAINED || isPlayed ? whyOf(position, move) : undefined;
    return {
      ...analysedRecord(position, move),
      phonies: phoniesOf?.(move.rated.move),
      ...isPlayed && playedFields(position, played),
      why,
    };
  });
  const clauses = [
    ...basisOf(position, analysis, isEarly),
    ...trapsIn(position, analysis),
    ...gapsIn(position, analysis),
    ...caveats,
  ];
  const summary = `${clauses.join("; ")}.`;
  const trap = analysis.trap && {
    line: analysis.trap.line.map(({ move }) => formatMove(position.rules.tiles, move)),
    spread: analysis.trap.lead,
  };
  return {
    moves,
    analysis: { method, exact, winProved, opponent, judge, inferred, rollouts, trap, summary },
  };
}

export function analysedRecord(
  position: Position,
  { rated, win, winError, spread, tally, solved }: AnalysedMove,
): AnalysedRecord {
  const { rules: { tiles }, board } = position;
  const line = bagSize(position) === 0 ? solved?.line : undefined;
  return {
    ...moveRecord(position, rated),
    label: moveLabel(tiles, board, rated.move),
    win: rounded(win, 5),
    winError: winError && rounded(winError, 5),
    spread: rounded(spread, 2),
    spreadError: solved?.valueError ? rounded(solved.valueError, 2) : undefined,
    drawSummary: solved && drawsInWords(tiles, solved),
    rollouts: solved ? undefined : tally?.win.count,
    line: line?.map(({ move }) => formatMove(tiles, move)),
    lineLabels: line && labelsOfLine(position, line),
  };
}

function playedFields(
  { rules, board }: Position,
  { move, phonies, isWithdrawn }: PlayedMove,
): Partial<AnalysedRecord> {
  return {
    move: formatMove(rules.tiles, move),
    kind: move.kind,
    label: moveLabel(rules.tiles, board, move),
    played: true,
    phonies,
    withdrawn: isWithdrawn || undefined,
  };
}

function basisOf(position: Position, analysis: Analysis, isEarly?: boolean): string[] {
  const { method, judge, inferred, rollouts = 0 } = analysis;
  const judged = judge === "network" ? "the network" : "the win table";
  if (method === "rating") return [`Estimate by ${judged}, with no search`];
  if (method !== "sim") return groundsOfSolution(position, { ...analysis, isEarly });
  return [
    `Estimate from ${counted(rollouts, "rollout")}` +
    (judge ? ` judged by ${judged}` : " to the end of the game") +
    (inferred ? ", with the opponent's tiles inferred" : ""),
  ];
}

function trapsIn(position: Position, { trap }: Analysis): string[] {
  if (!trap) return [];
  const line = labelsOfLine(position, trap.line).join(", ");
  return [`a trap wins by ${trap.lead} if the opponent makes the obvious replies: ${line}`];
}

function gapsIn(position: Position, { isCut }: Analysis): string[] {
  const { rack, rules } = position;
  const isEndgame = bagSize(position) === 0;
  const theirs = endgameOpponentRack(position);
  const isPartial = isEndgame ? theirs.length === 0 : rack.length < RACK_SIZE;
  const missing = isEndgame && !isPartial ? rackWithout(unseenTiles(position), theirs) : [];
  return [
    isPartial && `the rack is partial, with only ${formatRack(rules.tiles, rack)} known`,
    missing.length > 0 &&
    `without ${formatRack(rules.tiles, missing)}, which is on neither the board nor a rack`,
    isCut && "there was no time for as many moves as were asked for",
  ].filter((gap) => typeof gap === "string");
}
