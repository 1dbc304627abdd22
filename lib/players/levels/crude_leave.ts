import type { Rack } from "../../rules/rack.ts";
import { BLANK, type TileSet } from "../../rules/tiles.ts";

const BLANK_WORTH = 20;
const REPEAT_COST = 3;
const IMBALANCE_COST = 2;
const AWKWARD_COST = 3;
/** A tile worth this many points or more is hard to use. */
const AWKWARD_POINTS = 8;

/** The rules of thumb of any language: keep a blank, and avoid repeats, awkward tiles and too many of a kind. */
export function crudeLeaveValue({ vowels, points }: TileSet, leave: Rack): number {
  let [value, vowelLead] = [0, 0];
  for (const [index, tile] of leave.entries()) {
    if (tile === BLANK) {
      value += BLANK_WORTH;
      continue;
    }
    vowelLead += vowels[tile] ? 1 : -1;
    if (tile === leave[index - 1]) value -= REPEAT_COST;
    if (points[tile] >= AWKWARD_POINTS) value -= AWKWARD_COST;
  }
  return value - IMBALANCE_COST * Math.max(0, Math.abs(vowelLead) - 1);
}
