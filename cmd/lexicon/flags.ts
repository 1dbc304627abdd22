// What the subcommands about words take from the command line.
import { at, quote, UsageError } from "../../lib/base/errors.ts";
import { anyText } from "../../lib/base/options.ts";
import { type FlagValues, FORMAT_FLAG, optionalFlag, RULES_FLAGS } from "../../lib/cli/flags.ts";
import { reporter } from "../../lib/cli/messages.ts";
import { lackedBy } from "../../lib/lexicon/compare.ts";
import { type Lexicon, openLexicon } from "../../lib/lexicon/lexicon.ts";
import { lexiconNameOf } from "../../lib/lexicon/locate.ts";
import { parsePattern, type WordQuery } from "../../lib/lexicon/word_search.ts";
import { openTileSet, tileSetOfLexicon } from "../../lib/rules/tile_sets.ts";
import type { Tile, TileSet } from "../../lib/rules/tiles.ts";

export const FOR_LETTERS = "for the words that some letters make, use `tilepipe lexicon anagram`";

export const WORD_FLAGS = {
  lexicon: optionalFlag("NAME|PATH", "lexicon (default: your default, else the free one)", anyText),
  defaultLexicon: RULES_FLAGS.defaultLexicon,
  tiles: RULES_FLAGS.tiles,
  ...FORMAT_FLAG,
};

export const SEARCH_FLAGS = {
  pattern: optionalFlag("PATTERN", "? is a tile, * any run, [AEIOU] one of, [^S] none of", anyText),
  length: optionalFlag("N|MIN-MAX", "tiles in the word", parseLengths),
  ...WORD_FLAGS,
};

export const NOT_IN_FLAG = {
  notIn: optionalFlag("NAME|PATH", "only what this other lexicon lacks", anyText),
};

/** "N", "MIN-MAX" or "MIN-". `example` is such as "a length such as 7". */
export function parseRange(text: string, example: string): [number, number] {
  const [, min, max = min] = /^(\d+)(?:-(\d*))?$/.exec(text) ?? [];
  const range: [number, number] = [Number(min), max === "" ? Infinity : Number(max)];
  if (range[0] <= range[1]) return range;
  throw new UsageError(`Expected ${example}, not ${quote(text)}`);
}

function parseLengths(text: string): { minLength: number; maxLength: number } {
  const [minLength, maxLength] = parseRange(text, "a length such as 7, 2-5 or 9-");
  return { minLength, maxLength };
}

export async function lexiconOf(flags: FlagValues<typeof WORD_FLAGS>): Promise<Lexicon> {
  const tiles = flags.tiles === undefined ? undefined : await openTileSet(flags.tiles);
  return await openLexicon(flags.lexicon ?? flags.defaultLexicon, { tiles, reporter });
}

export function queryOf(
  tiles: TileSet,
  { pattern, length }: FlagValues<typeof SEARCH_FLAGS>,
): WordQuery {
  if (pattern === undefined) return { ...length };
  return { ...length, pattern: at("--pattern", () => parsePattern(tiles, pattern)) };
}

export function sourceOf(
  { lexicon, defaultLexicon }: FlagValues<typeof WORD_FLAGS>,
): "flag" | "default" | "free" {
  return lexicon !== undefined ? "flag" : defaultLexicon !== undefined ? "default" : "free";
}

/** That of `--not-in`. One whose name tells no language is taken to be in `tiles`. */
export async function otherLexiconOf(
  tiles: TileSet,
  flags: FlagValues<typeof NOT_IN_FLAG & typeof WORD_FLAGS>,
): Promise<{ name: string; lacks(word: readonly Tile[]): boolean } | undefined> {
  if (flags.notIn === undefined) return undefined;
  const named = flags.tiles === undefined
    ? tileSetOfLexicon(lexiconNameOf(flags.notIn))
    : undefined;
  const other = await openLexicon(flags.notIn, { tiles: named ?? tiles, reporter });
  return { name: other.name, lacks: lackedBy(other, tiles) };
}
