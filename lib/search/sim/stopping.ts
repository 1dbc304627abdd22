// When a simulation spends no more rollouts on a candidate.
import type { RatedMove } from "../../movegen/generator.ts";
import { isAmong } from "./candidates.ts";
import { bySimRank, decidingChance, type SimTally } from "./tally.ts";

export const STOP_RULES = ["none", "95", "99"] as const satisfies StopRule[];
/** How sure a simulation must be to drop a candidate, in percent. */
export type StopRule = "none" | "95" | "99";

/** In standard errors; above the plain figure, since a candidate is tested after every round. */
export const MARGINS = { "95": 2.1, "99": 2.9 };
/** A rare win that has not come up yet leaves no trace in the error. */
export const UNSEEN_SWING = 0.25;

/**
 * Marks candidates as pruned, between rounds. `left` runs from 1 down to 0 as the iterations run
 * out, and a margin times it is how far those still to come could move a lead.
 * @internal
 */
export type Pruner = (tallies: readonly SimTally[], left: number) => void;

/** Drops each candidate that is unlikely to draw level with the leader, but none of `kept`. */
export function prunerOf(rule: keyof typeof MARGINS, kept: readonly RatedMove[]): Pruner {
  return (tallies, left) => {
    const [leader, ...others] = tallies.filter(({ isPruned }) => !isPruned).sort(bySimRank);
    for (const other of others) {
      if (isAmong(kept, other.candidate)) continue;
      other.isPruned = isBeaten(other, leader, MARGINS[rule] * left);
    }
  };
}

function isBeaten(other: SimTally, leader: SimTally, margin: number): boolean {
  // The deciding chance if the true one is as far out as the margin allows.
  const reach = ({ win }: SimTally, side: number): number =>
    decidingChance(win.value + side * margin * win.error);
  const trails = (measure: "win" | "equity"): boolean => {
    const lead = leader.leadOver(other, measure);
    return lead.value > margin * lead.error + (measure === "win" ? UNSEEN_SWING / lead.count : 0);
  };
  const mayTie = reach(leader, -1) <= decidingChance(0) || reach(other, 1) >= decidingChance(1);
  const mustTie = reach(other, 1) <= decidingChance(0) || reach(leader, -1) >= decidingChance(1);
  return (mustTie || trails("win")) && (!mayTie || trails("equity"));
}
