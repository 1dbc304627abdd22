// What a move is worth when the mover's later choices depend only on what the mover has seen.
import { sum } from "../../../base/numbers.ts";
import type { RatedMove } from "../../../movegen/generator.ts";
import { formatMove } from "../../../rules/notation.ts";
import type { Position } from "../../../rules/position.ts";
import { Crowded, INFINITE, type Searcher, Stopped } from "../endgame_kernel.ts";
import type { Opponent } from "../solution.ts";
import { Ceilings } from "./ceilings.ts";
import type { Deal } from "./deals.ts";
import { agreeing, estimate, type Guess } from "./estimate.ts";
import { compare, minus, NOTHING, type Totals, totalsOf } from "./totals.ts";
import {
  after,
  byOwnRack,
  dealWorlds,
  groupsOf,
  hastened,
  hidesTiles,
  movesIn,
  pick,
  proveOpen,
  staticMove,
  type World,
} from "./worlds.ts";
import { bestPlan } from "./worst_case.ts";

/** `results` proves only who wins each deal, and guesses by how much. */
export type Goal = "results" | "leads";

export interface Claim {
  readonly rated: RatedMove;
  /** Claims that share a list of deals should share the array. */
  readonly deals: readonly Deal[];
  /** Give up once the move is shown to be below this. */
  readonly bar?: Totals;
  /** What is known already: it has no more points than this. */
  readonly mostPoints?: number;
}

/** The lead in each deal or, for a move below its bar, the most points that it can have. "crowded" if there are too many moves to list. */
export type Finding = { readonly guesses: readonly Guess[] } | Below | "crowded";

interface Below {
  readonly mostPoints: number;
}

type Value = { readonly leads: readonly number[] } | Below;

export interface ProofTask {
  readonly position: Position;
  readonly opponent: Opponent;
  readonly goal: Goal;
  readonly claims: readonly Claim[];
}

/** The findings of the first claims: as many as there is time for, or up to one that passes its bar. */
export function proveClaims(searcher: Searcher, task: ProofTask): Finding[] {
  const { opponent, goal } = task;
  const proof = new Proof(searcher, opponent, goal === "results" ? 1 : INFINITE);
  const dealt = new Map<readonly Deal[], World[]>();
  const findings: Finding[] = [];
  try {
    for (const { rated, deals, bar, mostPoints } of task.claims) {
      if (!dealt.has(deals)) dealt.set(deals, dealWorlds(task.position, deals));
      const worlds = dealt.get(deals)!;
      const value = proof.value(worlds, rated, bar, mostPoints);
      const guessAt = (lead: number, at: number): Guess =>
        goal === "leads"
          ? { lead, doubt: 0 }
          : agreeing(estimate(searcher, after(worlds[at], rated), { depth: 2, opponent }), lead);
      findings.push("leads" in value ? { guesses: value.leads.map(guessAt) } : value);
      if (bar && "leads" in value) break;
    }
  } catch (error) {
    if (error instanceof Crowded) findings.push("crowded");
    else if (!(error instanceof Stopped)) throw error;
  }
  return findings;
}

/** Whether the mover loses the deal even on seeing every tile. */
export function proveLost(searcher: Searcher, position: Position, deal: Deal): boolean | "late" {
  try {
    return proveOpen(searcher, dealWorlds(position, [deal])[0], -1, 0) < 0;
  } catch (error) {
    if (error instanceof Crowded) return false;
    if (error instanceof Stopped) return "late";
    throw error;
  }
}

class Proof {
  readonly #searcher: Searcher;
  readonly #opponent: Opponent;
  /** Leads are found only as far as this from 0. */
  readonly #reach: number;
  readonly #suspects = new WeakMap<readonly World[], number[]>();

  constructor(searcher: Searcher, opponent: Opponent, reach: number) {
    this.#searcher = searcher;
    this.#opponent = opponent;
    this.#reach = reach;
  }

