// What a position model learns from rival moves of one turn: mostly how they differ.
import { sum } from "../../base/numbers.ts";
import { FEATURES } from "../../evaluation/columns.ts";
import { finalRating, type Rating, slopeOf } from "../../evaluation/head.ts";
import { pointWorthsAt, targetOf, TD_TARGETS } from "../../rows/td.ts";

/** An error that all siblings share is mostly the deal's luck, so only this much of it is learned. */
export const SHARED_WEIGHT = 0.25;

/** Where a move led on one deal: to a row of `horizons`, or to the end of the game. */
export type Outcome =
  & ({ readonly horizon: number } | { readonly finalSpread: number })
  /** In points, of the mover's draw. */
  & { readonly luck: number };

export interface SiblingRows {
  /** A row for each sibling, in the order of `families`. */
  readonly inputs: Float32Array;
  readonly horizons: Float32Array;
  /** By turn, by sibling, by deal. */
  readonly families: readonly (readonly (readonly Outcome[])[])[];
}

export function siblingTargets(
  { inputs, horizons, families }: SiblingRows,
  rate: (rows: Float32Array) => Rating[],
): Float32Array {
  const [own, later] = [rate(inputs).map(targetOf), rate(horizons).map(targetOf)];
  const targets = new Float32Array(own.length * TD_TARGETS);
  const reached = (outcome: Outcome): number[] =>
    "horizon" in outcome ? later[outcome.horizon] : targetOf(finalRating(outcome.finalSpread));
  const errorOf = (outcomes: readonly Outcome[], row: number, at: number): number => {
    const [chance] = own[row];
    const pointWorth = pointWorthsAt(chance, slopeOf(inputs, row * FEATURES))[at];
    const total = sum(outcomes.map((outcome) => reached(outcome)[at] - outcome.luck * pointWorth));
    return total / outcomes.length - own[row][at];
  };
  let first = 0;
  for (const family of families) {
    for (let at = 0; at < TD_TARGETS; at++) {
      const errors = family.map((outcomes, sibling) => errorOf(outcomes, first + sibling, at));
      const unlearned = (1 - SHARED_WEIGHT) * sum(errors) / errors.length;
      errors.forEach((error, sibling) => {
        const row = first + sibling;
        targets[row * TD_TARGETS + at] = own[row][at] + error - unlearned;
      });
    }
    first += family.length;
  }
  return targets;
}
