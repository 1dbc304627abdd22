import { mean } from "../../lib/base/numbers.ts";
import { Random } from "../../lib/base/random.ts";
import { eloOf, rateOfElo } from "../../lib/match/elo.ts";
import { parseSprt, sprtOf } from "../../lib/match/sprt.ts";
import { Stats } from "../../lib/match/stats.ts";
import { adjustedRate, emptySums } from "../../lib/match/sums.ts";
import { addPair, trialsOfSprt } from "../../tools/sprt_errors.ts";
import { assert } from "../support/libraries.ts";

function addResult(stats: Stats, names: string[], isWon: boolean, more = {}) {
  const scores = isWon ? [1, 0] : [0, 1];
  const facts = { names, scores, bingos: [0, 0], turns: 1, exchanges: 0, firstMoverSeat: 0 };
  stats.addGame({ ...facts, ...more });
}

Deno.test("Elo follows the odds, and a sweep is bounded on one side only", () => {
  assert.equal(eloOf(10 / 11, 0.01, 1000).elo, 400);
  // Ten split pairs are as unsure as the half a win in eleven that one won pair more would add.
  assert.deepEqual(eloOf(0.5, 0, 10), { elo: 0, eloError: 31.59, eloInterval: [-61.58, 61.58] });
  const { elo, eloInterval: [low, high] } = eloOf(1, 0, 100);
  assert.ok(low > 500 && elo > low && high === null);
  assert.deepEqual(eloOf(0, 0.5, 0).eloInterval, [null, null]);
});

Deno.test("95% of Elo intervals hold the truth", () => {
  const random = new Random(1);
  const held = Array.from({ length: 2000 }, () => {
    const sums = emptySums();
    for (let pair = 0; pair < 100; pair++) addPair(sums, 70, false, random);
    const { rate, error } = adjustedRate(sums);
    const [low, high] = eloOf(rate, error, sums.deals).eloInterval;
    return Number(low <= 70 && 70 <= high);
  });
  assert.ok(Math.abs(mean(held) - 0.95) < 0.015, `${mean(held)}`);
});

Deno.test("the sequential test errs one time in twenty at most, with or without luck", () => {
  const bounds = { low: 0, high: 50 };
  for (const withLuck of [false, true]) {
    for (const elo of [0, 50]) {
      const { accepted } = trialsOfSprt(bounds, elo, withLuck, 400, new Random(elo, +withLuck));
      const wrong = elo === 0 ? accepted : 1 - accepted;
      assert.ok(wrong > 0.005 && wrong < 0.075, `${wrong} at ${elo}`);
    }
  }
  assert.equal(sprtOf(emptySums(), bounds).verdict, "undecided");
  assert.deepEqual(parseSprt("-5, 2.5"), { low: -5, high: 2.5 });
  for (const text of ["5", "5,5", "9,0", ",5", "0,1,2", "a,b", "0,1e9"]) {
    assert.throws(() => parseSprt(text), /Expected LOW,HIGH/);
  }
});

Deno.test("ratings find the true strengths, within errors of the right size", () => {
  const truth = { a: 120, b: 30, c: -50, d: -100 };
  const random = new Random(2);
  const misses = Array.from({ length: 150 }, () => {
    const stats = new Stats();
    for (const [one, other] of ["ab", "bc", "cd", "ac"]) {
      const rate = rateOfElo(truth[one] - truth[other]);
      for (let game = 0; game < 100; game++) addResult(stats, [one, other], random.float() < rate);
    }
    return stats.record().ratings.map(({ name, elo, eloError }) => (elo - truth[name]) / eloError);
  }).flat();
  const scatter = Math.sqrt(mean(misses.map((miss) => miss ** 2)));
  assert.ok(Math.abs(scatter - 1) < 0.12, `${scatter}`);
});

Deno.test("players who are not joined by games, or by very few, get no ratings", () => {
  for (const [pairings, games] of [[["ab", "cd"], 20], [["ab", "ac", "ad"], 2]]) {
    const stats = new Stats();
    for (const names of pairings) {
      for (let game = 0; game < games; game++) addResult(stats, [...names], game % 2 === 0);
    }
    assert.equal(stats.record().ratings, undefined);
  }
});

Deno.test("the adjusted rate is the mean of results less luck, from either side", () => {
  const random = new Random(3);
  const stats = new Stats();
  const pairs = Array.from({ length: 50 }, (_, pair) =>
    mean([0, 1].map(() => {
      const [isWon, luck] = [random.below(2) === 0, [0, 1].map(() => random.below(900) / 1000)];
      addResult(stats, ["z", "a"], isWon, { luck, pair: `${pair}` });
      return Number(isWon) - luck[0] + luck[1];
    })));
  const rate = mean(pairs);
  const error = Math.sqrt(mean(pairs.map((value) => (value - rate) ** 2)) / 49);
  const record = stats.record();
  const rows = [record, record.byPlayer[1], record.byPlayer[0], record.byPairing[0]];
  for (const [index, row] of rows.entries()) {
    assert.ok(Math.abs(row.adjustedWinRate - (index < 2 ? rate : 1 - rate)) < 1e-6);
    assert.ok(Math.abs(row.adjustedWinRateError - error) < 1e-6);
  }
});
