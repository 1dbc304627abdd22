// Up to seven 16-bit numbers in one vector, largest first, then zeros. The product of two such
// vectors is the most that those tiles can score on those squares, however they are arranged.

export function insertSorted(sorted: v128, value: i32): v128 {
  const values = i16x8.splat(<i16> value);
  // Consecutive lanes make this one instruction.
  const shifted = v128.shuffle<u16>(values, sorted, 7, 8, 9, 10, 11, 12, 13, 14);
  return i16x8.max_s(sorted, i16x8.min_s(shifted, values));
}

export function product(a: v128, b: v128): i32 {
  const four = i32x4.dot_i16x8_s(a, b);
  const two = i32x4.add(four, v128.shuffle<u32>(four, four, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.add(two, v128.shuffle<u32>(two, two, 1, 0, 3, 2)), 0);
}