  /** `before` are worlds that the mover, who is on turn, cannot tell apart. */
  value(before: readonly World[], rated: RatedMove, bar?: Totals, known: number = Infinity): Value {
    this.#searcher.checkStop();
    const worlds = before.map((world) => after(world, rated));
    if (!this.#suspects.has(before)) this.#suspects.set(before, [...before.keys()]);
    const suspects = this.#suspects.get(before)!;
    const value = this.#opponent === "rational" && hidesTiles(worlds[0])
      ? this.#againstRational(worlds, bar, known)
      : this.#againstWorst(worlds.map(hastened), bar, known, suspects);
    if (!bar || !("leads" in value)) return value;
    const totals = totalsOf(worlds, value.leads);
    return compare(totals, bar) < 0 ? { mostPoints: totals.points } : value;
  }

  /** With the bag empty the two opponents are the same. */
  #againstWorst(
    worlds: World[],
    bar: Totals | undefined,
    known: number,
    suspects: number[],
  ): Value {
    const ceilings = new Ceilings(this.#searcher, worlds);
    if (bar && this.#isBelow(ceilings, bar, known, suspects)) {
      return { mostPoints: Math.min(known, ceilings.mostPoints) };
    }
    const leads = ceilings.leads(this.#reach);
    if (!hidesTiles(worlds[0])) return { leads };
    for (const members of byOwnRack(worlds)) {
      const spare = totalsOf(worlds, leads).points - (bar?.points ?? 0);
      const caps = pick(leads, members);
      const plan = bestPlan(this.#searcher, pick(worlds, members), caps, this.#reach, spare);
      if (!plan) return { mostPoints: bar!.points - 1 };
      for (const [index, at] of members.entries()) leads[at] = plan[index];
    }
    return { leads };
  }

  #againstRational(before: readonly World[], bar: Totals | undefined, known: number): Value {
    const { engine } = this.#searcher.ground;
    const replies = before.map((world) => {
      this.#searcher.checkStop();
      return staticMove(engine, world);
    });
    const worlds = before.map((world, at) => after(world, replies[at]));
    const { open = [], hidden = [] } = Object.groupBy(
      worlds.keys(),
      (at) => hidesTiles(worlds[at]) ? "hidden" : "open",
    );
    const ceilings = new Ceilings(this.#searcher, pick(worlds, open));
    const suspects = [...open.keys()];
    const leads = worlds.map(() => 1);
    const mostHidden = (): number => totalsOf(pick(worlds, hidden), pick(leads, hidden)).points;
    const sightOf = (at: number): string => {
      const { state: { rules, racks } } = worlds[at];
      const { move } = replies[at];
      const seen = move.kind === "exchange" ? move.tiles.length : formatMove(rules.tiles, move);
      return `${racks[0]} ${seen}`;
    };
    if (bar) ceilings.proveLosses(bar.points - mostHidden(), suspects);
    for (const group of groupsOf(hidden, sightOf)) {
      const mostPoints = ceilings.mostPoints + mostHidden();
      if (bar && mostPoints < bar.points) return { mostPoints };
      const members = pick(hidden, group);
      const best = this.#bestAnswer(pick(worlds, members));
      for (const [index, at] of members.entries()) leads[at] = best[index];
    }
    const fixed = hidden.length > 0 ? totalsOf(pick(worlds, hidden), pick(leads, hidden)) : NOTHING;
    if (bar && this.#isBelow(ceilings, minus(bar, fixed), known - fixed.points, suspects)) {
      return { mostPoints: Math.min(known, ceilings.mostPoints + fixed.points) };
    }
    for (const [index, lead] of ceilings.leads(this.#reach).entries()) leads[open[index]] = lead;
    return { leads };
  }

  /** A rational opponent's move is fixed by the deal, so the mover's best is the best by its sum. */
  #bestAnswer(worlds: readonly World[]): readonly number[] {
    const allPoints = 2 * sum(worlds.map(({ weight }) => weight));
    let best: readonly number[] = [];
    let bar: Totals | undefined;
    for (const answer of movesIn(this.#searcher, worlds[0])) {
      const value = this.value(worlds, answer, bar);
      if (!("leads" in value)) continue;
      best = value.leads;
      const { points, lead } = totalsOf(worlds, best);
      if (this.#reach === 1 && points === allPoints) break;
      bar = this.#reach === 1
        ? { points: points + 1, lead: -Infinity }
        : { points, lead: lead + 1 };
    }
    return best;
  }

  #isBelow(ceilings: Ceilings, bar: Totals, known: number, suspects: number[]): boolean {
    const most = (): number => Math.min(known, ceilings.mostPoints);
    if (known === 0 && bar.points === 0 && this.#reach > 1) return ceilings.isLeadBelow(bar.lead);
    ceilings.proveLosses(bar.points, suspects);
    // If it can at best tie on wins, spread may settle it with no proof of those.
    if (most() >= bar.points) {
      ceilings.proveResults(bar.points, this.#reach > 1 && most() === bar.points);
    }
    return most() < bar.points ||
      (this.#reach > 1 && most() === bar.points && ceilings.isLeadBelow(bar.lead));
  }
}
