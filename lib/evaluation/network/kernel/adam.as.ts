// Adam, on a state that is laid out as ../kernel_layout.ts says.
import { AVERAGE, FIRST_MOMENTS, GRADIENTS, SECOND_MOMENTS, WEIGHTS } from "../kernel_layout.ts";
import { addScaled } from "./product.as";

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
