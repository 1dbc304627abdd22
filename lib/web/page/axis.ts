const MOST_STEPS = 6;

export interface Axis {
  /** Round numbers, in order. */
  readonly ticks: readonly number[];
  /** From 0 at the axis's start to 1 at its end. */
  shareOf(value: number): number;
}

/** An axis that holds all the values. With `whole` it ends at them, and has only whole ticks. */
export function axisOf(values: readonly number[], whole: boolean = false): Axis {
  let [low, high] = [Math.min(...values), Math.max(...values)];
  if (low === high) {
    const margin = whole ? 0.5 : Math.abs(low) / 10 || 1;
    [low, high] = [low - margin, high + margin];
  }
  const least = Math.max((high - low) / MOST_STEPS, whole ? 1 : 0);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * [1, 2, 5, 10].find((times) => times * unit >= least)!;
  const [first, last] = whole
    ? [Math.ceil(low / step), Math.floor(high / step)]
    : [Math.floor(low / step), Math.ceil(high / step)];
  if (!whole) [low, high] = [first * step, last * step];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    shareOf: (value) => (value - low) / (high - low),
  };
}
