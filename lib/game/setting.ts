// Which lexicon and rules a record is played under: the user's choice, else its own, else the default.
import { at, InputError, quote } from "../base/errors.ts";
import { wholeNumber } from "../base/options.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import { type Layout, layoutNamed, STANDARD_LAYOUT } from "../rules/layout.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import {
  type EndScoring,
  type Rules,
  STANDARD_RULES,
  type Variant,
  VARIANTS,
} from "../rules/rules.ts";
import { ENGLISH, tileSetNamed, tileSetOfLexicon } from "../rules/tile_sets.ts";
import type { TileSet } from "../rules/tiles.ts";

/** What a record says of its own lexicon and rules. Game records use the same field names. */
export interface Setting {
  lexicon?: string;
  tiles?: string;
  board?: string;
  variant?: string;
  bingoBonus?: number;
  exchangeMinimum?: number;
  scorelessLimit?: number;
}

/** What the user chose, which beats what a record says. */
export interface Overrides {
  /** A name or a path. */
  lexicon?: string;
  tiles?: TileSet;
  layout?: Layout;
  variant?: Variant;
  endScoring?: EndScoring;
}

/** The rules that are numbers, each with what reads it. */
export const NUMBER_SETTINGS = {
  bingoBonus: wholeNumber(0, 1000),
  exchangeMinimum: wholeNumber(1, RACK_SIZE),
  scorelessLimit: wholeNumber(1, 100),
};
const NUMBER_FIELDS = Object.keys(NUMBER_SETTINGS) as (keyof typeof NUMBER_SETTINGS)[];

/** The lexicon to open. Only the user may give a path: a record's own is cut down to a name. */
export function lexiconOf(setting: Setting, overrides: Overrides): string | undefined {
  if (overrides.lexicon !== undefined || !setting.lexicon) return overrides.lexicon;
  return lexiconNameOf(setting.lexicon);
}

function variantNamed(name: string): Variant {
  const variant = VARIANTS.find((known) => known === name.toLowerCase());
  if (variant) return variant;
  throw new InputError(`Unknown variant ${quote(name)}; choose from ${VARIANTS.join(", ")}`);
}

export function rulesOf(setting: Setting, overrides: Overrides = {}): Rules {
  const lexicon = lexiconNameOf(overrides.lexicon ?? setting.lexicon ?? "");
  const named = overrides.tiles ?? (setting.tiles ? tileSetNamed(setting.tiles) : undefined);
  for (const field of NUMBER_FIELDS) {
    const value = setting[field];
    if (value !== undefined) at(`"${field}"`, () => NUMBER_SETTINGS[field](JSON.stringify(value)));
  }
  return {
    tiles: named ?? tileSetOfLexicon(lexicon) ?? ENGLISH,
    layout: overrides.layout ?? (setting.board ? layoutNamed(setting.board) : STANDARD_LAYOUT),
    variant: overrides.variant ?? variantNamed(setting.variant ?? STANDARD_RULES.variant),
    bingoBonus: setting.bingoBonus ?? STANDARD_RULES.bingoBonus,
    exchangeMinimum: setting.exchangeMinimum ?? STANDARD_RULES.exchangeMinimum,
    scorelessLimit: setting.scorelessLimit ?? STANDARD_RULES.scorelessLimit,
    endScoring: overrides.endScoring ?? STANDARD_RULES.endScoring,
  };
}

/** The least that a record must say for `rulesOf` to give these rules back. */
export function settingOf(rules: Rules, lexicon: string | undefined): Setting {
  const implied = rulesOf({ lexicon });
  const setting: Setting = lexicon === undefined ? {} : { lexicon: lexiconNameOf(lexicon) };
  if (rules.tiles.name !== implied.tiles.name) setting.tiles = rules.tiles.name;
  if (rules.layout.name !== implied.layout.name) setting.board = rules.layout.name;
  if (rules.variant !== implied.variant) setting.variant = rules.variant;
  for (const field of NUMBER_FIELDS) {
    if (rules[field] !== implied[field]) setting[field] = rules[field];
  }
  return setting;
}
