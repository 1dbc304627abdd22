// What inference adds to a position's record.
import { rounded } from "../../base/numbers.ts";
import type { Infer } from "../../base/schema.ts";
import { type Position, unseenTiles } from "../../rules/position.ts";
import { formatRack } from "../../rules/rack.ts";
import { holdingChance } from "./draw_chance.ts";
import type { Posterior } from "./inference.ts";
import type { InferenceSchema } from "./record_schema.ts";

export type InferenceRecord = Infer<typeof InferenceSchema>;

export function inferenceRecord(
  position: Position,
  posterior: Posterior,
  top: number,
): InferenceRecord {
  const { tiles: set } = position.rules;
  const { kept, turns, leaves } = posterior;
  const unseen = unseenTiles(position);
  const held = set.letters.map(() => 0);
  for (const { leave, chance } of leaves) for (const tile of new Set(leave)) held[tile] += chance;
  return {
    kept,
    turns,
    tiles: [...new Set(unseen)].map((tile) => ({
      tile: set.letters[tile],
      prior: rounded(holdingChance(unseen, tile, kept), 5),
      posterior: rounded(held[tile], 5),
      error: posterior.errorOf && rounded(posterior.errorOf(tile), 5),
    })),
    leaves: leaves.slice(0, top).map(({ leave, chance }) => (
      { leave: formatRack(set, leave), probability: Number(chance.toPrecision(4)) }
    )),
  };
}
