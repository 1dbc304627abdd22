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
import { CHALLENGE_BONUS, type ChallengeRule } from "./challenge_rules.ts";
import { LOST_CHALLENGE } from "./lost_challenge.ts";
import { finalCount, type GameEvent, type GameHeader, type Transcript } from "./transcript.ts";

/** A game lost whatever the score: by resigning, or by a challenge under the triple rule. */
export interface Concession {
  readonly seat: Seat;
  readonly cause: "resigned" | "challenge";
}

interface Moment {
  readonly game: Game;
  readonly events: readonly GameEvent[];
}

export class Referee {
  readonly rule: ChallengeRule;
  readonly isWord: WordJudge;
  concession?: Concession;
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

  get isOver(): boolean {
    return this.game.end !== "unfinished" || this.concession !== undefined;
  }

  /** Why the player on turn may not make this move. */
  faultOf(move: Move): string | undefined {
    if (this.isOver) return "The game is over";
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
    return this.rule !== "void" && !this.concession && action?.kind === "play" ? action : undefined;
  }

  /** The words of the challengeable play that are not in the lexicon. */
  phonies(): string[] {
    return this.#wordsRefusedBy(this.isWord);
  }

  /** All the words of the challengeable play. */
  wordsAtStake(): string[] {
    return this.#wordsRefusedBy(() => false);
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
    const challenger = this.game.onTurn;
    const player = otherSeat(challenger);
    if (phonies.length > 0) this.withdraw();
    else if (this.rule === "double" && !this.isOver) this.move(PASS, LOST_CHALLENGE);
    else this.award(player, CHALLENGE_BONUS[this.rule] ?? 0);
    if (this.rule === "triple") {
      this.concession = { seat: phonies.length > 0 ? player : challenger, cause: "challenge" };
    }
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
    return !this.concession && this.#past.some(({ game }) => seats.includes(game.onTurn));
  }

  /** Goes back to before the last move of any of these seats. */
  undo(seats: readonly Seat[]): void {
    const index = this.#past.findLastIndex(({ game }) => seats.includes(game.onTurn));
    if (!this.canUndo(seats)) throw new InputError("There is no move to take back");
    [this.#now] = this.#past.splice(index);
  }

  /** The time penalties are by seat, and count once the game has been played to its end. */
  transcript(header: GameHeader, timePenalties: readonly number[] = []): Transcript {
    const { rules, end, racks } = this.game;
    const scores: [number, number] = [...this.game.scores];
    const events = [...this.#now.events, ...finalCount(this.game)];
    for (const player of [0, 1] as const) {
      if (end === "unfinished" || !timePenalties[player]) continue;
      const score = -timePenalties[player];
      const total = scores[player] += score;
      events.push({ player, rack: racks[player], action: { kind: "time" }, score, total });
    }
    return { header, rules, events, scores, end, racks, warnings: [] };
  }

  #wordsRefusedBy(judge: WordJudge): string[] {
    const play = this.challengeable;
    if (!play) return [];
    const { board, rules } = this.#past.at(-1)!.game;
    return phoniesOf(board, play, judge).map((word) => formatWord(rules.tiles, word));
  }

  #record(event: Omit<GameEvent, "total">): void {
    const { game, events } = this.#now;
    const total = (events.findLast(({ player }) => player === event.player)?.total ?? 0) +
      event.score;
    this.#now = { game, events: [...events, { ...event, total }] };
  }
}
