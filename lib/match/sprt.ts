// The sequential test of whether the first player's Elo is `high` or `low`, judged after each pair.
import { quote, UsageError } from "../base/errors.ts";
import { rounded, sum } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { rateOfElo } from "./elo.ts";
import type { SprtSchema } from "./stats_schema.ts";
import { adjustedRate, type Sums } from "./sums.ts";

export type SprtRecord = Infer<typeof SprtSchema>;

export type SprtBounds = Pick<SprtRecord, "low" | "high">;

/** Of accepting at `low`, and of rejecting at `high`. */
const ERROR_RATE = 0.05;
const DECIDING_RATIO = Math.log((1 - ERROR_RATE) / ERROR_RATE);
const MOST_ELO = 1000;

/** A result that has not come up must still be possible. */
const UNSEEN_COUNT = 1e-3;
const HALVINGS = 50;

export function parseSprt(text: string): SprtBounds {
  const parts = text.split(",").map((part) => part.trim() === "" ? NaN : Number(part));
  const [low, high] = parts;
  if (parts.length === 2 && low < high && low >= -MOST_ELO && high <= MOST_ELO) {
    return { low, high };
  }
  throw new UsageError(
    `Expected LOW,HIGH in Elo, rising and within ${MOST_ELO} of 0, such as 0,10; not ${
      quote(text)
    }`,
  );
}

/** Every deal must be a pair. If the games have their luck, it is taken out. */
export function sprtOf(sums: Readonly<Sums>, { low, high }: SprtBounds): SprtRecord {
  const rates = [low, high].map(rateOfElo);
  const { pairsByPoints = [0, 0, 0, 0, 0], deals: pairs } = sums;
  const [ifLow, ifHigh] = rates.map((rate) =>
    pairs === 0 ? 0 : sums.luck ? normalFit(sums, rate) : pentanomialFit(pairsByPoints, rate)
  );
  const llr = ifHigh - ifLow;
  return {
    verdict: Math.abs(llr) < DECIDING_RATIO ? "undecided" : llr > 0 ? "accepted" : "rejected",
    low,
    high,
    pairs,
    llr: rounded(llr, 3),
    bound: rounded(DECIDING_RATIO, 3),
    model: sums.luck ? "luck" : "pentanomial",
  };
}

/**
 * The log likelihood, but for a constant, of the likeliest chances of a pair's five results that
 * have this mean. Those are the counts, each over 1 + tilt × (its score − mean), for one tilt.
 */
function pentanomialFit(pairsByPoints: readonly number[], rate: number): number {
  const counts = pairsByPoints.map((count) => count || UNSEEN_COUNT);
  const gaps = counts.map((_, points) => points / 4 - rate);
  let [least, most] = [-1 / (1 - rate), 1 / rate];
  let tilt = 0;
  for (let halving = 0; halving < HALVINGS; halving++) {
    tilt = (least + most) / 2;
    let excess = 0;
    for (let at = 0; at < gaps.length; at++) {
      excess += counts[at] * gaps[at] / (1 + tilt * gaps[at]);
    }
    if (excess > 0) least = tilt;
    else most = tilt;
  }
  return -sum(counts.map((count, at) => count * Math.log1p(tilt * gaps[at])));
}

/** The same for normal scores of unknown scatter. A few pairs may agree by chance, so it has a floor. */
function normalFit(sums: Sums, rate: number): number {
  const { deals: pairs } = sums;
  const adjusted = adjustedRate(sums);
  const variance = adjusted.error ** 2 * (pairs - 1) + 0.25 / pairs;
  return -pairs / 2 * Math.log(variance + (adjusted.rate - rate) ** 2);
}
