import type { StartWorker } from "../host/worker_messages.ts";
import type { Source } from "./course.ts";
import { RowMaker, type RowPlan } from "./row_maker.ts";
import type { Rows } from "./tensors.ts";

export interface MadeRows {
  readonly rows: Rows;
  /** A message for each source that was unsound, and gave no rows. */
  readonly faults: readonly string[];
  /** Turns that gave no row because the record does not show them in full. */
  readonly unknownTurns: number;
}

export const startWorker: StartWorker<RowPlan, readonly Source[], MadeRows> = async (plan) => {
  const maker = await RowMaker.open(plan);
  const make = async (sources: readonly Source[]): Promise<MadeRows> => {
    const faults: string[] = [];
    maker.unknownTurns = 0;
    const rows = await maker.rowsOf(
      sources,
      ({ message }, { number, place = `Game ${number}` }) => faults.push(`${place}: ${message}`),
    );
    return { rows, faults, unknownTurns: maker.unknownTurns };
  };
  const buffersOf = ({ rows }: MadeRows): ArrayBuffer[] =>
    maker.layout.map(({ name }) => rows[name]!.buffer as ArrayBuffer);
  return Object.assign(make, { buffersOf });
};
