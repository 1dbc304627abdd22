// The cheapest search that pays: with few tiles in the bag, the best-rated moves are played to the
// end on a handful of deals, and the field is cut after each heat.
import { sigmoid } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { Engine } from "../../movegen/engine.ts";
import type { RatedMove } from "../../movegen/generator.ts";
import type { Position } from "../../rules/position.ts";
import { leadOf } from "../../rules/turn.ts";
import { Rollouts } from "./rollout.ts";

const HEATS = [
  { moves: 12, deals: 4 },
  { moves: 6, deals: 6 },
  { moves: 3, deals: 14 },
  { moves: 2, deals: 16 },
];
/** A rating tells as much as so many deals. */
const DEALS_IN_A_RATING = 5;
/** A result by about so many points counts only partly, which makes few deals tell more. */
const SOFTNESS = 6;

export interface Entrant {
  readonly rated: RatedMove;
  /** Its rated chance of winning. */
  readonly chance: number;
}

export function winnerOfRace(
  engine: Engine,
  winTable: WinTable,
  position: Position,
  entrants: readonly Entrant[],
  seed: number,
): RatedMove {
  let field = entrants.map(({ rated, chance }) => ({ rated, points: DEALS_IN_A_RATING * chance }));
  const byPoints = (a: typeof field[0], b: typeof field[0]): number => b.points - a.points;
  let dealt = 0;
  for (const { moves, deals } of HEATS) {
    field = field.sort(byPoints).slice(0, moves);
    for (const entrant of field) {
      const rollouts = new Rollouts(engine, winTable, position, entrant.rated);
      for (let deal = dealt; deal < dealt + deals; deal++) {
        const { equity } = rollouts.play(Infinity, new Random(seed, deal));
        entrant.points += sigmoid((leadOf(position) + equity) / SOFTNESS);
      }
    }
    dealt += deals;
  }
  return field.sort(byPoints)[0].rated;
}
