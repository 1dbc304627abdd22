// Estimates moves on a ladder of levels, each with more deals or a deeper search than the last.
// Every level gets the same time, and spends it on the best moves of the level below. So whenever
// the search stops, many moves have had a glance and a few a long look.
import { clamp } from "../../../base/numbers.ts";
import { secondsUntil } from "../../limit.ts";
import type { Estimate, Guess } from "./estimate.ts";
import type { Candidate, Field, Problem } from "./field.ts";
import { SHORTEST_SLICE, sliceOf } from "./jobs.ts";
import { isAsSure, ladderFor, meritOf, type Rung } from "./ladder.ts";

/** A level takes a move only once the level below has so many times as many. */
const THINNING = 2;

/** A level's figures are given once it has as many moves as are asked for, within these. */
const [FEWEST_COMPARED, MOST_COMPARED] = [2, 10];

const JOB_MILLISECONDS = 8;
const GRACE_MILLISECONDS = 20;

/** A level is opened only if there is time for so many moves. A search costs about 8 rollouts. */
const [AFFORDABLE_MOVES, ROLLOUTS_A_SEARCH] = [4, 8];

interface Entry {
  readonly candidate: Candidate;
  readonly merit: number;
}

/** A move that is being estimated. */
interface Trial extends Estimate {
  readonly candidate: Candidate;
  readonly guesses: Guess[];
  missing: number;
}

/** Some of a trial's deals. */
interface Part {
  readonly trial: Trial;
  readonly first: number;
  readonly end: number;
}

class Level {
  readonly rung: Rung;
  readonly entered = new Set<Candidate>();
  /** Best first. */
  readonly finished: Entry[] = [];
  readonly waiting: Part[] = [];
  milliseconds = 0;
  guessCount = 0;
  jobsUnderWay = 0;

  constructor(rung: Rung) {
    this.rung = rung;
  }

  get load(): number {
    return this.milliseconds + this.jobsUnderWay * JOB_MILLISECONDS;
  }
}

export class Race {
  readonly #problem: Problem;
  readonly #field: Field;
  readonly #levels: Level[];
  #nextNewcomer = 0;

  constructor(problem: Problem, field: Field) {
    this.#problem = problem;
    this.#field = field;
    this.#levels = ladderFor(problem.deals).map((rung) => new Level(rung));
  }

