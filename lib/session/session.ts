// The game that both front ends play: it seats the players, lets the bots think on other threads,
// and saves after every turn.
import { InputError } from "../base/errors.ts";
import { Random } from "../base/random.ts";
import { formatGcg } from "../formats/gcg/write.ts";
import { type ChallengeRule, Referee } from "../game/referee.ts";
import type { Transcript } from "../game/transcript.ts";
import { writeFile } from "../host/files.ts";
import { Pool } from "../host/pool.ts";
import type { Engine } from "../movegen/engine.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import type { Move } from "../rules/move.ts";
import type { BotJob, BotSetup } from "./bot_worker.ts";
import { headerOf, newSavePath, resumeGame } from "./saved_game.ts";
import { drawForFirstMove, type Sitter, type Sitters } from "./seats.ts";

export interface SessionSetup {
  readonly engine: Engine;
  readonly sitters: Sitters;
  readonly rule: ChallengeRule;
  readonly seed: number;
  /** Which of the sitters moves first. If absent they draw for it. */
  readonly first?: Seat;
  /** For the first game. Later ones, and that one if absent, go to the user's data folder. */
  readonly path?: string;
  /** A game to go on with, whose seats the sitters take in order. */
  readonly saved?: Transcript;
}

export class Session {
  readonly engine: Engine;
  referee!: Referee;
  /** By seat. */
  sitters!: Sitters;
  path!: string;
  /** What just happened that the score sheet does not tell. */
  notice = "";
  /** Rises with every change. */
  version = 0;
  readonly #setup: SessionSetup;
  readonly #random: Random;
  readonly #bots = new Map<Sitter, Pool<BotSetup, BotJob, Move>>();
  readonly #listeners = new Set<() => void>();
  #saving: Promise<void> = Promise.resolve();
  #thinking?: Promise<void>;

  constructor(setup: SessionSetup) {
    const { engine, sitters, rule, saved, path = newSavePath() } = setup;
    this.engine = engine;
    this.#setup = setup;
    this.#random = new Random(setup.seed);
    if (!saved) this.#deal(path);
    else {
      Object.assign(this, {
        sitters,
        path,
        referee: resumeGame(engine, saved, rule, this.#random),
      });
      this.#changed("The game goes on.", false);
    }
  }

  get humanSeats(): Seat[] {
    return ([0, 1] as const).filter((seat) => !this.sitters[seat].bot);
  }

  /** The human on turn, else the only human. */
  get activeSeat(): Seat | undefined {
    const { onTurn } = this.referee.game;
    return this.humanSeats.includes(onTurn) ? onTurn : this.humanSeats[0];
  }

  get isThinking(): boolean {
    return this.#thinking !== undefined;
  }

  /** Returns what stops the listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Until no bot is thinking and the game is saved. */
  async settled(): Promise<void> {
    while (this.#thinking) await this.#thinking;
    await this.#saving;
  }

  transcript(): Transcript {
    return this.referee.transcript(headerOf(this.engine, this.sitters, this.referee.rule));
  }

  checkTurn(seat: Seat | undefined): void {
    const { end, onTurn } = this.referee.game;
    if (end !== "unfinished") throw new InputError("The game is over");
    if (seat !== onTurn) throw new InputError("It is not your turn");
  }

  move(seat: Seat | undefined, move: Move): void {
    this.checkTurn(seat);
    const fault = this.referee.faultOf(move);
    if (fault) throw new InputError(fault);
    this.referee.move(move);
    // A bot knows every word.
    const isCaught = this.sitters[this.referee.game.onTurn].bot &&
      this.referee.phonies().length > 0;
    this.#changed(isCaught ? this.#settleChallenge() : "");
  }

  /** Even a play that ended the game may be challenged. */
  challenge(seat: Seat | undefined): void {
    if (seat !== this.referee.game.onTurn) throw new InputError("It is not your turn");
    this.#changed(this.#settleChallenge());
  }

  undo(seats: readonly Seat[]): void {
    this.referee.undo(seats);
    this.#changed("The move is taken back.");
  }

  newGame(): void {
    this.#deal(newSavePath());
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.version++;
    for (const pool of this.#bots.values()) pool[Symbol.dispose]();
    await this.#saving;
  }

  #deal(path: string): void {
    const { engine, sitters, rule, first } = this.#setup;
    const { seated, story } = first === undefined
      ? drawForFirstMove(sitters, engine.rules.tiles, this.#random)
      : { seated: [sitters[first], sitters[otherSeat(first)]], story: "" };
    Object.assign(this, {
      sitters: seated,
      path,
      referee: new Referee(engine, rule, this.#random),
    });
    this.#changed(story, false);
  }

  #settleChallenge(): string {
    const { name } = this.sitters[this.referee.game.onTurn];
    const phonies = this.referee.challenge();
    return `${name} challenged: ${
      phonies.length > 0 ? `${phonies.join(", ")} is not valid` : "the play stands"
    }.`;
  }

  #changed(notice: string, saves: boolean = true): void {
    const { end, onTurn } = this.referee.game;
    const sitter = this.sitters[onTurn];
    this.version++;
    this.notice = notice;
    if (saves) this.#save();
    this.#thinking = end === "unfinished" && sitter.bot ? this.#think(sitter) : undefined;
    this.#tell();
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }

  async #think(sitter: Sitter): Promise<void> {
    const { engine, version, notice } = this;
    const worker = new URL("./bot_worker.ts", import.meta.url);
    if (!this.#bots.has(sitter)) {
      this.#bots.set(
        sitter,
        new Pool(worker, { engine, bot: sitter.bot! }, 1, { background: true }),
      );
    }
    const job = { position: this.referee.game.position(), seed: this.#random.uint32() };
    const move = await this.#bots.get(sitter)!.run(job).catch((error: Error) => error);
    // The move was taken back meanwhile.
    if (version !== this.version) return;
    if (move instanceof Error) {
      this.#thinking = undefined;
      this.notice = `${sitter.name} cannot move: ${move.message}`;
      return this.#tell();
    }
    this.referee.move(move);
    // A bot may answer before a person has read the notice.
    this.#changed(this.humanSeats.length > 0 ? notice : "");
  }

  #save(): void {
    const [path, text] = [this.path, formatGcg(this.transcript())];
    this.#saving = this.#saving.then(() => writeFile(path, text)).catch((error: Error) => {
      this.notice = error.message;
      this.#tell();
    });
  }
}
