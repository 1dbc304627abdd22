// How good a position model is: on held-out games, in a match against hasty, and against rollouts.
import { rounded, sigmoid } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import { BASELINE_SCALES, FEATURES } from "../../evaluation/features.ts";
import { chanceOf, finalRating, type Rating } from "../../evaluation/head.ts";
import type { Model } from "../../evaluation/model.ts";
import { writeFile } from "../../host/files.ts";
import { playMatch } from "../../match/selfplay.ts";
import { Calibration } from "../calibration.ts";
import { RUN_FILES } from "../controls.ts";
import type { PositionPlan } from "./plan.ts";
import { compareWithTruth, truthOf } from "./truth.ts";

/** The generations' games have the streams from 1. */
const MATCH_STREAM = 0;

/** Rows of held-out games, with the model's word on each. */
export interface RatedRows {
  readonly features: Float32Array;
  readonly finalSpreads: ArrayLike<number>;
  readonly ratings: readonly Rating[];
}

export async function assess(
  plan: PositionPlan,
  generation: number,
  model: Model,
  heldOut: AsyncIterable<RatedRows>,
): Promise<object> {
  const truth = await truthOf(plan);
  const comparison = truth && await compareWithTruth(plan.engine, model, truth);
  if (comparison) await writeFile(plan.folder.file(RUN_FILES.truth), JSON.stringify(comparison));
  return {
    heldOut: await judge(heldOut),
    match: await match(plan, generation, model),
    truth: comparison?.errors,
  };
}

/** The mean squared error of the chance against the games' results. */
async function judge(heldOut: AsyncIterable<RatedRows>): Promise<object | undefined> {
  const calibration = new Calibration();
  let [rows, model, baseline] = [0, 0, 0];
  for await (const { features, finalSpreads, ratings } of heldOut) {
    for (const [row, rating] of ratings.entries()) {
      const result = chanceOf(finalRating(finalSpreads[row]));
      calibration.add(chanceOf(rating), result);
      model += (chanceOf(rating) - result) ** 2;
      baseline += (sigmoid(features[row * FEATURES] / BASELINE_SCALES[0]) - result) ** 2;
      rows++;
    }
  }
  if (rows === 0) return undefined;
  return {
    rows,
    brier: rounded(model / rows, 5),
    baseline: rounded(baseline / rows, 5),
    calibration: calibration.bins(),
  };
}

async function match(
  plan: PositionPlan,
  generation: number,
  model: Model,
): Promise<object | undefined> {
  const { engine, matchGames, threads } = plan;
  if (matchGames === 0) return undefined;
  const players = [
    { name: "neural", type: "neural", setup: { model } },
    { name: "hasty", type: "hasty", setup: {} },
  ] as const;
  const seed = new Random(plan.seed, MATCH_STREAM, generation).uint32();
  const { games, winRate, winRateError, meanScore } = await playMatch(
    { engine, players, seed, pairs: true },
    { start: 0, end: matchGames },
    threads,
  );
  return { games, winRate, winRateError, meanScore };
}
