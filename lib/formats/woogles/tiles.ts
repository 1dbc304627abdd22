// A history writes tiles as text. A document writes a byte for each, in base 64: its place in the
// tile set, or 0 for a blank on a rack and for a tile that is played through.
import { InputError, quote } from "../../base/errors.ts";
import { BLANKED, formatTiles, type Tile, type TileSet } from "../../rules/tiles.ts";
import type { WooglesGame } from "./schema.ts";

/** The order of Norwegian tiles in documents of version 1. */
const OLD_NORWEGIAN = "?AÄBCDEFGHIJKLMNOÖPQRSTUÜVWXYZÆØÅ";

/** Gives a field's tiles as GCG writes them, with `zero` for tile 0. */
export type Speller = (field: string, zero: "?" | ".") => string;

export function isDocument({ racks, currentScores, board, bag, events }: WooglesGame): boolean {
  // Seven bytes end in padding, and no rack of letters does.
  return Boolean(racks ?? currentScores ?? board ?? bag) ||
    events.some(({ rack, playedTiles }) => rack.endsWith("=") || playedTiles.endsWith("="));
}

export function spellerOf(game: WooglesGame, set: TileSet): Speller {
  if (!isDocument(game)) return (field) => field.trim();
  const tileOf = (byte: number): Tile => {
    // Version 1 wrote a blank as the negative of its letter.
    const place = byte < BLANKED ? byte : game.version === 1 ? 256 - byte : byte - BLANKED;
    const letter = game.version === 1 && set.name === "norwegian"
      ? set.letters.indexOf(OLD_NORWEGIAN[place])
      : place;
    if (letter in set.letters && byte !== BLANKED) return letter | (byte & BLANKED);
    throw new InputError(`No tile number ${byte} in the ${set.name} tile set`);
  };
  return (field, zero) => formatTiles(set, bytesOf(field).map(tileOf), zero);
}

function bytesOf(base64: string): number[] {
  try {
    const bytes = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
    return Array.from(bytes, (byte) => byte.charCodeAt(0));
  } catch {
    throw new InputError(`A GameDocument's tiles are in base 64, not ${quote(base64)}`);
  }
}
