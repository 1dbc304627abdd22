// How well predicted chances of winning match what happened.
import { rounded } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import type { CalibrationSchema } from "./record_schema.ts";

const BINS = 10;

export type CalibrationBin = Infer<typeof CalibrationSchema>[number];

export class Calibration {
  readonly #bins = Array.from({ length: BINS }, () => ({ predicted: 0, actual: 0, count: 0 }));

  add(predicted: number, actual: number): void {
    const bin = this.#bins[Math.min(BINS - 1, Math.floor(predicted * BINS))];
    bin.predicted += predicted;
    bin.actual += actual;
    bin.count++;
  }

  bins(): CalibrationBin[] {
    return this.#bins.filter(({ count }) => count > 0).map(({ predicted, actual, count }) => (
      { predicted: rounded(predicted / count, 4), actual: rounded(actual / count, 4), count }
    ));
  }
}
