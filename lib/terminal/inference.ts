import type { InferenceRecord } from "../search/infer/record.ts";
import { percent, plusOrMinus } from "./style.ts";
import { drawTable } from "./table.ts";

export function drawInference({ kept, turns, tiles, leaves }: InferenceRecord): string[] {
  if (kept === 0) return ["The opponent kept no tiles, so their rack is a fresh draw."];
  const odds = ({ prior, posterior }: InferenceRecord["tiles"][0]): number => posterior / prior;
  return [
    `The opponent kept ${kept} tiles. Turns weighed: ${turns}.`,
    "",
    ...drawTable(
      ["Tile", "Kept", "By chance", "Ratio"],
      tiles.toSorted((a, b) => odds(b) - odds(a)).map((
        entry,
      ) => [
        entry.tile,
        percent(entry.posterior) + plusOrMinus(100 * (entry.error ?? 0)),
        percent(entry.prior),
        `${odds(entry).toFixed(2)}×`,
      ]),
    ),
    "",
    ...drawTable(
      ["Leave", "Chance"],
      leaves.map(({ leave, probability }) => [leave, percent(probability, 2)]),
    ),
  ];
}
