// Gives a trained perceptron more units without changing what it computes.
import type { Random } from "../../base/random.ts";
import { layerStarts, type Shape } from "./network.ts";

export function canWiden(from: Shape, to: Shape): boolean {
  return from.length === to.length && from.every((width, layer) => width <= to[layer]);
}

/** A new unit listens at random to the layer before, and no old unit listens to it yet. */
export function widened(
  weights: Float32Array,
  from: Shape,
  to: Shape,
  random: Random,
): Float32Array {
  const [oldStarts, starts] = [layerStarts(from), layerStarts(to)];
  const wide = new Float32Array(starts.at(-1)!);
  for (let layer = 0; layer < to.length - 1; layer++) {
    const [oldWidth, width] = [from[layer + 1], to[layer + 1]];
    const copyRow = (oldRow: number, row: number): void => {
      const start = oldStarts[layer] + oldRow * oldWidth;
      wide.set(weights.subarray(start, start + oldWidth), starts[layer] + row * width);
    };
    const reach = Math.sqrt(3 / to[layer]);
    for (let input = 0; input < to[layer]; input++) {
      if (input < from[layer]) copyRow(input, input);
      for (let unit = oldWidth; unit < width; unit++) {
        wide[starts[layer] + input * width + unit] = reach * (2 * random.float() - 1);
      }
    }
    // The biases come after the inputs' rows.
    copyRow(from[layer], to[layer]);
  }
  return wide;
}
