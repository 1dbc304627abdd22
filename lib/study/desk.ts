// What every page of the analysis board shares: the library, and the studies that are open.
import type { ReviewSettings } from "../analysis/review/turn.ts";
import type { AnalysisService } from "../analysis/service.ts";
import { InputError } from "../base/errors.ts";
import type { Overrides } from "../game/setting.ts";
import type { Shelf } from "../host/shelf.ts";
import { Lexica, type OpenEngine } from "./lexica.ts";
import { Library } from "./library.ts";
import { OpenStudy } from "./open_study.ts";
import { Reviewer } from "./reviewer.ts";

export const MOST_REVIEWS = 4;
export const UNWATCHED_SECONDS = 120;
/** Beyond these, the one that was used longest ago is closed, and loses only its undo. */
const MOST_OPEN = 20;

export interface DeskOptions {
  readonly shelf: Shelf;
  readonly service: AnalysisService;
  readonly overrides: Overrides;
  readonly openEngine: OpenEngine;
  readonly review: ReviewSettings;
  readonly unwatchedSeconds?: number;
}

export interface Opened {
  readonly open: OpenStudy;
  readonly reviewer: Reviewer;
}

export class Desk {
  readonly library: Library;
  readonly lexica: Lexica;
  readonly service: AnalysisService;
  readonly overrides: Overrides;
  readonly review: ReviewSettings;
  readonly #unwatchedSeconds: number;
  /** The last used is last. */
  readonly #opened = new Map<string, Opened>();

  constructor({ shelf, service, overrides, openEngine, review, unwatchedSeconds }: DeskOptions) {
    this.library = new Library(shelf, overrides);
    this.lexica = new Lexica(overrides, openEngine);
    this.service = service;
    this.overrides = overrides;
    this.review = review;
    this.#unwatchedSeconds = unwatchedSeconds ?? UNWATCHED_SECONDS;
  }

  async study(id: string): Promise<Opened> {
    const kept = this.#opened.get(id)?.open.kept ?? await this.library.take(id);
    // Another request may have opened it meanwhile.
    const opened = this.#opened.get(id) ?? this.#open(new OpenStudy(kept, this));
    this.#opened.delete(id);
    this.#opened.set(id, opened);
    for (const [other, { open, reviewer }] of this.#opened) {
      const isIdle = !reviewer.isWatched && !reviewer.isRunning && !open.saveFault;
      if (this.#opened.size > MOST_OPEN && other !== id && isIdle) this.#opened.delete(other);
    }
    return opened;
  }

  async forget(id: string): Promise<void> {
    await this.#close(id);
    await this.library.forget(id);
  }

  /** Stops the reviews, and waits for what is being saved. */
  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#opened.keys()].map((id) => this.#close(id)));
  }

  async #close(id: string): Promise<void> {
    const opened = this.#opened.get(id);
    this.#opened.delete(id);
    opened?.reviewer.pause();
    await opened?.open.close();
  }

  #open(open: OpenStudy): Opened {
    const reviewer = new Reviewer(open, {
      service: this.service,
      settings: this.review,
      unwatchedSeconds: this.#unwatchedSeconds,
      checkRoom: () => {
        const running = [...this.#opened.values()].filter(({ reviewer }) => reviewer.isRunning);
        if (running.length < MOST_REVIEWS) return;
        throw new InputError(`${MOST_REVIEWS} reviews are running; wait for one, or cancel it`);
      },
    });
    return { open, reviewer };
  }
}
