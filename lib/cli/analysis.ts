// What the commands that search share.
import { InputError } from "../base/errors.ts";
import { anyText, decimal, wholeNumber } from "../base/options.ts";
import { type MoveRecord, moveRecord } from "../formats/move_record.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { rateNamedMove } from "../movegen/rate_move.ts";
import { candidatesOf, withExtras } from "../search/sim/simulator.ts";
import { type FlagValues, optionalFlag, repeatedFlag } from "./flags.ts";
import type { InputPosition } from "./positions.ts";

export const TIME_FLAG = {
  time: optionalFlag("S", "seconds for each position, at most", decimal(0.001, 1e6)),
};

export const MOVE_FLAG = {
  move: repeatedFlag("MOVE", 'also analyse this move, such as "8D WO.D", -ABC or pass', anyText),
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
    moves.slice(0, top).map((record) => [rateNamedMove(engine, position, record.move), record]),
  );
  const named = move.map((text) => rateNamedMove(engine, position, text));
  const candidates = listed.size > 0
    ? withExtras(position, [...listed.keys()], named)
    : candidatesOf(engine, position, top ?? DEFAULT_CANDIDATES, named);
  const recordOf = (candidate: RatedMove): MoveRecord => ({
    ...listed.get(candidate),
    ...moveRecord(position, candidate),
  });
  return { candidates, named, recordOf };
}

/** Holds something costly for the engine in use, such as its threads, until another takes over. */
export class PerEngine<Held extends Disposable> {
  readonly #open: (engine: Engine) => Held | Promise<Held>;
  #engine?: Engine;
  #held?: Held;

  constructor(open: (engine: Engine) => Held | Promise<Held>) {
    this.#open = open;
  }

  holds(engine: Engine): boolean {
    return engine === this.#engine;
  }

  async of(engine: Engine): Promise<Held> {
    if (!this.holds(engine)) {
      this.#held?.[Symbol.dispose]();
      this.#engine = undefined;
      this.#held = await this.#open(engine);
      this.#engine = engine;
    }
    return this.#held!;
  }
}
