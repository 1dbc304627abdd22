// Chooses what to prove next. First the favourite's wins, then that no move has more; then its
// spread, and that no move with as many wins has more.
import type { Deal } from "./deals.ts";
import type { Guess } from "./estimate.ts";
import type { Candidate, Field, Problem } from "./field.ts";
import { figuresOf } from "./figures.ts";
import { SHORTEST_SLICE, sliceOf } from "./jobs.ts";
import { LostCause } from "./lost_cause.ts";
import type { Claim, Finding, Goal } from "./proof.ts";
import type { Race } from "./race.ts";
import { compare, type Totals, totalsOf } from "./totals.ts";
import { groupsOf, pick } from "./worlds.ts";

/** Of the race's leaders, so many may be proved outright. */
const FAVOURITES = 6;

/** A move that has run out of time so often waits for easier ones. */
const [EASY_TRIES, FAVOURITE_TRIES] = [2, 3];

const MOVES_A_JOB = 32;

/** A move's proof, in parts: the mover sees what was drawn, so each draw is a problem of its own. */
interface Attempt {
  /** Indexes of deals. */
  readonly waiting: number[][];
  readonly guesses: Guess[];
  missing: number;
  mostPoints: number;
}

export class Prover {
  /** The moves whose wins are proved, best first. */
  readonly proved: Candidate[] = [];
  readonly #problem: Problem;
  readonly #field: Field;
  readonly #race: Race;
  readonly #lostCause: LostCause;
  readonly #attempts = {
    results: new Map<Candidate, Attempt>(),
    leads: new Map<Candidate, Attempt>(),
  };
  readonly #began = performance.now();

  constructor(problem: Problem, field: Field, race: Race) {
    this.#problem = problem;
    this.#field = field;
    this.#race = race;
    this.#lostCause = new LostCause(problem, field);
  }

  get isWinProved(): boolean {
    const { all, isWhole, isLost } = this.#field;
    const best = this.#bestPoints;
    return best === 2 * this.#problem.deals.total ||
      ((isWhole || isLost) && all.every(({ mostPoints }) => mostPoints <= best));
  }

  get isDone(): boolean {
    const { all, isWhole } = this.#field;
    return isWhole && all.every(({ isSolved, isBeaten }) => isSolved || isBeaten);
  }

  get #bestPoints(): number {
    return this.proved[0]?.proved?.points ?? -1;
  }

  /** Starts a job, if there is one to do. */
  next(): Promise<void> | undefined {
    const favourite = this.#favourite();
    const isHard = favourite && favourite.timeouts >= FAVOURITE_TRIES;
    const proveFavourite = (): Promise<void> | undefined =>
      favourite && this.#prove(favourite, "results");
    // An easier move may turn out to be as good as a hard one.
    return (isHard ? this.#nextForWins(EASY_TRIES) : undefined) ?? proveFavourite() ??
      (this.isWinProved ? this.#nextForSpread() : this.#nextForWins(Infinity));
  }

  #nextForWins(tries: number): Promise<void> | undefined {
    if (this.proved.length === 0 || this.isWinProved) return undefined;
    // The pass has the most deals, and it would have to be beaten too.
    if (!this.#problem.deals.listed(0)) return undefined;
    if (this.#bestPoints === 0 && this.#lostCause.isOpen) return this.#lostCause.next();
    const bar = { points: this.#bestPoints + 1, lead: -Infinity };
    return this.#challenge(
      "results",
      () => bar,
      (candidate) => candidate.mostPoints >= bar.points && candidate.timeouts < tries,
    );
  }

  #isProvable({ taken, isCrowded }: Candidate): boolean {
    return !isCrowded && this.#problem.deals.listed(taken) !== undefined;
  }

  /** Of the race's leaders that look as good as any, the one that has been least trouble. */
  #favourite(): Candidate | undefined {
    const { deals } = this.#problem;
    const [best, level] = [this.#bestPoints, this.#race.level];
    const hopes = this.#race.leaders(FAVOURITES).flatMap((candidate, rank) => {
      const { win } = figuresOf(candidate.estimates[level]);
      const points = Math.min(candidate.mostPoints, Math.round(2 * deals.total * win));
      const isOfUse = points > best ||
        (points === best && rank === 0 && candidate.timeouts < FAVOURITE_TRIES);
      const canSettle = win === 1 || deals.listed(0);
      return isOfUse && canSettle && !candidate.proved && this.#isProvable(candidate)
        ? { candidate, points }
        : [];
    });
    hopes.sort((a, b) => b.points - a.points || a.candidate.timeouts - b.candidate.timeouts);
    return hopes[0]?.candidate;
  }

  #nextForSpread(): Promise<void> | undefined {
    const { top } = this.#problem;
    const shown = new Set(this.proved.slice(0, top));
    for (const candidate of this.#race.byPromise()) {
      if (shown.size >= top) break;
      shown.add(candidate);
    }
    const solved = this.proved.filter(({ isSolved }) => isSolved);
    const last = solved.at(top - 1);
    const wanted = [...this.#field.named, ...last ? [] : shown].filter((candidate) =>
      this.#isProvable(candidate)
    );
    for (const goal of ["results", "leads"] as const) {
      for (const candidate of wanted) {
        const isOpen = goal === "results"
          ? !candidate.proved
          : candidate.proved && !candidate.isSolved;
        const job = isOpen && this.#prove(candidate, goal);
        if (job) return job;
      }
    }
    if (!last) return shown.size < top ? this.#field.grow() : undefined;
    const { points, lead } = last.proved!;
    const isOpen = (candidate: Candidate): boolean => {
      if (candidate.isSolved || wanted.includes(candidate)) return false;
      candidate.isBeaten ||= candidate.mostPoints < points;
      return !candidate.isBeaten;
    };
    return this.#challenge(
      "leads",
      ({ order }) => ({ points, lead: lead + +(order > last.order) }),
      isOpen,
    );
  }

  /** Some of the move's draws, with no bar. */
  #prove(candidate: Candidate, goal: Goal): Promise<void> | undefined {
    const deals = this.#problem.deals.listed(candidate.taken)!;
    const attempts = this.#attempts[goal];
    if (!attempts.has(candidate)) {
      const waiting = groupsOf(deals, ({ bag }) => `${bag.slice(0, candidate.taken)}`);
      const mostPoints = 2 * this.#problem.deals.total;
      attempts.set(candidate, { waiting, guesses: [], missing: deals.length, mostPoints });
    }
    const attempt = attempts.get(candidate)!;
    const count = Math.min(
      MOVES_A_JOB,
      Math.ceil(attempt.waiting.length / this.#problem.crew.threads),
    );
    const draws = attempt.waiting.splice(0, count);
    if (draws.length === 0) return undefined;
    const claims = draws.map((draw) => ({ rated: candidate.rated, deals: pick(deals, draw) }));
    return this.#run(goal, candidate, claims).then((findings) => {
      for (const [index, finding] of findings.entries()) {
        if (finding === "crowded") candidate.isCrowded = true;
        else if ("guesses" in finding) {
          addDraw(attempt, claims[index].deals, draws[index], finding.guesses);
        }
      }
      // The draw that took too long goes last, since another may show that it does not matter.
      const left = draws.slice(findings.length);
      attempt.waiting.push(...left.slice(1), ...left.slice(0, 1));
      candidate.mostPoints = Math.min(candidate.mostPoints, attempt.mostPoints);
      if (attempt.missing === 0) this.#record(candidate, goal, attempt.guesses);
    });
  }

  /** The most promising moves that are open, each until it falls below its bar. */
  #challenge(
    goal: Goal,
    barOf: (candidate: Candidate) => Totals,
    isOpen: (candidate: Candidate) => boolean,
  ): Promise<void> | undefined {
    const batch: Candidate[] = [];
    const hard: Candidate[] = [];
    for (const candidate of this.#race.byPromise()) {
      if (candidate.isChallenging || !isOpen(candidate) || !this.#isProvable(candidate)) continue;
      (candidate.timeouts < EASY_TRIES ? batch : hard).push(candidate);
      if (batch.length === MOVES_A_JOB) break;
    }
    const growing = batch.length === 0 && this.#field.grow();
    if (growing) return growing;
    if (batch.length === 0) batch.push(...hard.slice(0, 1));
    if (batch.length === 0) return undefined;
    for (const candidate of batch) candidate.isChallenging = true;
    const claims = batch.map((candidate) => {
      const { rated, taken, mostPoints } = candidate;
      return {
        rated,
        deals: this.#problem.deals.listed(taken)!,
        bar: barOf(candidate),
        mostPoints,
      };
    });
    return this.#run(goal, batch[0], claims).then((findings) => {
      for (const [index, candidate] of batch.entries()) {
        const finding = findings.at(index);
        candidate.isChallenging = false;
        if (!finding) continue;
        if (finding === "crowded") candidate.isCrowded = true;
        else if ("guesses" in finding) this.#record(candidate, goal, finding.guesses);
        else {
          candidate.mostPoints = Math.min(candidate.mostPoints, finding.mostPoints);
          candidate.isBeaten ||= goal === "leads";
        }
      }
    });
  }

  /** A move that gets nowhere in its time is given twice as much the next time. */
  async #run(goal: Goal, first: Candidate, claims: readonly Claim[]): Promise<Finding[]> {
    const { position, opponent, crew } = this.#problem;
    const timeouts = first.timeouts;
    const usual = Math.max(SHORTEST_SLICE, (performance.now() - this.#began) / 32);
    const limit = sliceOf(crew.watch.limit, usual * 2 ** timeouts);
    const findings = await crew.run(limit, "proveClaims", { position, opponent, goal, claims });
    if (findings.length === 0) first.timeouts++;
    return findings;
  }

  #record(candidate: Candidate, goal: Goal, guesses: readonly Guess[]): void {
    if (candidate.isSolved) return;
    const deals = this.#problem.deals.listed(candidate.taken)!;
    if (!candidate.proved) this.proved.push(candidate);
    const totals = totalsOf(deals, guesses.map(({ lead }) => lead));
    candidate.proved = { ...totals, deals, guesses, isSampled: false };
    candidate.mostPoints = totals.points;
    candidate.isSolved = goal === "leads";
    this.proved.sort((a, b) => compare(b.proved!, a.proved!) || a.order - b.order);
  }
}

function addDraw(
  attempt: Attempt,
  deals: readonly Deal[],
  indexes: readonly number[],
  guesses: readonly Guess[],
): void {
  for (const [index, at] of indexes.entries()) attempt.guesses[at] = guesses[index];
  attempt.missing -= indexes.length;
  attempt.mostPoints -= totalsOf(deals, deals.map(() => 1)).points -
    totalsOf(deals, guesses.map(({ lead }) => lead)).points;
}
