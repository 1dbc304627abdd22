// What the commands that search share.
import { InputError } from "../base/errors.ts";
import { anyText, decimal } from "../base/options.ts";
import type { MoveRecord } from "../formats/move_record.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { rateNamedMove } from "../movegen/rate_move.ts";
import { optionalFlag, repeatedFlag } from "./flags.ts";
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

/** The moves that an earlier command listed in the record, each with its own record. */
export function listedMoves(
  engine: Engine,
  { record: { moves = [] }, position }: InputPosition,
  most: number = Infinity,
): Map<RatedMove, MoveRecord> {
  if (!Array.isArray(moves) || !moves.every((listed) => typeof listed?.move === "string")) {
    throw new InputError('A position\'s "moves" are records that each have a "move"');
  }
  return new Map(
    moves.slice(0, most).map((listed) => [rateNamedMove(engine, position, listed.move), listed]),
  );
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
