// A study's review. It is kept turn by turn, and goes on for a while with nobody watching.
import {
  playedPositions,
  type PlayerSummary,
  type ReviewedTurn,
  reviewGame,
} from "../analysis/review/game.ts";
import type { ReviewSettings } from "../analysis/review/turn.ts";
import type { AnalysisService } from "../analysis/service.ts";
import { InputError } from "../base/errors.ts";
import { formatAction } from "../formats/action.ts";
import { formatCgp } from "../formats/cgp.ts";
import { isLostChallenge, LOST_CHALLENGE } from "../game/lost_challenge.ts";
import type { Kept } from "./kept.ts";
import type { OpenStudy } from "./open_study.ts";
import { engineOf, type Spot } from "./reading.ts";
import { MAIN_LINE } from "./study.ts";

export interface ReviewTerms {
  readonly service: AnalysisService;
  readonly settings: ReviewSettings;
  readonly unwatchedSeconds: number;
  /** Throws if no other review may start. */
  checkRoom(): void;
}

export interface ReviewState {
  readonly turns: readonly ReviewedTurn[];
  readonly total: number;
  /** Once it is finished. */
  readonly players?: readonly PlayerSummary[];
  readonly isRunning: boolean;
  readonly fault?: string;
}

/** A turn's review holds for as long as its key stays the same. */
function keysOf({ reading }: Spot): string[] {
  if (reading.study.start) return [];
  return playedPositions(reading.course(MAIN_LINE).transcript).map(
    ({ position, event, isWithdrawn }) =>
      [
        reading.choice.lexicon,
        formatCgp(position),
        formatAction(position.rules.tiles, event!.action),
        isWithdrawn,
        ...isLostChallenge(event!) ? [LOST_CHALLENGE] : [],
      ].join(" "),
  );
}

export class Reviewer {
  readonly #open: OpenStudy;
  readonly #terms: ReviewTerms;
  readonly #watchers = new Set<() => void>();
  #run?: { controller: AbortController; keys: string[] };
  #timer?: ReturnType<typeof setTimeout>;
  #fault?: string;

  constructor(open: OpenStudy, terms: ReviewTerms) {
    this.#open = open;
    this.#terms = terms;
  }

  get isRunning(): boolean {
    return this.#run !== undefined;
  }

  get isWatched(): boolean {
    return this.#watchers.size > 0;
  }

  /** As much as still holds for the game as it now stands. */
  state(spot: Spot): ReviewState {
    const keys = keysOf(spot);
    const { review } = this.#open.kept;
    const stale = review?.turns.findIndex((_, at) => review.keys[at] !== keys[at]) ?? -1;
    const turns = review?.turns.slice(0, stale < 0 ? undefined : stale) ?? [];
    const isWhole = stale < 0 && turns.length === keys.length;
    return {
      turns,
      total: keys.length,
      players: isWhole ? review?.players : undefined,
      isRunning: this.isRunning,
      fault: this.#fault,
    };
  }

  /** Until the signal. A review that a restart or a long absence cut short goes on. */
  watch(onChange: () => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    this.#watchers.add(onChange);
    signal.addEventListener("abort", () => {
      this.#watchers.delete(onChange);
      this.#setTimer();
    });
    this.#setTimer();
    this.follow();
  }

  /** Brings a review that is wanted into line with the game, such as after an edit. */
  async follow(): Promise<void> {
    try {
      if (this.#open.kept.review?.isWanted) await this.start();
    } catch (error) {
      this.#fault = (error as Error).message;
    }
    this.#tell();
  }

  async start(): Promise<void> {
    const spot = await this.#open.spot();
    const keys = keysOf(spot);
    if (`${keys}` === `${this.#run?.keys}`) return;
    if (keys.length === 0) throw new InputError("There are no moves to review");
    const engine = engineOf(spot);
    this.pause();
    this.#terms.checkRoom();
    const run = this.#run = { controller: new AbortController(), keys };
    const { signal } = run.controller;
    const turns = [...this.state(spot).turns];
    this.#fault = undefined;
    this.#setTimer();
    this.#keep({ keys, turns, isWanted: true });
    const { service, settings } = this.#terms;
    service.consult(
      engine,
      (analyst) =>
        reviewGame(analyst, spot.reading.course(MAIN_LINE).transcript, {
          ...settings,
          signal,
          done: turns,
          onTurn: (turn) => {
            turns.push(turn);
            this.#keep({ keys, turns, isWanted: true });
          },
        }),
    ).then(({ players }) => ({ players }), ({ message }) => ({ fault: message }))
      .then((outcome: { players?: PlayerSummary[]; fault?: string }) => {
        if (this.#run !== run) return;
        this.pause();
        this.#fault = outcome.fault;
        this.#keep({ keys, turns, players: outcome.players, isWanted: false });
      });
  }

  /** The turns that are done stay, and `start` goes on from them. */
  stop(): void {
    const { review } = this.#open.kept;
    this.pause();
    if (review) this.#keep({ ...review, isWanted: false });
  }

  /** It stays wanted. */
  pause(): void {
    this.#run?.controller.abort();
    this.#run = undefined;
    clearTimeout(this.#timer);
  }

  #setTimer(): void {
    clearTimeout(this.#timer);
    if (this.isWatched || !this.isRunning) return;
    this.#timer = setTimeout(() => this.pause(), 1000 * this.#terms.unwatchedSeconds);
  }

  #keep(review: Kept["review"]): void {
    this.#open.keep({ review });
    this.#tell();
  }

  #tell(): void {
    for (const watcher of this.#watchers) watcher();
  }
}
