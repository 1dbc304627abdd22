// What a simulation adds to a move's record.
import { rounded } from "../../base/numbers.ts";
import type { Infer } from "../../base/schema.ts";
import type { SimSchema } from "./record_schema.ts";
import type { SimTally } from "./tally.ts";

export type SimRecord = Infer<typeof SimSchema>;

export function simRecord({ win, equity, plies, ended, draws, isPruned }: SimTally): SimRecord {
  const record: SimRecord = {
    win: rounded(win.value, 5),
    winError: rounded(win.error, 5),
    equity: rounded(equity.value, 3),
    equityError: rounded(equity.error, 3),
    iterations: win.count,
    plyScores: plies.map(({ moves, score }) => rounded(score / moves, 2)),
    plyBingos: plies.map(({ moves, bingos }) => rounded(bingos / moves, 4)),
  };
  if (isPruned) record.pruned = true;
  if (ended === win.count) {
    const draw = draws / ended;
    const [won, lost] = [win.value, 1 - win.value].map((share) => rounded(share - draw / 2, 5));
    record.outcomes = { win: won, draw: rounded(draw, 5), loss: lost };
  }
  return record;
}