  /** The highest level at which the named moves and enough others can be compared. */
  get level(): number {
    const { all, named } = this.#field;
    const wanted = clamp(this.#problem.top, FEWEST_COMPARED, MOST_COMPARED);
    const isEnough = ({ finished }: Level, at: number): boolean =>
      finished.length >= Math.min(all.length, named.length + wanted) &&
      named.every(({ estimates }) => estimates.length > at);
    return Math.max(0, this.#levels.findLastIndex(isEnough));
  }

  /** The best moves of that level. */
  leaders(count: number): Candidate[] {
    return this.#levels[this.level].finished.slice(0, count).map(({ candidate }) => candidate);
  }

  /** Every move once: those that went furthest first, and last those not yet looked at. */
  *byPromise(): Generator<Candidate> {
    for (let level = this.#levels.length - 1; level >= 0; level--) {
      for (const { candidate } of this.#levels[level].finished) {
        if (candidate.estimates.length === level + 1) yield candidate;
      }
    }
    for (const candidate of this.#field.all) if (candidate.estimates.length === 0) yield candidate;
  }

  /** Starts a job, if there is one to do. */
  next(): Promise<void> | undefined {
    const byLoad = [...this.#levels.keys()].sort((a, b) =>
      this.#levels[a].load - this.#levels[b].load
    );
    for (const at of [...byLoad.filter((at) => this.#lacksFavourite(at)), ...byLoad]) {
      const job = this.#start(at) ?? (at === 0 ? this.#field.grow() : undefined);
      if (job) return job;
    }
  }

  /** A late find should not wait to meet the moves that went before it. */
  #lacksFavourite(at: number): boolean {
    const favourite = this.#levels[at - 1]?.finished[0]?.candidate;
    const { finished, rung } = this.#levels[at];
    return rung.depth <= 2 && finished.length >= FEWEST_COMPARED &&
      favourite?.estimates.length === at;
  }

  #start(at: number): Promise<void> | undefined {
    const { waiting, guessCount, milliseconds, rung } = this.#levels[at];
    if (at > 0 && guessCount === 0 && !this.#canAfford(at)) return undefined;
    const pace = guessCount / Math.max(milliseconds, 1);
    let room = Math.ceil(clamp(JOB_MILLISECONDS * pace, 1, 4 * guessCount + 1));
    if (at === 0 && guessCount === 0) room = rung.deals * (this.#field.named.length + 2);
    const parts: Part[] = [];
    while (room > 0 && (waiting.length > 0 || this.#enter(at))) {
      const { trial, first, end } = waiting.shift()!;
      if (first + room < end) waiting.unshift({ trial, first: first + room, end });
      parts.push({ trial, first, end: Math.min(end, first + room) });
      room -= end - first;
    }
    return parts.length > 0 ? this.#run(at, parts) : undefined;
  }

  #canAfford(at: number): boolean {
    const [below, { rung }] = [this.#levels[at - 1], this.#levels[at]];
    const best = below.finished.at(0)?.candidate.estimates[at - 1];
    if (!best) return false;
    const done = isAsSure(below.rung, rung) ? best.deals.length : 0;
    const guesses = AFFORDABLE_MOVES * ((best.isSampled ? rung.deals : best.deals.length) - done);
    const cost = below.milliseconds / Math.max(below.guessCount, 1) *
      (below.rung.depth === 0 && rung.depth > 0 ? ROLLOUTS_A_SEARCH : 1);
    const { threads, watch } = this.#problem.crew;
    return guesses * cost < 1000 * secondsUntil(watch.limit.deadline) * threads;
  }

  async #run(at: number, parts: readonly Part[]): Promise<void> {
    const { position, opponent, crew } = this.#problem;
    const level = this.#levels[at];
    const trials = parts.map(({ trial: { candidate: { rated }, deals }, first, end }) => (
      { rated, deals: end - first === deals.length ? deals : deals.slice(first, end) }
    ));
    const grace = at === 0 && level.guessCount === 0 ? GRACE_MILLISECONDS : 0;
    // One deep search must not take all the time that is left.
    const limit = sliceOf(crew.watch.limit, Math.max(SHORTEST_SLICE, level.milliseconds));
    const began = performance.now();
    level.jobsUnderWay++;
    const task = { ...level.rung, position, opponent, trials, grace };
    const found = await crew.run(limit, "estimateTrials", task);
    level.jobsUnderWay--;
    level.milliseconds += performance.now() - began;
    const unfinished = parts.flatMap(({ trial, first, end }, index) => {
      const guesses = found[index];
      for (const [offset, guess] of guesses.entries()) trial.guesses[first + offset] = guess;
      level.guessCount += guesses.length;
      if ((trial.missing -= guesses.length) === 0) this.#finish(at, trial);
      return first + guesses.length < end ? { trial, first: first + guesses.length, end } : [];
    });
    level.waiting.unshift(...unfinished);
  }

  /** Whether there was a move to enter that needs any work. */
  #enter(at: number): boolean {
    const { rung, entered, waiting } = this.#levels[at];
    for (let candidate; (candidate = this.#entrant(at));) {
      entered.add(candidate);
      const listed = this.#problem.deals.listedWithin(candidate.taken, rung.deals);
      const deals = listed ?? this.#problem.deals.sample(rung.deals);
      const last = candidate.estimates[at - 1];
      const goesOn = last?.isSampled === !listed && isAsSure(this.#levels[at - 1].rung, rung);
      const guesses = goesOn ? [...last.guesses] : [];
      const missing = deals.length - guesses.length;
      const trial = { candidate, deals, isSampled: !listed, guesses, missing };
      if (missing === 0) this.#finish(at, trial);
      else return waiting.push({ trial, first: guesses.length, end: deals.length }) > 0;
    }
    return false;
  }

  #entrant(at: number): Candidate | undefined {
    const { all, named, isWhole } = this.#field;
    if (at === 0) return this.#nextNewcomer < all.length ? all[this.#nextNewcomer++] : undefined;
    const [{ finished }, { entered }] = [this.#levels[at - 1], this.#levels[at]];
    const isLevelWhole = isWhole && finished.length === all.length;
    const rivals = finished.length - named.length;
    if (!isLevelWhole && rivals < THINNING * FEWEST_COMPARED) return undefined;
    const isFree = (candidate: Candidate): boolean =>
      !entered.has(candidate) && candidate.estimates.length === at;
    if (named.some(isFree)) return named.find(isFree);
    const rank = finished.findIndex(({ candidate }) => isFree(candidate));
    return isLevelWhole || THINNING * rank < rivals ? finished[rank]?.candidate : undefined;
  }

  #finish(at: number, { candidate, deals, isSampled, guesses }: Trial): void {
    const { finished, rung } = this.#levels[at];
    candidate.estimates[at] = { deals, isSampled, guesses };
    const merit = meritOf(candidate.estimates[at], rung, candidate.prior);
    finished.splice(finished.findLastIndex((other) => other.merit >= merit) + 1, 0, {
      candidate,
      merit,
    });
  }
}
