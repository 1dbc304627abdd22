// Dense layers, forwards and backwards, and Adam. A layer's weights are a row for each input, then a
// row of biases. Inputs that are 0 cost nothing.
import { reserve } from "../../../movegen/kernel/scratch.as";
import {
  AVERAGE,
  FIRST_MOMENTS,
  GRADIENTS,
  MAX_LAYER_WIDTH,
  OUTPUT_BLOCK,
  SECOND_MOMENTS,
  WEIGHTS,
} from "../kernel_layout.ts";

export { scratchUsed } from "../../../movegen/kernel/scratch.as";

const BLOCK_BYTES = OUTPUT_BLOCK * 4;

/** For each input that is not 0, the offset of its weights and its value. The bias comes last. */
const active = reserve((MAX_LAYER_WIDTH + 1) * 8);

function listActive(inputs: usize, count: i32, rowBytes: i32): usize {
  let end = active;
  for (let index = 0; index < count; index++) {
    const bits = load<u32>(inputs + (index << 2));
    store<u32>(end, index * rowBytes);
    store<u32>(end, bits, 4);
    end += <usize> (bits != 0) << 3;
  }
  store<u32>(end, count * rowBytes);
  store<f32>(end, 1, 4);
  return end + 8;
}

function addScaled(sum: v128, scale: v128, values: v128): v128 {
  return f32x4.add(sum, f32x4.mul(scale, values));
}

export function forward(
  inputs: usize,
  inputCount: i32,
  weights: usize,
  outputs: usize,
  outputCount: i32,
  rows: i32,
  rectifies: bool,
): void {
  const rowBytes = outputCount << 2;
  const floor = f32x4.splat(rectifies ? 0 : -Infinity);
  for (let row = 0; row < rows; row++, inputs += inputCount << 2, outputs += rowBytes) {
    const end = listActive(inputs, inputCount, rowBytes);
    for (let block = 0; block < rowBytes; block += BLOCK_BYTES) {
      // Eight sums, so that all stay in registers.
      let a = f32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
      for (let entry = active; entry < end; entry += 8) {
        const from = weights + block + load<u32>(entry);
        const value = v128.load_splat<f32>(entry, 4);
        a = addScaled(a, value, v128.load(from));
        b = addScaled(b, value, v128.load(from, 16));
        c = addScaled(c, value, v128.load(from, 32));
        d = addScaled(d, value, v128.load(from, 48));
        e = addScaled(e, value, v128.load(from, 64));
        f = addScaled(f, value, v128.load(from, 80));
        g = addScaled(g, value, v128.load(from, 96));
        h = addScaled(h, value, v128.load(from, 112));
      }
      const to = outputs + block;
      v128.store(to, f32x4.pmax(floor, a));
      v128.store(to, f32x4.pmax(floor, b), 16);
      v128.store(to, f32x4.pmax(floor, c), 32);
      v128.store(to, f32x4.pmax(floor, d), 48);
      v128.store(to, f32x4.pmax(floor, e), 64);
      v128.store(to, f32x4.pmax(floor, f), 80);
      v128.store(to, f32x4.pmax(floor, g), 96);
      v128.store(to, f32x4.pmax(floor, h), 112);
    }
  }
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
  for (let row = 0; row < rows; row++, inputs += inputCount << 2, outputSlopes += rowBytes) {
    const end = listActive(inputs, inputCount, rowBytes);
    for (let block = 0; block < rowBytes; block += BLOCK_BYTES / 2) {
      const from = outputSlopes + block;
      const a = v128.load(from),
        b = v128.load(from, 16),
        c = v128.load(from, 32),
        d = v128.load(from, 48);
      for (let entry = active; entry < end; entry += 8) {
        const to = gradients + block + load<u32>(entry);
        const value = v128.load_splat<f32>(entry, 4);
        v128.store(to, addScaled(v128.load(to), value, a));
        v128.store(to, addScaled(v128.load(to, 16), value, b), 16);
        v128.store(to, addScaled(v128.load(to, 32), value, c), 32);
        v128.store(to, addScaled(v128.load(to, 48), value, d), 48);
      }
    }
    for (let index = 0; index < inputCount && inputSlopes != 0; index++, inputSlopes += 4) {
      const isActive = load<u32>(inputs + (index << 2)) != 0;
      store<f32>(
        inputSlopes,
        isActive ? dot(weights + index * rowBytes, outputSlopes, rowBytes) : 0,
      );
    }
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

/** Keeps moments that only decay out of the slow range of subnormal numbers. */
const TINY: f32 = 1e-15;

/** One step of Adam with weight decay, on a state of `count` weights. It clears the gradients. */
export function adam(
  state: usize,
  count: i32,
  rate: f32,
  decay: f32,
  firstShare: f32,
  secondShare: f32,
  averageShare: f32,
): void {
  const bytes = <usize> count << 2;
  for (let at = state; at < state + bytes; at += 16) {
    const gradient = f32x4.add(v128.load(at + GRADIENTS * bytes), f32x4.splat(TINY));
    const first = blend(at + FIRST_MOMENTS * bytes, gradient, firstShare);
    const second = blend(at + SECOND_MOMENTS * bytes, f32x4.mul(gradient, gradient), secondShare);
    const step = f32x4.div(first, f32x4.add(f32x4.sqrt(second), f32x4.splat(1e-6)));
    const pull = addScaled(step, f32x4.splat(decay), v128.load(at + WEIGHTS * bytes));
    const weight = addScaled(v128.load(at + WEIGHTS * bytes), f32x4.splat(-rate), pull);
    v128.store(at + WEIGHTS * bytes, weight);
    v128.store(at + GRADIENTS * bytes, f32x4.splat(0));
    blend(at + AVERAGE * bytes, weight, averageShare);
  }
}

function blend(address: usize, value: v128, share: f32): v128 {
  const old = v128.load(address);
  const blended = addScaled(old, f32x4.splat(share), f32x4.sub(value, old));
  v128.store(address, blended);
  return blended;
}
