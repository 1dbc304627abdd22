// What ends a search early: its time, or its caller's signal.
import { borrow, type Loan } from "../host/loans.ts";
import type { Engine } from "../movegen/engine.ts";

/** Plain data, so it can cross to a worker. */
export interface Limit {
  /** As `Date.now` counts. */
  readonly deadline: number;
  /** One number in the engine's memory, where a kernel can watch it: while it is not 0, stop. */
  readonly stop: Int32Array;
}

export function isReached({ deadline, stop }: Limit): boolean {
  return (deadline !== Infinity && Date.now() > deadline) || Atomics.load(stop, 0) !== 0;
}

export function deadlineIn(seconds: number = Infinity): number {
  return Date.now() + 1000 * seconds;
}

export function secondsUntil(deadline: number): number {
  return Math.max(0, deadline - Date.now()) / 1000;
}

/** Dispose of it only once no job that was given its limit is still under way. */
export class Stopwatch {
  readonly limit: Limit;
  readonly #loan: Loan;
  readonly #signal?: AbortSignal;
  readonly #obey = (): void => this.#set(this.#signal?.aborted ?? false);

  constructor({ memory }: Engine, seconds?: number, signal?: AbortSignal) {
    this.#loan = borrow(memory, Int32Array.BYTES_PER_ELEMENT);
    const stop = new Int32Array(memory.buffer, this.#loan.address, 1);
    this.limit = { deadline: deadlineIn(seconds), stop };
    this.#signal = signal;
    signal?.addEventListener("abort", this.#obey);
    this.#obey();
  }

  /** Stops the jobs under way. */
  stop(): void {
    this.#set(true);
  }

  /** Undoes `stop`, unless the signal has come meanwhile. */
  resume(): void {
    this.#obey();
  }

  [Symbol.dispose](): void {
    this.#signal?.removeEventListener("abort", this.#obey);
    this.#loan[Symbol.dispose]();
  }

  #set(stops: boolean): void {
    Atomics.store(this.limit.stop, 0, Number(stops));
  }
}
