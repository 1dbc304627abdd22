import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { type Bag, refill, returnToBag, shuffledBag } from "./bag.ts";
import { type Board, copyBoard, emptyBoard, placePlay } from "./board.ts";
import {
  type EndAdjustment,
  endAdjustments,
  type GameEnd,
  otherSeat,
  type Seat,
} from "./ending.ts";
import { leaveAfter, type Move, PASS, type Play } from "./move.ts";
import type { PastTurn, Position } from "./position.ts";
import { type Rack, RACK_SIZE } from "./rack.ts";
import type { Rules } from "./rules.ts";
import { scorePlay } from "./scoring.ts";

export interface Turn {
  readonly player: Seat;
  /** Before the move. */
  readonly rack: Rack;
  readonly move: Move;
  readonly score: number;
  readonly total: number;
}

const UNKNOWN_RACK: Rack = [];

/** A dealt game, as its referee sees it. Seat 0 moves first. */
export class Game {
  readonly rules: Rules;
  readonly board: Board;
  readonly bag: Bag;
  readonly racks: [Rack, Rack];
  readonly startingScores: readonly [number, number];
  readonly scores: [number, number];
  readonly turns: Turn[] = [];
  adjustments: readonly EndAdjustment[] = [];
  onTurn: Seat = 0;
  scorelessTurns = 0;
  end: GameEnd = "unfinished";
  readonly #history: PastTurn[] = [];
  readonly #random: Random;

  /** `random` shuffles the bag, unless one is given, and places exchanged tiles in it. */
  constructor(
    rules: Rules,
    random: Random,
    startingScores: readonly [number, number] = [0, 0],
    bag: Bag = shuffledBag(rules.tiles, random),
  ) {
    if (bag.length < 2 * RACK_SIZE) {
      throw new InputError(`A game needs ${2 * RACK_SIZE} tiles, and the set has ${bag.length}`);
    }
    this.rules = rules;
    this.board = emptyBoard(rules.layout);
    this.bag = bag;
    this.racks = [refill([], bag), refill([], bag)];
    this.startingScores = startingScores;
    this.scores = [startingScores[0], startingScores[1]];
    this.#random = random;
  }

  /** What the player on turn sees. It shares the game's board, so it lasts until the next move. */
  position(): Position {
    const opponent = otherSeat(this.onTurn);
    return {
      rules: this.rules,
      board: this.board,
      rack: this.racks[this.onTurn],
      opponentRack: this.bag.length === 0 ? this.racks[opponent] : UNKNOWN_RACK,
      scores: [this.scores[this.onTurn], this.scores[opponent]],
      scorelessTurns: this.scorelessTurns,
      history: this.#history,
    };
  }

  /** Makes a legal move (see `moveFault`), draws, and counts the end if it ends the game. */
  apply(move: Move): void {
    const player = this.onTurn;
    const rack = this.racks[player];
    this.racks[player] = refill(leaveAfter(rack, move), this.bag);
    let score = 0;
    if (move.kind === "play") {
      score = scorePlay(this.rules, this.board, move);
      placePlay(this.board, move);
      this.#history.push({ kind: "play", play: move, score });
    } else if (move.kind === "exchange") {
      returnToBag(this.bag, move.tiles, this.#random);
      this.#history.push({ kind: "exchange", count: move.tiles.length });
    } else this.#history.push(move);
    this.scores[player] += score;
    this.turns.push({ player, rack, move, score, total: this.scores[player] });
    this.scorelessTurns = move.kind === "play" ? 0 : this.scorelessTurns + 1;
    this.onTurn = otherSeat(player);
    if (this.racks[player].length === 0) this.#finish("out", player);
    else if (this.scorelessTurns >= this.rules.scorelessLimit) this.#finish("stalemate", player);
  }

  /** Spends the turn on a play that was challenged off, and that this game never applied. */
  forfeit(play: Play): void {
    this.apply(PASS);
    this.#history[this.#history.length - 1] = { kind: "withdrawn", play };
  }

  /** A game that goes its own way from here. Only the source of chance is shared. */
  copy(): Game {
    const copy = new Game(this.rules, this.#random, this.startingScores, Array(2 * RACK_SIZE));
    copy.#history.push(...this.#history);
    return Object.assign(copy, this, {
      board: copyBoard(this.board),
      bag: [...this.bag],
      racks: [...this.racks],
      scores: [...this.scores],
      turns: [...this.turns],
    });
  }

  #finish(end: GameEnd, last: Seat): void {
    this.end = end;
    this.adjustments = endAdjustments(this.rules, this.racks, last);
    for (const { player, score } of this.adjustments) this.scores[player] += score;
  }
}
