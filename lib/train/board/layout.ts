// The board network's weights. A tower of residual blocks reads the planes, and what it finds goes
// into the first layer of a perceptron over the features. So a trained perceptron is a place to start.
import type { Random } from "../../base/random.ts";
import type { Shape } from "../../evaluation/network/network.ts";
import type { PlaneShape } from "../../evaluation/planes.ts";

export interface BoardShape {
  readonly planes: PlaneShape;
  readonly channels: number;
  readonly blocks: number;
  readonly perceptron: Shape;
}

export const USUAL_TOWER = { channels: 64, blocks: 6 };

/** The perceptron's outputs after those of head.ts: the opponent's next score, then the mover's. */
export const NEXT_SCORES = 3;
export const [USUAL_SCORE, SCORE_UNIT] = [35, 25];

/** A play covers about one square in 55. */
export const SQUARE_BIAS = -4;

export interface Part {
  readonly name: string;
  readonly dims: readonly number[];
  readonly start: number;
  readonly end: number;
  /** A new network's weights are even between this and its negative. */
  readonly reach: number;
}

/** The perceptron's come first, as `Network` has them. */
export function partsOf({ planes, channels, blocks, perceptron }: BoardShape): Part[] {
  const parts: Part[] = [];
  const add = (name: string, dims: number[], reach: number): void => {
    const start = parts.at(-1)?.end ?? 0;
    parts.push({ name, dims, start, end: start + dims.reduce((a, b) => a * b), reach });
  };
  const convolution = (
    name: string,
    outputs: number,
    inputs: number,
    side: number,
    gain: number,
  ): void => {
    add(name, [outputs, inputs, side, side], Math.sqrt(gain / (inputs * side ** 2)));
    add(`${name}.bias`, [outputs], 0);
  };
  for (let layer = 0; layer < perceptron.length - 1; layer++) {
    const [inputs, outputs] = perceptron.slice(layer);
    add(
      `dense${layer}`,
      [inputs, outputs],
      layer < perceptron.length - 2 ? Math.sqrt(3 / inputs) : 0,
    );
    add(`dense${layer}.bias`, [outputs], 0);
  }
  convolution("stem", channels, planes[0], 3, 3);
  add("context", [perceptron[0], channels], Math.sqrt(0.3 / perceptron[0]));
  // Each block starts as the identity, which lets a deep tower learn with no batch normalisation.
  for (let block = 0; block < blocks; block++) {
    convolution(`block${block}.first`, channels, channels, 3, 6 / blocks);
    convolution(`block${block}.second`, channels, channels, 3, 0);
  }
  add("means", [channels, perceptron[1]], 0);
  add("peaks", [channels, perceptron[1]], 0);
  convolution("squares", 2, channels, 1, 3);
  return parts;
}

export function weightCount(shape: BoardShape): number {
  return partsOf(shape).at(-1)!.end;
}

/** `known` are the first weights: a perceptron's, or all. Such a network rates moves as they do. */
export function startingWeights(
  shape: BoardShape,
  random: Random,
  known: Float32Array = new Float32Array(),
): Float32Array {
  const weights = new Float32Array(weightCount(shape));
  for (const { start, end, reach } of partsOf(shape).filter(({ reach }) => reach > 0)) {
    for (let at = start; at < end; at++) weights[at] = reach * (2 * random.float() - 1);
  }
  weights.set(known);
  return weights;
}
