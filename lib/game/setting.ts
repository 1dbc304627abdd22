// Which lexicon and rules a record is played under: the user's choice, else its own, else the default.
import { at, InputError, quote } from "../base/errors.ts";
import { wholeNumber } from "../base/options.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import {
  type Layout,
  layoutNamed,
  STANDARD_LAYOUT,
  SUPER_LAYOUT,
  SUPER_LAYOUT_ALIAS,
} from "../rules/layout.ts";
import {
  type EndScoring,
  type Rules,
  STANDARD_RULES,
  type Variant,
  VARIANTS,
} from "../rules/rules.ts";
import {
  ENGLISH,
  ENGLISH_SUPER,
  languageRulesOf,
  tileSetNamed,
  tileSetOfLexicon,
} from "../rules/tile_sets.ts";
import type { TileSet } from "../rules/tiles.ts";

/** What a record says of its own lexicon and rules. Game records use the same field names. */
export interface Setting {
  /** Its name, which implies the language's tiles and rules. */
  lexicon?: string;
  /** A built-in set, such as "french". */
  tiles?: string;
  /** A built-in board, such as "standard21". */
  board?: string;
  /** "classic" or "wordsmog". */
  variant?: string;
  /** For playing a whole rack. */
  bingoBonus?: number;
  /** The fewest tiles in the bag that allow an exchange. */
  exchangeMinimum?: number;
  /** This many scoreless turns in a row end the game. */
  scorelessLimit?: number;
  /** 0 for none. */
  passLimit?: number;
}

/** What the user chose, which beats what a record says. */
export interface Overrides {
  /** A name or a path. */
  lexicon?: string;
  /** The same, for a record that names none. */
  defaultLexicon?: string;
  /** In place of those that the lexicon implies. */
  tiles?: TileSet;
  /** The board. */
  layout?: Layout;
  /** Which words are valid. */
  variant?: Variant;
  /** How leftover tiles count. */
  endScoring?: EndScoring;
}

/** The rules that are numbers, each with what reads it. */
export const NUMBER_SETTINGS = {
  bingoBonus: wholeNumber(0, 1000),
  exchangeMinimum: wholeNumber(1),
  scorelessLimit: wholeNumber(1, 100),
  passLimit: wholeNumber(0, 100),
};
const NUMBER_FIELDS = Object.keys(NUMBER_SETTINGS) as (keyof typeof NUMBER_SETTINGS)[];

/** The lexicon to open. Only the user may give a path: a record's own is cut down to a name. */
export function lexiconOf(setting: Setting, overrides: Overrides): string | undefined {
  const { lexicon, defaultLexicon } = overrides;
  if (lexicon !== undefined || !setting.lexicon) return lexicon ?? defaultLexicon;
  const name = lexiconNameOf(setting.lexicon);
  // An earlier command in the pipe may have been given the default by its path.
  return name === lexiconNameOf(defaultLexicon ?? "") ? defaultLexicon : name;
}

/** Macondo and Woogles add this to a variant's name for Super Scrabble. */
const SUPER = /_super$/i;

function variantNamed(name: string): Variant {
  const variant = VARIANTS.find((known) => known === name.replace(SUPER, "").toLowerCase());
  if (variant) return variant;
  throw new InputError(`Unknown variant ${quote(name)}; choose from ${VARIANTS.join(", ")}`);
}

/**
 * The large board implies the large English set. Under the name "standard21" it does not, since
 * MAGPIE's records and our stored ones mean the ordinary tiles by that.
 */
function impliedTiles(lexicon: string, layout: Layout, { board, variant }: Setting): TileSet {
  const tiles = tileSetOfLexicon(lexiconNameOf(lexicon)) ?? ENGLISH;
  const isSuper = layout.name === SUPER_LAYOUT.name &&
    (board?.toLowerCase() !== SUPER_LAYOUT.name || SUPER.test(variant ?? ""));
  return tiles === ENGLISH && isSuper ? ENGLISH_SUPER : tiles;
}

/** The rules that a lexicon's name and any other settings imply. */
export function rulesOf(setting: Setting, overrides: Overrides = {}): Rules {
  const named = overrides.tiles ?? (setting.tiles ? tileSetNamed(setting.tiles) : undefined);
  for (const field of NUMBER_FIELDS) {
    const value = setting[field];
    if (value !== undefined) at(`"${field}"`, () => NUMBER_SETTINGS[field](JSON.stringify(value)));
  }
  const usualLayout = SUPER.test(setting.variant ?? "") ? SUPER_LAYOUT : STANDARD_LAYOUT;
  const layout = overrides.layout ?? (setting.board ? layoutNamed(setting.board) : usualLayout);
  const tiles = named ?? impliedTiles(lexiconOf(setting, overrides) ?? "", layout, setting);
  const usual = { ...STANDARD_RULES, ...languageRulesOf(tiles.name) };
  const passLimit = setting.passLimit ?? usual.passLimit;
  return {
    tiles,
    layout,
    variant: overrides.variant ?? variantNamed(setting.variant ?? usual.variant),
    bingoBonus: setting.bingoBonus ?? usual.bingoBonus,
    exchangeMinimum: setting.exchangeMinimum ?? usual.exchangeMinimum,
    scorelessLimit: setting.scorelessLimit ?? usual.scorelessLimit,
    ...passLimit ? { passLimit } : {},
    endScoring: overrides.endScoring ?? usual.endScoring,
  };
}

/**
 * Woogles and Macondo end a game of any language on six scoreless turns alone, and so do games that
 * we stored. These are the rules of a record that shows as much, short of what it says outright.
 */
export function withEnglishEnding(rules: Rules, { scorelessLimit, passLimit }: Setting): Rules {
  const { passLimit: _, ...rest } = rules;
  return {
    ...passLimit ? rules : rest,
    scorelessLimit: scorelessLimit ?? STANDARD_RULES.scorelessLimit,
  };
}

/** What a record must say for `rulesOf` to give these rules back. */
export function settingOf(rules: Rules, lexicon: string | undefined): Setting {
  const { tiles, layout } = rules;
  const setting: Setting = lexicon === undefined ? {} : { lexicon: lexiconNameOf(lexicon) };
  // Readers differ on the tiles of the large board.
  if (tiles.name !== rulesOf({ lexicon }).tiles.name || layout.name === SUPER_LAYOUT.name) {
    setting.tiles = tiles.name;
  }
  if (layout.name !== STANDARD_LAYOUT.name) setting.board = layout.name;
  const usual = rulesOf({}, { tiles });
  if (rules.variant !== usual.variant) setting.variant = rules.variant;
  for (const field of NUMBER_FIELDS) {
    if (rules[field] !== usual[field]) setting[field] = rules[field] ?? 0;
  }
  return setting;
}

/** The setting as other programs need it: the tiles named unless English, the board by their name. */
export function spelledOut(setting: Setting): Setting {
  const implied = tileSetOfLexicon(setting.lexicon ?? "") ?? ENGLISH;
  return {
    ...setting,
    tiles: setting.tiles ?? (implied === ENGLISH ? undefined : implied.name),
    board: setting.board === SUPER_LAYOUT.name ? SUPER_LAYOUT_ALIAS : setting.board,
  };
}
