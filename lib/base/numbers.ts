/** To so many decimal places, as records print their estimates. */
export function rounded(value: number, places: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(value * 10 ** places) / 10 ** places + 0;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function mean(values: readonly number[]): number {
  return values.length === 0 ? 0 : sum(values) / values.length;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

export function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}

/** `from`, `from + 1`, … up to but not including `to`, in pieces of at most `size`. */
export function* batches(from: number, to: number, size: number): Generator<Batch> {
  for (let start = from; start < to; start += size) {
    yield { start, end: Math.min(to, start + size) };
  }
}

export interface Batch {
  readonly start: number;
  readonly end: number;
}
