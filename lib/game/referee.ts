// A game between people and bots, as its referee keeps it: moves, challenges and take-backs.
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { wordJudge } from "../lexicon/judge.ts";
import type { Engine } from "../movegen/engine.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import { Game } from "../rules/game.ts";
import { moveFault, phoniesOf, type WordJudge } from "../rules/legality.ts";
import { type Move, PASS, type Play } from "../rules/move.ts";
import { formatWord } from "../rules/tiles.ts";
import { finalCount, type GameEvent, type GameHeader, type Transcript } from "./transcript.ts";

/** Under `void` a phony cannot be played. The others differ in what a failed challenge costs. */
export const CHALLENGE_RULES = ["void", "single", "double", "five-point"] as const;

export type ChallengeRule = typeof CHALLENGE_RULES[number];

const CHALLENGE_BONUS = 5;

/** As Macondo marks a turn lost to a challenge. */
const LOST_CHALLENGE = "#unsuccessful-challenge";

interface Moment {
  readonly game: Game;
  readonly events: readonly GameEvent[];
}

export class Referee {
  readonly rule: ChallengeRule;
  readonly isWord: WordJudge;
  readonly #random: Random;
  #now: Moment;
  /** The moment before each move. */
  readonly #past: Moment[] = [];

  constructor({ rules, lexicon }: Engine, rule: ChallengeRule, random: Random) {
    this.rule = rule;
    this.isWord = wordJudge(lexicon.graph, rules.variant);
    this.#random = random;
    this.#now = { game: new Game(rules, random), events: [] };
  }

  get game(): Game {
    return this.#now.game;
  }

  /** Why the player on turn may not make this move. */
  faultOf(move: Move): string | undefined {
    if (this.game.end !== "unfinished") return "The game is over";
    return moveFault(this.game.position(), move, this.rule === "void" ? this.isWord : undefined);
  }

  /** Makes a move that has no fault. */
  move(move: Move, note?: string): void {
    const game = this.game.copy();
    game.apply(move);
    const { player, rack, score } = game.turns.at(-1)!;
    this.#past.push(this.#now);
    this.#now = { game, events: this.#now.events };
    this.#record({ player, rack, action: move, score, note });
  }

  /** The last play, until the next move or a challenge. */
  get challengeable(): Play | undefined {
    const action = this.#now.events.at(-1)?.action;
    return this.rule !== "void" && action?.kind === "play" ? action : undefined;
  }

  /** The words of the challengeable play that are not in the lexicon. */
  phonies(): string[] {
    const play = this.challengeable;
    if (!play) return [];
    const { board, rules } = this.#past.at(-1)!.game;
    return phoniesOf(board, play, this.isWord).map((word) => formatWord(rules.tiles, word));
  }

  /** Returns the phonies, which are none if the play stands. */
  challenge(): string[] {
    if (!this.challengeable) {
      throw new InputError(
        this.rule === "void"
          ? "There are no challenges under the void rule"
          : "There is no play to challenge",
      );
    }
    const phonies = this.phonies();
    if (phonies.length > 0) this.withdraw();
    else if (this.rule === "double" && this.game.end === "unfinished") {
      this.move(PASS, LOST_CHALLENGE);
    } else {this.award(
        otherSeat(this.game.onTurn),
        this.rule === "five-point" ? CHALLENGE_BONUS : 0,
      );}
    return phonies;
  }

  /** Takes the last play off the board, and its turn is lost. */
  withdraw(): void {
    const { player, rack, action, score } = this.#now.events.at(-1)!;
    const game = this.#past.at(-1)!.game.copy();
    game.forfeit(action as Play);
    // The player has seen the tiles on top.
    this.#random.shuffle(game.bag);
    this.#now = { game, events: this.#now.events };
    this.#record({ player, rack, action: { kind: "withdrawn" }, score: 0 - score });
  }

  award(player: Seat, score: number): void {
    this.game.scores[player] += score;
    this.#record({ player, rack: this.game.racks[player], action: { kind: "challenge" }, score });
  }

  canUndo(seats: readonly Seat[]): boolean {
    return this.#past.some(({ game }) => seats.includes(game.onTurn));
  }

  /** Goes back to before the last move of any of these seats. */
  undo(seats: readonly Seat[]): void {
    const index = this.#past.findLastIndex(({ game }) => seats.includes(game.onTurn));
    if (index < 0) throw new InputError("There is no move to take back");
    [this.#now] = this.#past.splice(index);
  }

  transcript(header: GameHeader): Transcript {
    const { rules, scores, end, racks } = this.game;
    return {
      header,
      rules,
      events: [...this.#now.events, ...finalCount(this.game)],
      scores,
      end,
      racks,
      warnings: [],
    };
  }

  #record(event: Omit<GameEvent, "total">): void {
    const { game, events } = this.#now;
    const total = (events.findLast(({ player }) => player === event.player)?.total ?? 0) +
      event.score;
    this.#now = { game, events: [...events, { ...event, total }] };
  }
}
