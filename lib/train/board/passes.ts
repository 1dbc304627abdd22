// The board network's sums, for jax-js to differentiate and compile. board/file.ts writes the same
// forward pass as a graph. Each use of an array gives up one reference to it, and `.ref` adds one.
import { AT, LEAD_SCALE, LOGIT_SCALE, SLOPE_SCALE } from "../../evaluation/columns.ts";
import { DRAW, DRAW_BIAS, LOGIT, LOGIT_UNIT, POINTS, POINTS_UNIT } from "../../evaluation/head.ts";
import { FULL } from "../../evaluation/planes.ts";
import { type Gpu, unpackBytes, type Untyped } from "../../host/gpu.ts";
import { SPREAD_WEIGHT, WIN_WEIGHT } from "../position/targets.ts";
import { type BoardShape, NEXT_SCORES, SCORE_UNIT, SQUARE_BIAS, USUAL_SCORE } from "./layout.ts";

// The next plays are there to teach the tower what a board offers; no player reads them. With
// much less weight on the squares, the value's noise can drive the whole tower to zero.
export const [SCORES_WEIGHT, SQUARES_WEIGHT] = [0.02, 0.02];

/** By the name of their part. */
export type Arrays = Record<string, Untyped>;

/** Flat, as `upload` gives them. */
export interface Inputs {
  readonly features: Untyped;
  readonly planes: Untyped;
}

export interface Targets {
  readonly td: Untyped;
  readonly nextScores: Untyped;
  readonly nextSquares: Untyped;
  /** 1 for a row, and 0 for the padding that fills a batch. */
  readonly counts: Untyped;
}

/** Gives the perceptron's outputs, and the logit of each square for each side's next play. */
export function forward(
  gpu: Gpu,
  shape: BoardShape,
  weights: Arrays,
  inputs: Inputs,
): [outputs: Untyped, squares: Untyped] {
  const { lax, nn, numpy: np } = gpu.jax;
  const convolve = (name: string, values: Untyped): Untyped =>
    lax.conv(values, weights[name], [1, 1], "SAME").add(
      weights[`${name}.bias`].reshape([-1, 1, 1]),
    );
  const dense = (layer: number, values: Untyped): Untyped =>
    np.matmul(values, weights[`dense${layer}`]).add(weights[`dense${layer}.bias`]);

  const features = inputs.features.reshape([-1, shape.perceptron[0]]);
  const planes = unpackBytes(gpu, inputs.planes).astype(np.float32).mul(1 / FULL);
  const context = np.matmul(features.ref, weights.context).reshape([-1, shape.channels, 1, 1]);
  let tower = nn.relu(convolve("stem", planes.reshape([-1, ...shape.planes])).add(context));
  for (let block = 0; block < shape.blocks; block++) {
    const inner = nn.relu(convolve(`block${block}.first`, tower.ref));
    tower = nn.relu(tower.add(convolve(`block${block}.second`, inner)));
  }
  let values = dense(0, features)
    .add(np.matmul(tower.ref.mean([2, 3]), weights.means))
    .add(np.matmul(np.max(tower.ref, [2, 3]), weights.peaks));
  for (let layer = 1; layer < shape.perceptron.length - 1; layer++) {
    values = dense(layer, nn.relu(values));
  }
  return [values, convolve("squares", tower).add(SQUARE_BIAS)];
}

/** Summed over the rows: the perceptron's loss (see `positionLoss`), and that of the next plays. */
export function loss(
  gpu: Gpu,
  shape: BoardShape,
  weights: Arrays,
  inputs: Inputs,
  { td, nextScores, nextSquares, counts }: Targets,
): Untyped {
  const { lax, nn, numpy: np } = gpu.jax;
  const features = inputs.features.ref.reshape([-1, shape.perceptron[0]]);
  const [outputs, squares] = forward(gpu, shape, weights, inputs);
  const [rows] = outputs.shape;
  const column = (matrix: Untyped, at: number): Untyped =>
    matrix.ref.reshape([rows, -1]).slice([], at);
  // In a form that cannot overflow.
  const crossEntropy = (logit: Untyped, target: Untyped): Untyped =>
    nn.relu(logit.ref).sub(logit.ref.mul(target)).add(np.log1p(np.exp(np.abs(logit).neg())));

  const points = column(outputs, POINTS).mul(POINTS_UNIT);
  const logit = column(features, AT.logit).div(LOGIT_SCALE)
    .add(column(features, AT.slope).div(SLOPE_SCALE).mul(points.ref))
    .add(column(outputs, LOGIT).mul(LOGIT_UNIT));
  const fixed = lax.stopGradient(logit.ref);
  const closeness = nn.sigmoid(fixed.ref).mul(nn.sigmoid(fixed.neg())).mul(2);
  const draw = nn.sigmoid(column(outputs, DRAW).add(DRAW_BIAS)).mul(closeness);
  const drawLoss = draw.ref.sub(column(td, 1).mul(np.log(draw.add(1e-12))));
  const spreadError = column(features, AT.lead).div(LEAD_SCALE).add(points).sub(column(td, 2));
  const scoreErrors = outputs.ref.slice([], [NEXT_SCORES, NEXT_SCORES + 2])
    .sub(nextScores.reshape([rows, 2]).sub(USUAL_SCORE).div(SCORE_UNIT));
  const covered = unpackBytes(gpu, nextSquares).astype(np.float32).reshape([rows, -1]);
  const total = crossEntropy(logit, column(td, 0)).mul(WIN_WEIGHT)
    .add(np.square(spreadError).mul(SPREAD_WEIGHT / 2))
    .add(drawLoss)
    .add(np.square(scoreErrors).sum(1).mul(SCORES_WEIGHT / 2))
    .add(crossEntropy(squares.reshape([rows, -1]), covered).sum(1).mul(SQUARES_WEIGHT));
  for (const used of [features, outputs, td]) used.dispose();
  return total.mul(counts).sum();
}
