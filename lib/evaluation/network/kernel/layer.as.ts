// A dense layer, forwards and backwards. Its weights are a row for each input, then a row of biases.
import { reserve } from "../../../movegen/kernel/scratch.as";
import { MAX_LAYER_WIDTH, MAX_ROWS, SLAB } from "../kernel_layout.ts";
import { addScaled, multiply } from "./product.as";

/** Gradients are worked out for so many outputs at a time. */
const STRIP = 4;
const STRIP_BYTES = MAX_LAYER_WIDTH * 4;
/** For each output of a strip, its slope in every row. */
const stripSlopes = reserve(STRIP * MAX_ROWS * 4);
/** For each output of a strip, the gradients of its weights. */
const stripGradients = reserve(STRIP * STRIP_BYTES);

/** Outputs after the first `usedCount` may be left as they were. */
export function forward(
  inputs: usize,
  inputCount: i32,
  weights: usize,
  outputs: usize,
  outputCount: i32,
  usedCount: i32,
  rows: i32,
  rectifies: bool,
  isInSlabs: bool,
): void {
  const floor: f32 = rectifies ? 0 : -Infinity;
  const bytes = outputCount << 2;
  const rowBytes = isInSlabs ? SLAB * 4 : bytes;
  const slabBytes = SLAB * 4 * (isInSlabs ? inputCount + 1 : 1);
  multiply(
    inputs,
    rows,
    inputCount,
    weights,
    rowBytes,
    slabBytes,
    outputs,
    bytes,
    usedCount << 2,
    true,
    floor,
  );
}

/** Adds to the weights' `gradients`. Unless `inputSlopes` is 0, the inputs were rectified. */
export function backward(
  inputs: usize,
  inputCount: i32,
  weights: usize,
  outputSlopes: usize,
  outputCount: i32,
  rows: i32,
  gradients: usize,
  inputSlopes: usize,
): void {
  const rowBytes = outputCount << 2;
  for (let at = 0; at < rowBytes; at += STRIP * 4) {
    addGradients(inputs, inputCount, outputSlopes + at, rowBytes, rows, gradients + at);
  }
  if (inputSlopes == 0) return;
  for (let row = 0; row < rows; row++, outputSlopes += rowBytes) {
    for (let index = 0; index < inputCount; index += 4, inputs += 16, inputSlopes += 16) {
      v128.store(inputSlopes, f32x4.splat(0));
      let active = i32x4.bitmask(i32x4.ne(v128.load(inputs), i32x4.splat(0)));
      for (; active != 0; active &= active - 1) {
        const slope = dot(weights + (index + ctz(active)) * rowBytes, outputSlopes, rowBytes);
        store<f32>(inputSlopes + (ctz(active) << 2), slope);
      }
    }
  }
}

/** For one strip. Most slopes are 0, so they are turned round to be the left matrix. */
function addGradients(
  inputs: usize,
  inputCount: i32,
  slopes: usize,
  rowBytes: i32,
  rows: i32,
  gradients: usize,
): void {
  const bytes = inputCount << 2;
  const biases = gradients + inputCount * rowBytes;
  let sums = v128.load(biases);
  let any = f32x4.splat(0);
  for (let at = stripSlopes; at < stripSlopes + (rows << 2); at += 4, slopes += rowBytes) {
    const four = v128.load(slopes);
    sums = f32x4.add(sums, four);
    any = v128.or(any, four);
    v128.store_lane<f32>(at, four, 0);
    v128.store_lane<f32>(at + 4 * rows, four, 1);
    v128.store_lane<f32>(at + 8 * rows, four, 2);
    v128.store_lane<f32>(at + 12 * rows, four, 3);
  }
  v128.store(biases, sums);
  if (!v128.any_true(any)) return;
  multiply(
    stripSlopes,
    STRIP,
    rows,
    inputs,
    bytes,
    SLAB * 4,
    stripGradients,
    STRIP_BYTES,
    bytes,
    false,
    -Infinity,
  );
  for (let at = stripGradients; gradients < biases; at += 4, gradients += rowBytes) {
    let four = v128.load_lane<f32>(at + STRIP_BYTES, v128.load_zero<u32>(at), 1);
    four = v128.load_lane<f32>(at + 2 * STRIP_BYTES, four, 2);
    four = v128.load_lane<f32>(at + 3 * STRIP_BYTES, four, 3);
    v128.store(gradients, f32x4.add(v128.load(gradients), four));
  }
}

function dot(left: usize, right: usize, bytes: i32): f32 {
  let sum = f32x4.splat(0);
  for (let at = 0; at < bytes; at += 16) {
    sum = addScaled(sum, v128.load(left + at), v128.load(right + at));
  }
  sum = f32x4.add(sum, v128.shuffle<f32>(sum, sum, 2, 3, 0, 1));
  return f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
}
