// One rollout: a candidate is played, the hidden tiles are dealt, and both sides play static moves.
import type { Random } from "../../base/random.ts";
import { winChance, type WinTable } from "../../evaluation/win_table.ts";
import type { Engine } from "../../movegen/engine.ts";
import {
  generatorOf,
  type MoveGenerator,
  RATED_PASS,
  type RatedMove,
} from "../../movegen/generator.ts";
import { leaveValue } from "../../movegen/leave_table.ts";
import { refill, refillFromBottom } from "../../rules/bag.ts";
import { copyBoard, liftPlay, placePlay } from "../../rules/board.ts";
import { resultPoints } from "../../rules/ending.ts";
import { leaveAfter, PASS } from "../../rules/move.ts";
import { bagSize, type Position, unseenTiles } from "../../rules/position.ts";
import { type Rack, RACK_SIZE, rackOf, rackWithout } from "../../rules/rack.ts";
import {
  copyState,
  type GameState,
  leadOf,
  passesLeft,
  pastTurnOf,
  seenBy,
  stateOf,
  takeTurn,
} from "../../rules/turn.ts";

export interface RolloutResult {
  /** For the candidate's player, with a draw as half. */
  readonly win: number;
  /** The change of spread, with the two last leaves unless the game is over. */
  readonly equity: number;
  /** The moves after the candidate. */
  readonly replies: readonly RatedMove[];
  /** Unless the game is over: the position of the last move, with two turns of history. */
  readonly last?: Position;
}

/** Racks that the opponent may have kept, each as likely as another. */
export type Beliefs = readonly Rack[];

export class Rollouts {
  readonly #engine: Engine;
  readonly #generator: MoveGenerator;
  readonly #winTable: WinTable;
  readonly #position: Position;
  readonly #candidate: RatedMove;
  readonly #unseen: Rack;

  constructor(engine: Engine, winTable: WinTable, position: Position, candidate: RatedMove) {
    this.#engine = engine;
    this.#generator = generatorOf(engine);
    this.#winTable = winTable;
    this.#position = position;
    this.#candidate = candidate;
    this.#unseen = unseenTiles(position);
    const after = copyBoard(position.board);
    if (candidate.move.kind === "play") placePlay(after, candidate.move);
    this.#generator.pin(after);
  }

  /** The same `random` gives every candidate the same deal. */
  play(plies: number, random: Random, beliefs?: Beliefs): RolloutResult {
    const state = this.#deal(random, beliefs);
    const { racks, bag } = state;
    const spread = leadOf(state);
    const replies: RatedMove[] = [];
    const leaves = [0, 0];
    let { history } = this.#position;
    for (let ply = 0;; ply++) {
      const seat = state.onTurn;
      const view = seenBy(state, history);
      const rated = ply === 0 ? this.#candidate : this.#choose(state, view);
      const { move, score } = rated;
      if (ply > 0) replies.push(rated);
      if (ply >= plies - 1) {
        leaves[seat] = bag.length > 0
          ? leaveValue(this.#engine.leaves, leaveAfter(view.rack, move))
          : 0;
      }
      // Each player draws from one end, so that the candidate's length does not shift the other's tiles.
      takeTurn(state, move, score, random, seat === 0 ? refill : refillFromBottom);
      const gain = leadOf(state) - spread;
      if (state.end !== "unfinished") {
        return { win: resultPoints(spread + gain) / 2, equity: gain, replies };
      }
      if (ply === plies) {
        const equity = gain + leaves[0] - leaves[1];
        const nextLead = (seat === 0 ? -1 : 1) * (spread + equity);
        const nextWins = winChance(this.#winTable, nextLead, bag.length + racks[seat].length);
        if (move.kind === "play") liftPlay(state.board, move);
        return { win: seat === 0 ? 1 - nextWins : nextWins, equity, replies, last: view };
      }
      // A model sees two turns back.
      if (ply >= plies - 2) history = [...history.slice(-1), pastTurnOf(move, score)];
    }
  }

  /** The best static move, unless a pass ends the game with a win. */
  #choose(state: GameState, view: Position): RatedMove {
    if (passesLeft(state.rules, state) > 1) return this.#generator.best(view);
    const ended = copyState(state);
    takeTurn(ended, PASS, 0);
    const lead = (state.onTurn === 0 ? 1 : -1) * leadOf(ended);
    return lead > 0 ? RATED_PASS : this.#generator.best(view);
  }

  #deal(random: Random, beliefs: Beliefs | undefined): GameState {
    const { rack, opponentRack: known } = this.#position;
    const believed = beliefs ? rackWithout(beliefs[random.below(beliefs.length)], known) : [];
    const theirs = rackOf([...known, ...believed].slice(0, RACK_SIZE));
    const bag = random.shuffle(rackWithout(this.#unseen, theirs));
    const own = [...rack];
    // With the bag empty, two racks that are both given are whole.
    if (known.length > 0 && bagSize(this.#position) === 0) bag.length = 0;
    refillFromBottom(theirs, bag);
    return stateOf(this.#position, [refill(own, bag), theirs], bag);
  }
}
