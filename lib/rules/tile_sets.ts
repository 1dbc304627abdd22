import builtIn from "../../lexica/tile_sets.json" with { type: "json" };
import { at, InputError, quote } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import { isFile, readText } from "../host/files.ts";
import { MAX_LETTERS, type TileSet } from "./tiles.ts";

const MAX_FILE_BYTES = 64 * 1024;
const MAX_COUNT = 99;
const MAX_POINTS = 50;

export interface TileKind {
  letter: string;
  count: number;
  points: number;
  vowel: boolean;
}

/** `kinds` in tile order, the blank ("?") first. */
export function makeTileSet(name: string, kinds: readonly TileKind[]): TileSet {
  const letters = kinds.map((kind) => kind.letter);
  if (letters[0] !== "?") throw new InputError('The first tile must be the blank, "?"');
  if (letters.length < 2 || letters.length > MAX_LETTERS + 1) {
    throw new InputError(`A tile set has 1 to ${MAX_LETTERS} letters, not ${letters.length - 1}`);
  }
  const repeated = letters.find((letter, index) => letters.indexOf(letter) !== index);
  if (repeated) throw new InputError(`The tile ${quote(repeated)} is listed twice`);
  if (kinds[0].points !== 0) throw new InputError("The blank must be worth 0 points");
  return {
    name,
    letters,
    counts: kinds.map((kind) => kind.count),
    points: kinds.map((kind) => kind.points),
    vowels: kinds.map((kind) => kind.vowel),
    total: kinds.reduce((sum, kind) => sum + kind.count, 0),
  };
}

export const TILE_SET_NAMES: readonly string[] = Object.keys(builtIn);

const made = new Map<string, TileSet>();

/** Each is made when it is first asked for, and is then always the same object. */
function builtInSet(name: string): TileSet | undefined {
  if (made.has(name) || !TILE_SET_NAMES.includes(name)) return made.get(name);
  const { tiles, vowels } = builtIn[name as keyof typeof builtIn];
  const vowelList = vowels.split(" ");
  const kinds = tiles.split(" ").map((kind) => kind.split(":")).map(([letter, count, points]) => (
    { letter, count: +count, points: +points, vowel: vowelList.includes(letter) }
  ));
  return made.set(name, makeTileSet(name, kinds)).get(name);
}

/** By the letters that a lexicon's name starts with. */
const LANGUAGES = new Map(
  Object.entries(builtIn).flatMap(([name, { lexica }]) => lexica.map((prefix) => [prefix, name])),
);

export const ENGLISH: TileSet = builtInSet("english")!;

/** Super Scrabble's 200 tiles. */
export const ENGLISH_SUPER: TileSet = builtInSet("english_super")!;

export interface LanguageRules {
  exchangeMinimum?: number;
  scorelessLimit?: number;
  passLimit?: number;
}

/** Where the language of the tile set of this name departs from the English rules. */
export function languageRulesOf(name: string): LanguageRules {
  const languages: Record<string, { tiles: string; rules?: LanguageRules }> = builtIn;
  return languages[name.toLowerCase()]?.rules ?? {};
}

/** A built-in tile set. Names inside users' records come here, so that they never open a file. */
export function tileSetNamed(name: string): TileSet {
  const set = builtInSet(name.toLowerCase());
  if (set) return set;
  throw new InputError(`Unknown tile set ${quote(name)}${suggestion(name, TILE_SET_NAMES)}`);
}

/** The tile set that a lexicon's name implies, as "FRA20" implies French, if it implies one. */
export function tileSetOfLexicon(lexicon: string): TileSet | undefined {
  const prefix = /^[A-Z]*/.exec(lexicon.toUpperCase())![0];
  return builtInSet(LANGUAGES.get(prefix) ?? prefix.toLowerCase());
}

/** The built-in tile sets that could play this text. A letter with no tile needs a blank. */
export function tileSetsSpelling(text: string): TileSet[] {
  const written = [...new Set(text.normalize().match(/\p{L}/gu))];
  return TILE_SET_NAMES.map(tileSetNamed).filter(({ letters, counts }) =>
    written.every((letter) => {
      const upper = letter.toUpperCase();
      return letters.some((own, tile) =>
        own.includes(upper) && (counts[tile] > 0 || letter !== upper)
      );
    })
  );
}

/** A built-in tile set, or the user's file. */
export async function openTileSet(nameOrPath: string): Promise<TileSet> {
  const isPath = /[./\\]/.test(nameOrPath) ||
    (!builtInSet(nameOrPath.toLowerCase()) && await isFile(nameOrPath));
  if (!isPath) return tileSetNamed(nameOrPath);
  return parseTileSet(await readText(nameOrPath, MAX_FILE_BYTES), nameOrPath);
}

/** Rows of `A,a,9,1,1` (MAGPIE) or `A,9,1,1` (Macondo): letter, count, points, vowel flag. */
export function parseTileSet(text: string, path: string): TileSet {
  const kinds: TileKind[] = [];
  for (const [index, line] of text.normalize().split(/\r\n?|\n/).entries()) {
    const cells = line.split(/[,;\t]/).map((cell) => cell.trim().replace(/^"(.*)"$/, "$1"))
      .filter((cell) => cell !== "");
    const isHeading = kinds.length === 0 && !cells.some(isCount);
    if (cells.length === 0 || isHeading) continue;
    kinds.push(at(`${path}:${index + 1}`, () => parseTileKind(cells)));
  }
  const name = path.replace(/^.*[/\\]|\.[^./\\]*$/g, "");
  return at(path, () => makeTileSet(name, kinds));
}

/** A spreadsheet may write 9 as "9.0". */
function isCount(cell: string): boolean {
  return /^\d/.test(cell) && Number.isInteger(Number(cell));
}

function parseTileKind(cells: string[]): TileKind {
  const letter = cells[0].replace(/^\[(.*)\]$/, "$1").toUpperCase();
  const numbers = cells.slice(/^\d/.test(cells[1]) ? 1 : 2, 5).slice(0, 3);
  const [count, points, vowel] = numbers.map(Number);
  if (numbers.length < 3 || !numbers.every(isCount)) {
    throw new InputError(
      `Expected a letter, its count, its points and 0 or 1 for a vowel, not ${quote(cells.join())}`,
    );
  }
  if (
    letter !== "?" && (letter === letter.toLowerCase() || !/^[\p{L}\p{M}·]{1,4}$/u.test(letter))
  ) {
    throw new InputError(`A tile is 1 to 4 letters that have a lower case, not ${quote(letter)}`);
  }
  if (count > MAX_COUNT || points > MAX_POINTS) {
    throw new InputError(`A tile has at most ${MAX_COUNT} copies and ${MAX_POINTS} points`);
  }
  // Only 1 marks a vowel: Macondo's Catalan file has a 10 there.
  return { letter, count, points, vowel: vowel === 1 };
}
