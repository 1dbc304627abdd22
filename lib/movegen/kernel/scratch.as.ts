// Each instance of a kernel keeps its own state in a scratch area, which its modules divide among
// themselves as they start. Nothing is allocated after that.

declare const scratchStart: usize;

let scratchEnd: usize = scratchStart;

/** Zeroed bytes that start on a cache line. */
export function reserve(bytes: usize): usize {
  const start = scratchEnd;
  scratchEnd += (bytes + 63) & ~63;
  return start;
}

export function scratchUsed(): usize {
  return scratchEnd - scratchStart;
}
