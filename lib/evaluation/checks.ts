// What a model must pass before its answers are believed, whoever wrote it and whatever runs it.
import { InputError, ModelError, quote } from "../base/errors.ts";
import type { Rating } from "./head.ts";

/** An ONNX tensor. Its values are in `rawData` or in the list for their type. */
export interface Tensor {
  name: string;
  dims: unknown[];
  dataType: number;
  rawData: Uint8Array;
  floatData: number[];
  doubleData: number[];
}

/** By ONNX's number for the type. */
const FLOAT_ARRAYS = { 1: Float32Array, 10: Float16Array, 11: Float64Array };

/** Room for the rounding of a model that works in half precision. */
const TOLERANCE = 0.01;

export function checkWeights({ name, dataType, rawData, floatData, doubleData }: Tensor): void {
  const Floats = FLOAT_ARRAYS[dataType as keyof typeof FLOAT_ARRAYS];
  if (!Floats) return;
  const count = Math.floor(rawData.length / Floats.BYTES_PER_ELEMENT);
  const raw = new Floats(new Uint8Array(rawData).buffer, 0, count);
  for (const values of [raw, floatData, doubleData]) {
    const bad = values.find((value) => !Number.isFinite(value));
    if (bad === undefined) continue;
    throw new InputError(`A weight of ${quote(name)} is ${bad}; its training may have diverged`);
  }
}

/** Returns the ratings, if all are sound. */
export function checkRatings(ratings: Rating[], modelName: string): Rating[] {
  for (const rating of ratings) {
    const fault = faultOf(rating);
    if (fault === undefined) continue;
    const values = Object.entries(rating).map(([name, value]) =>
      `${name} ${+value.toPrecision(3)}`
    );
    throw new ModelError(`${modelName} gave ${values.join(", ")}: ${fault}`);
  }
  return ratings;
}

function faultOf({ win, draw, loss, spread }: Rating): string | undefined {
  if (!Number.isFinite(win + draw + loss + spread)) return "each must be a finite number";
  if (Math.min(win, draw, loss) < -TOLERANCE || Math.max(win, draw, loss) > 1 + TOLERANCE) {
    return "win, draw and loss must be chances from 0 to 1; if these are logits, add a softmax";
  }
  if (Math.abs(win + draw + loss - 1) > TOLERANCE) {
    return "win, draw and loss must be chances that add up to 1";
  }
}
