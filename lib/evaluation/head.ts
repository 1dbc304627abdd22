// From the network's three outputs to a rating. They correct the baseline, so a network of zeros
// rates a move as the win table does. The ONNX graph ends in the same sums.
import { sigmoid } from "../base/numbers.ts";
import { AT, LEAD_SCALE, LOGIT_SCALE, SLOPE_SCALE } from "./columns.ts";

/** Outputs: points of spread, a further logit of winning, and the logit of a draw in a close game. */
export const [POINTS, LOGIT, DRAW] = [0, 1, 2];
export const HEAD_OUTPUTS = DRAW + 1;
export const POINTS_UNIT = 10;
export const LOGIT_UNIT = 0.25;
export const DRAW_BIAS = -4;

export interface Rating {
  readonly win: number;
  readonly draw: number;
  readonly loss: number;
  /** At the end of the game. */
  readonly spread: number;
}

/** With a draw as half. */
export function chanceOf({ win, draw }: Rating): number {
  return win + draw / 2;
}

/** Of the row that starts at `at`: what one point adds to the logit of winning. */
export function slopeOf(features: Float32Array, at: number): number {
  return features[at + AT.slope] / SLOPE_SCALE;
}

export function ratingOf(
  features: Float32Array,
  at: number,
  outputs: Float32Array,
  from: number,
): Rating {
  const points = POINTS_UNIT * outputs[from + POINTS];
  const chance = sigmoid(
    features[at + AT.logit] / LOGIT_SCALE + slopeOf(features, at) * points +
      LOGIT_UNIT * outputs[from + LOGIT],
  );
  const halfDraw = sigmoid(outputs[from + DRAW] + DRAW_BIAS) * chance * (1 - chance);
  const spread = features[at + AT.lead] / LEAD_SCALE + points;
  return { win: chance - halfDraw, draw: 2 * halfDraw, loss: 1 - chance - halfDraw, spread };
}

export function finalRating(spread: number): Rating {
  return { win: Number(spread > 0), draw: Number(spread === 0), loss: Number(spread < 0), spread };
}
