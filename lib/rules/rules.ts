import { type Layout, STANDARD_LAYOUT } from "./layout.ts";
import { ENGLISH } from "./tile_sets.ts";
import type { TileSet } from "./tiles.ts";

/** `tournament`: twice the leftover tiles to who went out. `split`: plus for one, minus for the other. */
export type EndScoring = "tournament" | "split";

export const VARIANTS = ["classic", "wordsmog"] as const satisfies Variant[];

/** In `wordsmog`, any anagram of a word is valid. */
export type Variant = "classic" | "wordsmog";

/** Everything that defines a game but its words. Plain data, so it can cross to a worker. */
export interface Rules {
  /** The letters, with their counts and points. */
  readonly tiles: TileSet;
  /** The board's size and premium squares. */
  readonly layout: Layout;
  /** Which words are valid. */
  readonly variant: Variant;
  /** For playing a whole rack. */
  readonly bingoBonus: number;
  /** The fewest tiles in the bag that allow an exchange. */
  readonly exchangeMinimum: number;
  /** This many scoreless turns in a row end the game. */
  readonly scorelessLimit: number;
  /** In some languages, so do this many passes in a row. */
  readonly passLimit?: number;
  /** How leftover tiles count. */
  readonly endScoring: EndScoring;
}

/** English tournament rules on the 15×15 board. */
export const STANDARD_RULES: Rules = {
  tiles: ENGLISH,
  layout: STANDARD_LAYOUT,
  variant: "classic",
  bingoBonus: 50,
  exchangeMinimum: 7,
  scorelessLimit: 6,
  endScoring: "tournament",
};
