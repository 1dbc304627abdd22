// XXH32's inner loop (see base/checksum.ts). The memory starts with the four lanes; stripes follow.
import { PRIME_1, PRIME_2, STRIPE_BYTES } from "../../base/checksum.ts";

export function addStripes(end: usize): void {
  const first = i32x4.splat(PRIME_1);
  const second = i32x4.splat(PRIME_2);
  let lanes = v128.load(0);
  for (let at: usize = STRIPE_BYTES; at < end; at += STRIPE_BYTES) {
    lanes = i32x4.add(lanes, i32x4.mul(v128.load(at), second));
    lanes = i32x4.mul(v128.or(i32x4.shl(lanes, 13), i32x4.shr_u(lanes, 19)), first);
  }
  v128.store(0, lanes);
}
