// How often `selfplay --sprt` errs, on simulated pairs whose true Elo is known.
import { mean } from "../lib/base/numbers.ts";
import { Random } from "../lib/base/random.ts";
import { rateOfElo } from "../lib/match/elo.ts";
import { parseSprt, type SprtBounds, sprtOf } from "../lib/match/sprt.ts";
import { addDeal, addGame, emptySums, joined, type Sums } from "../lib/match/sums.ts";

/** How often the bag decides both games of a pair for one seat. */
const SPLIT_BY_BAG = 0.2;
/** The share of a result's surprise that luck accounts for, and the size of its own noise. */
const [EXPLAINED, NOISE] = [0.7, 0.3];

export function addPair(sums: Sums, elo: number, withLuck: boolean, random: Random): void {
  const rate = rateOfElo(elo);
  const isSplit = random.float() < SPLIT_BY_BAG;
  const [first, second] = [0, 1].map((game) => {
    const points = isSplit
      ? game
      : Number(random.float() < (rate - SPLIT_BY_BAG / 2) / (1 - SPLIT_BY_BAG));
    const luck = EXPLAINED * (points - rate) + NOISE * (2 * random.float() - 1);
    return addGame(sums, {
      names: [],
      scores: [points, 1 - points],
      bingos: [0, 0],
      turns: 0,
      exchanges: 0,
      firstMoverSeat: 0,
      luck: withLuck ? [luck, 0] : undefined,
    }, 0);
  });
  addDeal(sums, joined(first, second));
}

/** The share of the tests that accepted, and their mean length. */
export function trialsOfSprt(
  bounds: SprtBounds,
  elo: number,
  withLuck: boolean,
  trials: number,
  random: Random,
): { accepted: number; pairs: number } {
  const tests = Array.from({ length: trials }, () => {
    for (const sums = emptySums();;) {
      addPair(sums, elo, withLuck, random);
      const test = sprtOf(sums, bounds);
      if (test.verdict !== "undecided") return test;
    }
  });
  return {
    accepted: mean(tests.map(({ verdict }) => Number(verdict === "accepted"))),
    pairs: mean(tests.map(({ pairs }) => pairs)),
  };
}

if (import.meta.main) {
  const [bounds, trials] = [parseSprt(Deno.args[0] ?? "0,20"), Number(Deno.args[1] ?? 2000)];
  const random = new Random(1);
  for (const withLuck of [false, true]) {
    for (const elo of [bounds.low, bounds.high]) {
      const result = trialsOfSprt(bounds, elo, withLuck, trials, random);
      console.log(JSON.stringify({ withLuck, elo, ...result }));
    }
  }
}
