// What a position model learns: temporal-difference targets with the luck of the draws taken off.
import { clamp, sigmoid } from "../../base/numbers.ts";
import { FEATURES } from "../../evaluation/features.ts";
import {
  chanceOf,
  DRAW,
  DRAW_BIAS,
  LOGIT,
  LOGIT_UNIT,
  POINTS,
  POINTS_UNIT,
  ratingOf,
  slopeOf,
} from "../../evaluation/head.ts";
import { networkRunner } from "../../evaluation/model.ts";
import type { Network } from "../../evaluation/network/network.ts";
import { temporalDifferences } from "../../rows/td.ts";
import type { GameRows } from "./rows_worker.ts";

// They bring the three losses to about one size.
export const SPREAD_WEIGHT = 1 / 1500;
export const WIN_WEIGHT = 10;

export function targetsOf(rows: GameRows, network: Network): Float32Array {
  const ratings = networkRunner(network)(rows.inputs);
  return temporalDifferences(rows, ratings, (row) => slopeOf(rows.inputs, row * FEATURES));
}

/** Cross-entropy for the chance, squares for the spread, and a Poisson loss that moves only the draw. */
export function positionLoss(
  network: Network,
  row: number,
  targets: Float32Array,
  at: number,
): number {
  const { inputs, outputs, outputSlopes } = network;
  const from = row * network.shape.at(-1)!;
  const rating = ratingOf(inputs, row * FEATURES, outputs, from);
  const chance = chanceOf(rating);
  const chanceSlope = WIN_WEIGHT * (chance - targets[at]);
  const spreadError = rating.spread - targets[at + 2];
  outputSlopes[from + POINTS] = POINTS_UNIT *
    (chanceSlope * slopeOf(inputs, row * FEATURES) + SPREAD_WEIGHT * spreadError);
  outputSlopes[from + LOGIT] = LOGIT_UNIT * chanceSlope;
  outputSlopes[from + DRAW] = (rating.draw - targets[at + 1]) *
    sigmoid(-outputs[from + DRAW] - DRAW_BIAS);
  const entropy = crossEntropy(targets[at], chance) - leastCrossEntropy(targets[at]);
  const drawLoss = rating.draw - targets[at + 1] * Math.log(rating.draw + 1e-12);
  return WIN_WEIGHT * entropy + SPREAD_WEIGHT * spreadError ** 2 / 2 + drawLoss;
}

function crossEntropy(target: number, chance: number): number {
  return -target * Math.log(chance + 1e-12) - (1 - target) * Math.log(1 - chance + 1e-12);
}

/** No model could do better. It moves no weight, but would drown the curve of the loss. */
export function leastCrossEntropy(target: number): number {
  const chance = clamp(target, 0, 1);
  return crossEntropy(chance, chance);
}
