import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { type Bag, refill, shuffledBag } from "./bag.ts";
import { type Board, emptyBoard } from "./board.ts";
import type { EndAdjustment, GameEnd, Seat } from "./ending.ts";
import { type Move, PASS, type Play } from "./move.ts";
import { type PastTurn, type Position, unseenTiles } from "./position.ts";
import { type Rack, RACK_SIZE, rackWithout } from "./rack.ts";
import type { Rules } from "./rules.ts";
import { scorePlay } from "./scoring.ts";
import { copyState, type GameState, pastTurnOf, seenBy, stateOf, takeTurn } from "./turn.ts";

/** A move that was made. */
export interface Turn {
  /** Who made it. */
  readonly player: Seat;
  /** Before the move. */
  readonly rack: Rack;
  /** A play that was challenged off is a pass here. */
  readonly move: Move;
  /** Of this move. */
  readonly score: number;
  /** The player's score after it. */
  readonly total: number;
}

/** A dealt game, as its referee sees it. Seat 0 moves first. */
export class Game implements GameState {
  /** What it is played under. */
  readonly rules: Rules;
  /** Changes in place. */
  readonly board: Board;
  /** Drawn from the end. */
  readonly bag: Bag;
  /** By seat. */
  readonly racks: [Rack, Rack];
  /** By seat: a handicap. */
  readonly startingScores: readonly [number, number];
  /** By seat, with the final count once it is over. */
  readonly scores: [number, number];
  /** So far. */
  readonly turns: Turn[] = [];
  /** The final count, once it is over. */
  adjustments: readonly EndAdjustment[] = [];
  /** Who is to move. */
  onTurn: Seat = 0;
  /** In a row, up to now. */
  scorelessTurns = 0;
  /** In a row, up to now. */
  passes = 0;
  /** How it ended, or `"unfinished"` while it goes on. */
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

  /**
   * A game that goes on from a position, whose mover has seat 0. `random` deals the tiles that the
   * position does not show. `turns` are only those from here on.
   */
  static from(position: Position, random: Random): Game {
    const theirs = [...position.opponentRack];
    const bag = random.shuffle(rackWithout(unseenTiles(position), theirs));
    const racks = [refill([...position.rack], bag), refill(theirs, bag)] as const;
    return Game.#ofState(stateOf(position, racks, bag), position.history, random, position.scores);
  }

  static #ofState(
    state: GameState,
    history: readonly PastTurn[],
    random: Random,
    startingScores: readonly [number, number],
  ): Game {
    const game = new Game(state.rules, random, startingScores, Array(2 * RACK_SIZE));
    game.#history.push(...history);
    return Object.assign(game, state);
  }

  /** What the player on turn sees. It shares the game's board, so it lasts until the next move. */
  position(): Position {
    return seenBy(this, this.#history);
  }

  /** Makes a legal move (see `moveFault`), draws, and counts the end if it ends the game. */
  apply(move: Move): void {
    const player = this.onTurn;
    const score = move.kind === "play" ? scorePlay(this.rules, this.board, move) : 0;
    const total = this.scores[player] + score;
    this.turns.push({ player, rack: this.racks[player], move, score, total });
    this.#history.push(pastTurnOf(move, score));
    this.adjustments = takeTurn(this, move, score, this.#random);
  }

  /** Spends the turn on a play that was challenged off, and that this game never applied. */
  forfeit(play: Play): void {
    this.apply(PASS);
    this.#history[this.#history.length - 1] = { kind: "withdrawn", play };
  }

  /** A game that goes its own way from here. Only the source of chance is shared. */
  copy(): Game {
    const copy = Game.#ofState(copyState(this), this.#history, this.#random, this.startingScores);
    return Object.assign(copy, { turns: [...this.turns], adjustments: this.adjustments });
  }
}
