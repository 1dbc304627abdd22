// Win rates as Elo: 400 points more is ten times the odds.
import { clamp, rounded } from "../base/numbers.ts";

/** Elo for one unit of the natural logarithm of the odds. */
export const ELO_UNIT = 400 / Math.LN10;

/** Standard errors on each side of a 95% interval. */
const Z = 1.959964;

export interface EloEstimate {
  readonly elo: number;
  readonly eloError: number;
  readonly eloInterval: (number | null)[];
}

export function rateOfElo(elo: number): number {
  return 1 / (1 + Math.exp(-elo / ELO_UNIT));
}

/** Nothing for a rate of 0 or 1. */
function eloOfRate(rate: number): number | null {
  return rate > 1e-12 && rate < 1 - 1e-12
    ? rounded(ELO_UNIT * Math.log(rate / (1 - rate)), 2)
    : null;
}

/**
 * A sweep has neither an Elo nor a scatter, so it is taken with one drawn deal more. Other deals that
 * all end alike get the error that one won deal more would give.
 */
export function finiteRate(
  rate: number,
  error: number,
  deals: number,
): { rate: number; error: number } {
  const margin = 0.5 / (deals + 1);
  if (deals > 0 && rate > 0 && rate < 1) return { rate, error: error || margin };
  const kept = clamp(rate, margin, 1 - margin);
  return { rate: kept, error: Math.max(error, Math.sqrt(kept * (1 - kept) / (deals + 1))) };
}

/** The interval is Wilson's, for as many single games as would have this error. */
export function eloOf(given: number, givenError: number, deals: number): EloEstimate {
  const { rate, error } = finiteRate(given, givenError, deals);
  const isSweep = rate !== given;
  const middle = clamp(given, 0, 1);
  const width = Z ** 2 * (isSweep ? 1 / deals : error ** 2 / (rate * (1 - rate)));
  const reach = Math.sqrt(width * middle * (1 - middle) + width ** 2 / 4);
  return {
    elo: eloOfRate(rate)!,
    eloError: rounded(ELO_UNIT * error / (rate * (1 - rate)), 2),
    eloInterval: [-reach, reach].map((side) =>
      eloOfRate((middle + width / 2 + side) / (1 + width))
    ),
  };
}
