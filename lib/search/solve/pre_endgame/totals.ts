// What a move is judged by: wins first, then spread.
import { resultPoints } from "../../../rules/ending.ts";

/** Both are sums over deals by weight: of points, 2 for a win and 1 for a draw, and of final leads. */
export interface Totals {
  readonly points: number;
  readonly lead: number;
}

export const NOTHING: Totals = { points: 0, lead: 0 };

export function totalsOf(
  deals: readonly { readonly weight: number }[],
  leads: readonly number[],
): Totals {
  let [points, lead] = [0, 0];
  for (let at = 0; at < leads.length; at++) {
    points += deals[at].weight * resultPoints(leads[at]);
    lead += deals[at].weight * leads[at];
  }
  return { points, lead };
}

export function minus(a: Totals, b: Totals): Totals {
  return { points: a.points - b.points, lead: a.lead - b.lead };
}

/** Below 0 if `a` is worse, above 0 if it is better. */
export function compare(a: Totals, b: Totals): number {
  return a.points - b.points || a.lead - b.lead;
}
