// Temporal-difference targets, with the luck of the draws taken off.
import { FEATURES } from "../evaluation/columns.ts";
import { chanceOf, finalRating, type Rating, slopeOf } from "../evaluation/head.ts";
import type { Rows } from "./tensors.ts";

/** The weight of what came later against the model's own rating of the next turn. */
const LAMBDA = 0.3;

/** A target is a chance with a draw as half, a chance of a draw, and a spread. */
export const TD_TARGETS = 3;

/** A rating in the form of a target. */
export function targetOf(rating: Rating): number[] {
  return [chanceOf(rating), rating.draw, rating.spread];
}

/** What a point of luck adds to each part of a target. `slope` is what it adds to the logit. */
export function pointWorthsAt(chance: number, slope: number): number[] {
  return [chance * (1 - chance) * slope, 0, 1];
}

/** By row, of moves that were made. */
export interface Chain {
  /** The row of the same player's next turn, which is a later one, or -1. */
  readonly next: ArrayLike<number>;
  /** In points, of the draws that decide what happens up to that turn. */
  readonly luck: ArrayLike<number>;
  readonly finalSpreads: ArrayLike<number>;
}

/** `slopeAt` gives what one point adds to a row's logit of winning. */
export function temporalDifferences(
  { next, luck, finalSpreads }: Chain,
  ratings: readonly Rating[],
  slopeAt: (row: number) => number,
): Float32Array {
  const targets = new Float32Array(next.length * TD_TARGETS);
  for (let row = next.length - 1; row >= 0; row--) {
    const later = next[row] < 0 ? finalRating(finalSpreads[row]) : ratings[next[row]];
    const values = targetOf(later);
    const pointWorths = pointWorthsAt(chanceOf(ratings[row]), slopeAt(row));
    for (let at = 0; at < TD_TARGETS; at++) {
      const beyond = next[row] < 0
        ? 0
        : LAMBDA * (targets[next[row] * TD_TARGETS + at] - values[at]);
      targets[row * TD_TARGETS + at] = values[at] + beyond - luck[row] * pointWorths[at];
    }
  }
  return targets;
}

/** The rows must be every move of whole games, in order, and no other candidates. */
export function chainOf({ count, game, transposed, player, luck, spread }: Rows): Chain {
  const next = new Int32Array(count).fill(-1);
  let latest = [-1, -1];
  for (let row = 0; row < count; row++) {
    if (game[row] !== game[row - 1] || transposed[row] !== transposed[row - 1]) latest = [-1, -1];
    if (latest[player[row]] >= 0) next[latest[player[row]]] = row;
    latest[player[row]] = row;
  }
  return { next, luck, finalSpreads: spread };
}

/** `td` again for such rows, from another model's ratings: for a trainer that learns from itself. */
export function tdOfRows(rows: Rows, ratings: readonly Rating[]): Float32Array {
  const slopeAt = (row: number): number => slopeOf(rows.features, row * FEATURES);
  return temporalDifferences(chainOf(rows), ratings, slopeAt);
}
