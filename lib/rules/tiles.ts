import { InputError, quote } from "../base/errors.ts";

/**
 * 0 is the blank, and letters count from 1 in their tile set's order, as in .kwg files. On the
 * board and in a play, a blank is its letter plus `BLANKED`.
 */
export type Tile = number;

export const BLANK = 0;
export const BLANKED = 0x80;

/** A set of letters must fit the 32 bits of a cross-check. */
export const MAX_LETTERS = 32;

const NOT_UTF8 = "A tile's bytes are not UTF-8; name the encoding with --encoding, such as latin1";

/** Every array is indexed by tile, so index 0 is the blank's. */
export interface TileSet {
  /** Such as "english". */
  readonly name: string;
  /** Upper case, without brackets: "?", "A", "NY". */
  readonly letters: readonly string[];
  /** How many the bag starts with. */
  readonly counts: readonly number[];
  /** Face values. */
  readonly points: readonly number[];
  /** Which letters are vowels. */
  readonly vowels: readonly boolean[];
  /** The sum of the counts. */
  readonly total: number;
}

/** The letter that a tile on the board stands for. */
export function letterOf(tile: Tile): Tile {
  return tile & ~BLANKED;
}

/** What a tile on the board was on the rack. */
export function rackTileOf(tile: Tile): Tile {
  return tile & BLANKED ? BLANK : tile;
}

export function pointsOf(set: TileSet, tiles: readonly Tile[]): number {
  let sum = 0;
  for (const tile of tiles) sum += set.points[rackTileOf(tile)];
  return sum;
}

interface Spelling {
  tileOf: Map<string, Tile>;
  /** By tile. */
  textOf: string[];
  /** The most characters in a tile. */
  longest: number;
  /** By character code, the tile that an ASCII character is wherever it stands; else -1. */
  asciiTiles: Int16Array;
}

const spellings = new WeakMap<TileSet, Spelling>();

/**
 * As Macondo and Woogles spell tiles. One that other tiles could spell, like Spanish CH, always has
 * square brackets. The rest, like Catalan NY, are bare.
 */
function spellingOf(set: TileSet): Spelling {
  let spelling = spellings.get(set);
  if (spelling) return spelling;
  const asciiTiles = new Int16Array(128).fill(-1);
  spelling = { tileOf: new Map(), textOf: new Array(2 * BLANKED).fill(""), longest: 1, asciiTiles };
  for (const [tile, letter] of set.letters.entries()) {
    const isCompound = letter.length > 1 && [...letter].every((part) => set.letters.includes(part));
    for (const [code, text] of [[tile | BLANKED, letter.toLowerCase()], [tile, letter]] as const) {
      spelling.tileOf.set(text, code);
      spelling.textOf[code] = isCompound ? `[${text}]` : text;
    }
    spelling.longest = Math.max(spelling.longest, letter.length);
  }
  for (const [text, tile] of spelling.longest === 1 ? spelling.tileOf : []) {
    asciiTiles[text.charCodeAt(0)] = tile;
  }
  spellings.set(set, spelling);
  return spelling;
}

/** Bare CH is two tiles on a rack or a board, and one in the word of a dictionary. */
type Context = "tiles" | "word";

function matchTile(
  set: TileSet,
  text: string,
  start: number,
  context: Context,
): { tile: Tile; end: number } | undefined {
  const { tileOf, textOf, longest } = spellingOf(set);
  const close = text[start] === "[" ? text.indexOf("]", start) : -1;
  const bracketed = close < 0 ? undefined : tileOf.get(text.slice(start + 1, close));
  if (bracketed !== undefined) return { tile: bracketed, end: close + 1 };
  for (let end = Math.min(start + longest, text.length); end > start; end--) {
    const tile = tileOf.get(text.slice(start, end));
    if (tile !== undefined && (context === "word" || textOf[tile][0] !== "[")) return { tile, end };
  }
}

/**
 * The tile that starts at `text[start]`, and where it ends. Lower case is a blank standing for the
 * letter. A group in square brackets is one tile; elsewhere the longest match wins.
 */
export function readTile(
  set: TileSet,
  text: string,
  start: number,
  context: Context,
): { tile: Tile; end: number } {
  const match = matchTile(set, text, start, context);
  if (match) return match;
  if (text[start] === "\ufffd") throw new InputError(NOT_UTF8);
  const close = text[start] === "[" ? text.indexOf("]", start) : -1;
  const unknown = close >= 0 ? text.slice(start, close + 1) : text[start];
  throw new InputError(`No tile ${quote(unknown)} in the ${set.name} tile set`);
}

/** The text's other reading, as people write by hand: "8G OCHO" becomes "8G O[CH]O". */
export function joinLetters(set: TileSet, text: string): string {
  const { textOf, longest } = spellingOf(set);
  if (longest === 1) return text;
  let joined = "";
  for (let start = 0; start < text.length;) {
    const match = matchTile(set, text, start, "word");
    const end = match?.end ?? start + 1;
    joined += match && text[start] !== "[" ? textOf[match.tile] : text.slice(start, end);
    start = end;
  }
  return joined;
}

/** By character code, the tile that an ASCII character is wherever it stands; else -1. */
export function asciiTilesOf(set: TileSet): Int16Array {
  return spellingOf(set).asciiTiles;
}

/** The quick way through most text: one ASCII character a tile, and `zero` for tile 0. Else nothing. */
export function parseAsciiTiles(set: TileSet, text: string, zero: string): Tile[] | undefined {
  const { asciiTiles } = spellingOf(set);
  const tiles = new Array<Tile>(text.length);
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === zero.charCodeAt(0)) tiles[at] = 0;
    else if (code < asciiTiles.length && asciiTiles[code] > 0) tiles[at] = asciiTiles[code];
    else return undefined;
  }
  return tiles;
}

/** Tiles in the order written, with lower case for blanks that stand for a letter. */
export function parseTiles(set: TileSet, written: string, context: Context = "tiles"): Tile[] {
  const text = written.normalize();
  const tiles: Tile[] = [];
  for (let start = 0; start < text.length;) {
    const { tile, end } = readTile(set, text, start, context);
    tiles.push(tile);
    start = end;
  }
  return tiles;
}

/** The letters of a word, whatever its case. */
export function parseWord(set: TileSet, text: string): Tile[] {
  const letters = parseTiles(set, text.toUpperCase(), "word");
  if (letters.includes(BLANK)) throw new InputError(`The word ${quote(text)} holds a "?"`);
  return letters;
}

/** Text that `parseTiles` reads back as the same tiles. `zero` is written for tile 0. */
export function formatTiles(
  set: TileSet,
  tiles: readonly Tile[],
  zero: string = "?",
  context: Context = "tiles",
): string {
  const { textOf, longest } = spellingOf(set);
  let text = "";
  if (longest === 1) {
    for (const tile of tiles) text += tile === 0 ? zero : textOf[tile];
    return text;
  }
  for (const tile of tiles.toReversed()) {
    const own = tile === 0 ? zero : textOf[tile];
    // Brackets keep a tile from being read as the start of a longer one.
    const merges = tile !== 0 && readTile(set, own + text, 0, context).end > own.length;
    text = (merges ? `[${own}]` : own) + text;
  }
  return text;
}

/** A word as a dictionary prints it: upper case, no brackets. */
export function formatWord(set: TileSet, tiles: readonly Tile[]): string {
  return tiles.map((tile) => set.letters[letterOf(tile)]).join("");
}
