// One game between people and bots: its turns, its clock, and the bots' answers.
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { Clock, type Now, overtimePenalty } from "../game/clock.ts";
import { Referee } from "../game/referee.ts";
import { settingOf } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import type { Engine } from "../movegen/engine.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import type { Move } from "../rules/move.ts";
import { Bots } from "./bots.ts";
import { tellChallenge, tellConcession } from "./narration.ts";
import type { Plan } from "./plan.ts";
import { resumeGame } from "./saved_game.ts";
import { drawForFirstMove, type Sitters } from "./seats.ts";
import { describeSettings, readSettings } from "./stored_settings.ts";

export class Session {
  readonly plan: Plan;
  readonly engine: Engine;
  readonly referee: Referee;
  /** By seat. */
  readonly sitters: Sitters;
  readonly clock?: Clock;
  /** What just happened that the score sheet does not tell. */
  notice: string;
  isPaused = false;
  readonly #random: Random;
  readonly #bots: Bots;
  #onChange = (): void => {};
  #thinking?: { readonly done: Promise<void>; readonly stop: AbortController };

  constructor(plan: Plan, random: Random, now: Now) {
    const { engine, sitters, rule, time, saved } = plan;
    const first = saved ? 0 : plan.first;
    const { seated, story } = first === undefined
      ? drawForFirstMove(sitters, engine.rules.tiles, random)
      : { seated: [sitters[first], sitters[otherSeat(first)]] as const, story: "" };
    const stored = readSettings(saved?.header.description);
    this.plan = plan;
    this.engine = engine;
    this.sitters = seated;
    this.referee = saved
      ? resumeGame(engine, saved, rule, random)
      : new Referee(engine, rule, random);
    this.referee.concession = stored?.conceded;
    const isSameTime = stored?.clock?.minutes === time?.minutes;
    this.clock = time && new Clock(time, now, isSameTime ? stored?.clock?.left : undefined);
    this.notice = saved && !this.referee.isOver ? "The game goes on." : story;
    this.#random = random;
    this.#bots = new Bots(engine);
  }

  /** Until this is called, no clock runs and no bot thinks. */
  begin(onChange: () => void, isPaused: boolean): void {
    this.#onChange = onChange;
    this.isPaused = isPaused && !!this.clock && !this.referee.isOver && this.humanSeats.length > 0;
    this.#goOn();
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

  /** Over, and no person may challenge its last play. */
  get isClosed(): boolean {
    const { isOver, challengeable, game } = this.referee;
    return isOver && !(challengeable && this.humanSeats.includes(game.onTurn));
  }

  /** Until no bot is thinking. */
  async settled(): Promise<void> {
    while (this.#thinking) await this.#thinking.done;
  }

  transcript(): Transcript {
    const { engine: { rules, lexicon }, sitters: [first, second], referee, clock, plan } = this;
    const left = clock?.secondsLeft;
    const description = describeSettings({
      players: [first.spec, second.spec],
      challenge: referee.rule,
      endScoring: rules.endScoring,
      passLimit: plan.passLimit,
      clock: clock && { ...clock.control, left: left! },
      conceded: referee.concession,
    }, plan.saved?.header.description);
    const transcript = referee.transcript({
      id: "game",
      ...settingOf(rules, lexicon.name),
      players: [{ name: first.name }, { name: second.name }],
      description,
    }, left?.map(overtimePenalty));
    // GCG has no line for it, so other programs show it as a note.
    const last = transcript.events.at(-1);
    if (!referee.concession || !last) return transcript;
    const told = tellConcession(this.sitters, referee.concession);
    const note = last.note?.endsWith(told) ? last.note : [last.note, told].join("\n").trim();
    return { ...transcript, events: transcript.events.with(-1, { ...last, note }) };
  }

  checkTurn(seat: Seat | undefined): void {
    if (this.referee.isOver) throw new InputError("The game is over");
    this.#checkOnTurn(seat);
  }

  move(seat: Seat | undefined, move: Move): void {
    this.checkTurn(seat);
    const fault = this.referee.faultOf(move);
    if (fault) throw new InputError(fault);
    this.#make(move);
    // A bot knows every word.
    const isCaught = this.sitters[this.referee.game.onTurn].bot &&
      this.referee.phonies().length > 0;
    this.#changed(isCaught ? this.#settleChallenge() : "");
  }

  /** Even a play that ended the game may be challenged. */
  challenge(seat: Seat | undefined): void {
    this.#checkOnTurn(seat);
    this.#changed(this.#settleChallenge());
  }

  /** The time that was used stays used. */
  undo(seats: readonly Seat[]): void {
    this.referee.undo(seats);
    this.#changed("The move is taken back.");
  }

  resign(seat: Seat | undefined): void {
    if (seat === undefined) throw new InputError("You have no seat");
    if (this.referee.isOver) throw new InputError("The game is over");
    this.referee.concession = { seat, cause: "resigned" };
    this.isPaused = false;
    this.#changed("");
  }

  pause(isPaused: boolean): void {
    if (!this.clock) throw new InputError("This game has no clock");
    if (this.referee.isOver) throw new InputError("The game is over");
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    this.#changed(this.notice);
  }

  [Symbol.dispose](): void {
    this.clock?.run(undefined);
    this.#stopThinking();
    this.#bots[Symbol.dispose]();
  }

  #checkOnTurn(seat: Seat | undefined): void {
    if (seat !== this.referee.game.onTurn) throw new InputError("It is not your turn");
    if (this.isPaused) throw new InputError("The game is paused");
  }

  #make(move: Move): void {
    this.clock?.addIncrement(this.referee.game.onTurn);
    this.referee.move(move);
  }

  #settleChallenge(): string {
    const { referee, sitters } = this;
    const [challenger, words] = [referee.game.onTurn, referee.wordsAtStake()];
    const phonies = referee.challenge();
    return tellChallenge(sitters, challenger, referee, words, phonies);
  }

  #changed(notice: string): void {
    this.notice = notice;
    this.#goOn();
    this.#onChange();
  }

  #goOn(): void {
    const { isOver, game: { onTurn } } = this.referee;
    const mover = isOver || this.isPaused ? undefined : onTurn;
    this.clock?.run(mover);
    this.#stopThinking();
    if (mover === undefined || !this.sitters[mover].bot) return;
    const stop = new AbortController();
    this.#thinking = { done: this.#think(mover, stop.signal), stop };
  }

  #stopThinking(): void {
    this.#thinking?.stop.abort();
    this.#thinking = undefined;
  }

  async #think(seat: Seat, signal: AbortSignal): Promise<void> {
    const { clock, notice, sitters: { [seat]: { bot, name } } } = this;
    const move = await this.#bots.choose(bot!, {
      position: this.referee.game.position(),
      seed: this.#random.uint32(),
      clock: clock && { secondsLeft: clock.secondsLeft[seat], increment: clock.control.increment },
    }, signal).catch((error: Error) => error);
    if (signal.aborted) return;
    if (move instanceof Error) {
      this.#stopThinking();
      clock?.run(undefined);
      this.notice = `${name} cannot move: ${move.message}`;
      return this.#onChange();
    }
    this.#make(move);
    // A bot may answer before a person has read the notice.
    this.#changed(this.humanSeats.length > 0 ? notice : "");
  }
}
