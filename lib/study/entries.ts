// From events to the entries that a study keeps.
import { formatAction } from "../formats/action.ts";
import type { WrittenEvent } from "../game/scorekeeper.ts";
import { formatRack, type Rack } from "../rules/rack.ts";
import type { TileSet } from "../rules/tiles.ts";
import type { Entry, Line } from "./study.ts";

export function entryOf(set: TileSet, event: WrittenEvent & { note?: string }): Entry {
  const { player, rack, action, score, total, note } = event;
  const move = formatAction(set, action);
  return { player, rack: formatRack(set, rack), move, kind: action.kind, score, total, note };
}

export function rackTexts(set: TileSet, racks: readonly Rack[]): Line["racks"] {
  return [formatRack(set, racks[0]), formatRack(set, racks[1])];
}

export function isCount({ kind }: Entry): boolean {
  return kind === "end-bonus" || kind === "end-penalty";
}
