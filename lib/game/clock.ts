// A game clock of two faces, and what overtime costs.
import { quote, UsageError } from "../base/errors.ts";
import type { Infer, Seat as SeatSchema } from "../base/schema.ts";

/** Not that of rules/, whose types reach lib/host: a page imports this file. */
type Seat = Infer<typeof SeatSchema>;

export interface TimeControl {
  /** For each player. */
  readonly minutes: number;
  /** In seconds, gained with each move. */
  readonly increment: number;
}

/** Milliseconds since any fixed moment. */
export type Now = () => number;

export const TOURNAMENT_TIME: TimeControl = { minutes: 25, increment: 0 };
export const [MOST_MINUTES, MOST_INCREMENT] = [999, 600];
const POINTS_A_MINUTE = 10;

/** "25", "3+2", "tournament" or "none", which has 0 minutes. */
export function parseTimeControl(text: string): TimeControl {
  const written = text.toLowerCase().replaceAll(" ", "");
  if (written === "tournament") return TOURNAMENT_TIME;
  if (written === "none" || written === "0") return { minutes: 0, increment: 0 };
  const [, minutes, increment = 0] =
    /^(\d*\.?\d+)(?:\+(\d+))?$/.exec(written)?.map((part) =>
      part === undefined ? undefined : Number(part)
    ) ?? [];
  if (minutes && minutes <= MOST_MINUTES && increment <= MOST_INCREMENT) {
    return { minutes, increment };
  }
  throw new UsageError(
    `Expected minutes (up to ${MOST_MINUTES}) such as 25, minutes and seconds a move (up to ` +
      `${MOST_INCREMENT}) such as 3+2, tournament or none, not ${quote(text)}`,
  );
}

export function describeTimeControl({ minutes, increment }: TimeControl): string {
  if (minutes === 0) return "no clock";
  return `${minutes} min${increment > 0 ? ` + ${increment} s a move` : ""}`;
}

/** "24:07", and "-0:01" from the first moment of overtime. */
export function formatSeconds(left: number): string {
  const whole = Math.ceil(Math.abs(left));
  return `${left < 0 ? "-" : ""}${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/** Each minute of overtime that is started costs the same. */
export function overtimePenalty(secondsLeft: number): number {
  return POINTS_A_MINUTE * Math.ceil(Math.max(0, -secondsLeft) / 60);
}

export class Clock {
  readonly control: TimeControl;
  /** Whose time is running. */
  running?: Seat;
  readonly #now: Now;
  /** In milliseconds, as of `#since`. */
  readonly #left: number[];
  #since = 0;

  constructor(control: TimeControl, now: Now, secondsLeft?: readonly number[]) {
    this.control = control;
    this.#now = now;
    this.#left = [0, 1].map((seat) => 1000 * (secondsLeft?.[seat] ?? 60 * control.minutes));
  }

  /** By seat, and below 0 in overtime. */
  get secondsLeft(): [number, number] {
    const of = (seat: Seat): number =>
      Math.round(this.#left[seat] - (seat === this.running ? this.#now() - this.#since : 0)) / 1000;
    return [of(0), of(1)];
  }

  /** With no seat, both stop. */
  run(seat: Seat | undefined): void {
    const now = this.#now();
    if (this.running !== undefined) this.#left[this.running] -= now - this.#since;
    [this.running, this.#since] = [seat, now];
  }

  addIncrement(seat: Seat): void {
    this.#left[seat] += 1000 * this.control.increment;
  }
}
