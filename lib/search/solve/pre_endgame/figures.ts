// A move's figures, from its proof or its estimate, and how far they may be out.
import { sigmoid, sum } from "../../../base/numbers.ts";
import { resultPoints } from "../../../rules/ending.ts";
import { type Position, unseenTiles } from "../../../rules/position.ts";
import { rackOf, rackWithout } from "../../../rules/rack.ts";
import { leadOf } from "../../../rules/turn.ts";
import type { DealResult, SolvedMove } from "../solution.ts";
import { agreeing, type Estimate } from "./estimate.ts";
import type { Candidate } from "./field.ts";
import { totalsOf } from "./totals.ts";

/** The errors of guesses in different deals have much in common, so this share never averages out. */
const SHARED_ERROR = 0.6;

/** However clear the guesses, a chance that is not proved never shows an error of 0. */
const LEAST_WIN_ERROR = 0.001;

/** Of a move that there was no time to look at. */
const BLIND = { winError: 0.5, valueError: 40 };

/** The best that is known of the move's lead in each deal. `total` is the weight of all deals. */
export function evidenceOf(
  candidate: Candidate,
  level: number,
  total: number,
): Estimate | undefined {
  const { estimates, proved, isSolved, mostPoints } = candidate;
  const estimate = estimates.at(Math.min(level, estimates.length - 1));
  if (!proved) return estimate && lowered(estimate, mostPoints / (2 * total));
  if (isSolved || !estimate || estimate.isSampled) return proved;
  const guesses = proved.guesses.map((guess, at) =>
    estimate.guesses[at].doubt < guess.doubt
      ? agreeing(estimate.guesses[at], Math.sign(guess.lead))
      : guess
  );
  return { ...proved, guesses };
}

/** Where a proof shows that too many deals were guessed to be won, the narrowest are taken as lost. */
function lowered(estimate: Estimate, mostWin: number): Estimate {
  let surplus = figuresOf(estimate).win - mostWin;
  if (surplus <= 0) return estimate;
  const guesses = [...estimate.guesses];
  const total = sum(estimate.deals.map(({ weight }) => weight));
  for (const at of [...guesses.keys()].sort((a, b) => guesses[a].lead - guesses[b].lead)) {
    if (surplus <= 1e-12) break;
    surplus -= estimate.deals[at].weight * resultPoints(guesses[at].lead) / (2 * total);
    guesses[at] = agreeing(guesses[at], -1);
  }
  return { ...estimate, guesses };
}

/** The chance of winning, with a draw as half, and the mean lead. */
export function figuresOf({ deals, guesses }: Estimate): { win: number; lead: number } {
  const total = sum(deals.map(({ weight }) => weight));
  const { points, lead } = totalsOf(deals, guesses.map(({ lead }) => lead));
  return { win: points / (2 * total), lead: lead / total };
}

/** `leastDoubt` is for rules under which the search leaves moves out, so that nothing is sure. */
export function solvedMove(
  position: Position,
  { rated, taken, proved }: Candidate,
  evidence: Estimate | undefined,
  leastDoubt: number,
): SolvedMove {
  if (!evidence) return { rated, value: rated.score, ...BLIND };
  const { deals, guesses, isSampled } = evidence;
  const total = sum(deals.map(({ weight }) => weight));
  const { win, lead } = figuresOf(evidence);
  const mean = (measure: (lead: number, doubt: number, chance: number) => number): number =>
    sum(guesses.map(({ lead, doubt }, at) => {
      const chance = deals[at].weight / total;
      return chance * measure(lead, Math.max(doubt, leastDoubt), chance);
    }));
  const upset = (lead: number, doubt: number): number =>
    doubt === 0 || (proved && leastDoubt === 0) ? 0 : sigmoid(-Math.abs(lead) / doubt);
  // As if two more deals had been won and two lost, since a rare result may not have come up.
  const likelyWin = (win * total + 2) / (total + 4);
  const winVariance = (SHARED_ERROR * mean(upset)) ** 2 +
    mean((lead, doubt, chance) => chance * upset(lead, doubt)) +
    (isSampled ? likelyWin * (1 - likelyWin) / (total + 4) : 0);
  const valueVariance = (SHARED_ERROR * mean((_, doubt) => doubt)) ** 2 +
    mean((_, doubt, chance) => chance * doubt ** 2) +
    (isSampled ? mean((each) => (each - lead) ** 2) / (total - 1) : 0);
  return {
    rated,
    value: lead - leadOf(position),
    deals: resultsOf(position, taken, evidence, total),
    sampled: isSampled ? total : undefined,
    winError: winVariance > 0 ? Math.max(LEAST_WIN_ERROR, Math.sqrt(winVariance)) : 0,
    valueError: Math.sqrt(valueVariance),
  };
}

/** A deal that was sampled more than once is given once. */
function resultsOf(
  position: Position,
  taken: number,
  evidence: Estimate,
  total: number,
): DealResult[] {
  const unseen = unseenTiles(position);
  const results = evidence.deals.map(({ bag, weight }, at) => ({
    drawn: rackOf(bag.slice(0, taken)),
    left: bag.slice(taken),
    opponentRack: rackWithout(unseen, rackOf(bag)),
    weight,
    chance: weight / total,
    value: evidence.guesses[at].lead - leadOf(position),
    points: resultPoints(evidence.guesses[at].lead),
  }));
  if (!evidence.isSampled) return results;
  const alike = Map.groupBy(results, ({ drawn, left, value }) => `${drawn}/${left}/${value}`);
  return [...alike.values()].map((copies) => (
    { ...copies[0], weight: copies.length, chance: copies.length / total }
  ));
}
