// Bounds on equity are bytes, so that a vector holds sixteen. A level is an equity in whole points,
// rounded up, from a zero far down. Level 0 is for what cannot be played, and the top level has no
// limit, so a bound that overflows is still a bound.
import { POINT } from "./rules.as";

export const TOP_LEVEL = 255;

const ZERO_LEVEL = 64;

export function levelOf(equity: i32): i32 {
  return min<u32>(TOP_LEVEL, <u32> max(POINT, equity + (ZERO_LEVEL + 1) * POINT - 1) / POINT);
}

/** Of the sixteen equities at `address`. */
export function levelsAt(address: usize): v128 {
  const low = i16x8.narrow_i32x4_s(pointsAt(address), pointsAt(address + 16));
  const high = i16x8.narrow_i32x4_s(pointsAt(address + 32), pointsAt(address + 48));
  return i8x16.max_u(i8x16.narrow_i16x8_u(low, high), i8x16.splat(1));
}

/** The float's last bits are a whole number, once it is as large as this. */
const WHOLE: f32 = <f32> (3 << 22);

function pointsAt(address: usize): v128 {
  const points = f32x4.div(f32x4.convert_i32x4_s(v128.load(address)), f32x4.splat(<f32> POINT));
  const whole = f32x4.add(f32x4.ceil(points), f32x4.splat(WHOLE + <f32> ZERO_LEVEL));
  return i32x4.sub(whole, f32x4.splat(WHOLE));
}
