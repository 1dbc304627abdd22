// The opponent's turns as evidence: what each showed, and how likely it was from a given rack.
import { sum } from "../../base/numbers.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf } from "../../movegen/generator.ts";
import { leaveValue } from "../../movegen/leave_table.ts";
import { rateMove } from "../../movegen/rate_move.ts";
import { type Board, copyBoard, liftPlay } from "../../rules/board.ts";
import { sameMove, tilesUsed } from "../../rules/move.ts";
import { bareView, type PastTurn, type Position, unseenTiles } from "../../rules/position.ts";
import { type Rack, RACK_SIZE, rackOf, rackWithout, subRacks } from "../../rules/rack.ts";

/** The softmax is over this many best moves and the one made; the rest add little. */
const RIVALS = 6;

/** People miss words. So that no rack is ruled out, any play has at least this chance. */
const OVERSIGHT = 0.0001;

/** A few moves are chosen at several times the temperature. */
const CARELESS_SHARE = 0.05;
const CARELESSNESS = 4;

/** In points. A rack that keeps still more mostly has a fine play too. */
const GOOD_LEAVE = 12;

export interface ObservedTurn {
  readonly turn: PastTurn;
  /** Before the turn. */
  readonly board: Board;
  /** What the opponent's rack could have held then, by all that has been seen since. */
  readonly pool: Rack;
  /** Tiles that the rack is known to have held. */
  readonly revealed: Rack;
  readonly kept: number;
}

/** Oldest first, back to the last turn that kept nothing. */
export function observedTurns(position: Position): ObservedTurn[] {
  const board = copyBoard(position.board);
  const observed: ObservedTurn[] = [];
  let pool: Rack = unseenTiles(position);
  for (const [back, turn] of position.history.toReversed().entries()) {
    if (turn.kind === "play") liftPlay(board, turn.play);
    if (back % 2 === 1) continue;
    const revealed = "play" in turn ? tilesUsed(turn.play) : [];
    if (turn.kind === "play") pool = rackOf([...pool, ...revealed]);
    const spent = turn.kind === "play"
      ? revealed.length
      : turn.kind === "exchange"
      ? turn.count
      : 0;
    // A record may contradict itself, and what came before that tells nothing.
    if (spent > RACK_SIZE || rackWithout(revealed, pool).length > 0) break;
    observed.unshift({ turn, board: copyBoard(board), pool, revealed, kept: RACK_SIZE - spent });
    if (spent === RACK_SIZE) break;
  }
  return observed;
}

export interface Outcome {
  readonly leave: Rack;
  readonly chance: number;
}

export class MoveLikelihood {
  readonly #engine: Engine;
  readonly #observed: ObservedTurn;
  readonly #temperature: number;
  readonly #check?: () => void;
  readonly #known = new Map<string, Outcome[]>();

  constructor(engine: Engine, observed: ObservedTurn, temperature: number, check?: () => void) {
    this.#check = check;
    this.#engine = engine;
    this.#observed = observed;
    this.#temperature = temperature;
  }

  /** Each leave that the turn could have left of this rack, with the chance of making that move. */
  of(rack: Rack): Outcome[] {
    const key = `${rack}`;
    if (!this.#known.has(key)) this.#known.set(key, this.#outcomes(rack));
    return this.#known.get(key)!;
  }

  /** A cheap guess at how well the rack explains the turn. Few racks explain an exchange at all. */
  promiseOf(rack: Rack): number {
    const { turn, kept } = this.#observed;
    if (turn.kind !== "exchange") return 1;
    this.#check?.();
    const values = subRacks(rack, kept).map((leave) => leaveValue(this.#engine.leaves, leave));
    return Math.exp(Math.min(GOOD_LEAVE, Math.max(...values)) / (GOOD_LEAVE / 2));
  }

  #outcomes(rack: Rack): Outcome[] {
    const engine = this.#engine;
    const { turn, board, revealed, kept } = this.#observed;
    // A pass is as often a lost challenge, and a phony is no move that the engine would weigh.
    if (turn.kind === "pass" || turn.kind === "withdrawn") return [{ leave: rack, chance: 1 }];
    if (kept === 0) return [{ leave: [], chance: 1 }];
    this.#check?.();
    const view = bareView(engine.rules, board, rack);
    const made = turn.kind === "play"
      ? [{ leave: rackWithout(rack, revealed), equity: rateMove(engine, view, turn.play).equity }]
      : subRacks(rack, kept).map((leave) => ({ leave, equity: leaveValue(engine.leaves, leave) }));
    const rivals = generatorOf(engine).top(view, RIVALS).filter(({ move }) =>
      turn.kind === "play"
        ? !sameMove(move, turn.play)
        : move.kind !== "exchange" || move.tiles.length !== turn.count
    );
    const equities = [...made, ...rivals].map(({ equity }) => equity);
    const chanceAt = (temperature: number): number =>
      sum(softmax(equities, temperature).slice(0, made.length));
    const chance = (1 - CARELESS_SHARE) * chanceAt(this.#temperature) +
      CARELESS_SHARE * chanceAt(CARELESSNESS * this.#temperature) +
      (turn.kind === "play" ? OVERSIGHT : 1e-100);
    // Even one who should not have exchanged knows which tiles to keep.
    const shares = softmax(equities.slice(0, made.length), this.#temperature);
    return made.map(({ leave }, at) => ({ leave, chance: chance * shares[at] }));
  }
}

function softmax(equities: readonly number[], temperature: number): number[] {
  const best = Math.max(...equities);
  const weights = equities.map((equity) => Math.exp((equity - best) / temperature));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}
