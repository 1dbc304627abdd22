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
import { type Board, boardAfter, copyBoard, liftPlay } from "../../rules/board.ts";
import { resultPoints } from "../../rules/ending.ts";
import { passesLeft } from "../../rules/lull.ts";
import { leaveAfter, PASS, placedCount } from "../../rules/move.ts";
import { type PastTurn, type Position, unseenTiles } from "../../rules/position.ts";
import type { Rack } from "../../rules/rack.ts";
import {
  copyState,
  type GameState,
  leadOf,
  pastTurnOf,
  seenBy,
  stateOf,
  takeTurn,
} from "../../rules/turn.ts";
import { type Beliefs, type Deal, dealOf } from "./deal.ts";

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

export type { Beliefs };

/** What all the rollouts of one position have in common. */
export interface RolloutGround {
  readonly engine: Engine;
  readonly generator: MoveGenerator;
  readonly winTable: WinTable;
  readonly position: Position;
  /** A board for every rollout to use in turn, which is quicker than a new one for each. */
  readonly spare?: Board;
}

/** The rollouts of one candidate. */
export class Rollouts {
  readonly #ground: RolloutGround;
  readonly #candidate: RatedMove;
  readonly #unseen: Rack;

  constructor(engine: Engine, winTable: WinTable, position: Position, candidate: RatedMove) {
    this.#ground = { engine, generator: generatorOf(engine), winTable, position };
    this.#candidate = candidate;
    this.#unseen = unseenTiles(position);
    this.#ground.generator.pin(
      boardAfter(position.board, candidate.move, copyBoard(position.board)),
    );
  }

  /** The same `random` gives every candidate the same deal. */
  play(plies: number, random: Random, beliefs?: Beliefs): RolloutResult {
    const deal = dealOf(this.#ground.position, this.#unseen, random, beliefs);
    return rollOut(this.#ground, this.#candidate, deal, plies, random);
  }
}

/** `reply` is the opponent's best static move, if that is known already. */
export function rollOut(
  { engine, generator, winTable, position, spare }: RolloutGround,
  candidate: RatedMove,
  deal: Deal,
  plies: number,
  random: Random,
  reply?: RatedMove,
): RolloutResult {
  const state = stateOf(position, deal.racks, deal.bag.slice(), spare);
  const { bag } = state;
  const spread = leadOf(state);
  const replies: RatedMove[] = [];
  const leaves = [0, 0];
  let { history } = position;
  for (let ply = 0;; ply++) {
    const seat = state.onTurn;
    const view = seenBy(state, history);
    const rated = ply === 0
      ? candidate
      : choose(generator, state, view, ply === 1 ? reply : undefined);
    const { move, score } = rated;
    if (ply > 0) replies.push(rated);
    if (ply >= plies - 1) {
      leaves[seat] = bag.length > 0 ? leaveValue(engine.leaves, leaveAfter(view.rack, move)) : 0;
    }
    // The last move is made only if it could end the game.
    if (ply < plies || bag.length === 0 || move.kind !== "play") {
      // Each player draws from one end, so that the candidate's length does not shift the other's tiles.
      takeTurn(state, move, score, random, seat === 0 ? refill : refillFromBottom);
      if (state.end !== "unfinished") {
        return { win: resultPoints(leadOf(state)) / 2, equity: leadOf(state) - spread, replies };
      }
      if (ply === plies && move.kind === "play") liftPlay(state.board, move);
    }
    if (ply === plies) {
      const side = seat === 0 ? 1 : -1;
      const equity = side * (leadOf(view) + score) - spread + leaves[0] - leaves[1];
      const unplayed = bag.length + view.rack.length -
        (move.kind === "play" ? placedCount(move) : 0);
      const nextWins = winChance(winTable, -side * (spread + equity), unplayed);
      return { win: seat === 0 ? 1 - nextWins : nextWins, equity, replies, last: view };
    }
    // A model sees two turns back.
    if (ply >= plies - 2) history = lastTwo(history, pastTurnOf(move, score));
  }
}

function lastTwo(history: readonly PastTurn[], turn: PastTurn): PastTurn[] {
  return history.length === 0 ? [turn] : [history[history.length - 1], turn];
}

/** The best static move, unless a pass ends the game with a win. */
function choose(
  generator: MoveGenerator,
  state: GameState,
  view: Position,
  best?: RatedMove,
): RatedMove {
  if (passesLeft(state.rules, state) <= 1) {
    const ended = copyState(state);
    takeTurn(ended, PASS, 0);
    if ((state.onTurn === 0 ? 1 : -1) * leadOf(ended) > 0) return RATED_PASS;
  }
  return best ?? generator.best(view);
}
