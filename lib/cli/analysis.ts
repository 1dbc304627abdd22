// What the commands that search share.
import { InputError } from "../base/errors.ts";
import { anyText, decimal, wholeNumber } from "../base/options.ts";
import { type MoveRecord, moveRecord } from "../formats/move_record.ts";
import { namedMoves } from "../game/named_move.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { rateNamedMove } from "../movegen/rate_move.ts";
import { candidatesOf, withExtras } from "../search/sim/candidates.ts";
import { parsePlies } from "../search/sim/simulator.ts";
import { type FlagValues, optionalFlag, repeatedFlag, switchFlag } from "./flags.ts";
import type { InputPosition } from "./positions.ts";

export const TIME_FLAG = {
  time: optionalFlag("S", "seconds for each position, at most", decimal(0.001, 1e6)),
};

export const MOVE_FLAG = {
  move: repeatedFlag("MOVE", 'also analyse this move, such as "8D WO.D", -ABC or pass', anyText),
};

export const PLIES_FLAG = {
  plies: optionalFlag(
    "N|end",
    "moves played after each candidate (default: 2, and late in the game all)",
    parsePlies,
  ),
};

export const NO_INFER_FLAG = {
  noInfer: switchFlag("deal the opponent's rack at random, whatever their moves suggest"),
};

export const WIN_TABLE_FLAG = {
  winTable: optionalFlag("PATH", "chances of winning, as winpct.csv (default: our own)", anyText),
};

export const DEFAULT_CANDIDATES = 10;

export const CANDIDATE_FLAGS = {
  top: optionalFlag(
    "N",
    `candidates (default: the record's moves, else ${DEFAULT_CANDIDATES})`,
    wholeNumber(1),
  ),
  ...MOVE_FLAG,
};

export interface ChosenCandidates {
  readonly candidates: RatedMove[];
  readonly named: RatedMove[];
  /** With whatever an earlier command said of the move. */
  recordOf(candidate: RatedMove): MoveRecord;
}

/** The moves that the record lists, else the best static ones; and any that the user named. */
export function chooseCandidates(
  engine: Engine,
  { record: { moves = [] }, position }: InputPosition,
  { top, move }: FlagValues<typeof CANDIDATE_FLAGS>,
): ChosenCandidates {
  if (!Array.isArray(moves) || !moves.every((listed) => typeof listed?.move === "string")) {
    throw new InputError('A position\'s "moves" are records that each have a "move"');
  }
  const listed = new Map(
    moves.filter(({ phonies, withdrawn }) => !phonies && !withdrawn).slice(0, top).map((
      record,
    ) => [rateNamedMove(engine, position, record.move), record]),
  );
  const named = namedMoves(engine, position, move);
  const candidates = listed.size > 0
    ? withExtras(position, [...listed.keys()], named)
    : candidatesOf(engine, position, top ?? DEFAULT_CANDIDATES, named);
  const recordOf = (candidate: RatedMove): MoveRecord => ({
    ...listed.get(candidate),
    ...moveRecord(position, candidate),
  });
  return { candidates, named, recordOf };
}

/**
 * What is left of `seconds` since `began`, as `performance.now` counts. The first use of a lexicon
 * can take seconds, and must not leave the search with nothing.
 */
export function secondsLeft(seconds: number, began: number): number {
  return Math.max(seconds / 2, seconds - (performance.now() - began) / 1000);
}
