// Word lists as people save them: a word a line, in any case, perhaps with a title and definitions.
import { InputError, quote } from "../base/errors.ts";
import { formatTiles, formatWord, parseWord, type Tile, type TileSet } from "../rules/tiles.ts";
import { MAX_WORD_LENGTH, MAX_WORDS, MIN_WORD_LENGTH } from "./word_graph.ts";
import { hookRemover } from "./word_list_hooks.ts";
import { entriesOf, type Entry, holdsMoreWords, type Note } from "./word_list_lines.ts";
import { HEAD_LINES, judgeHead } from "./word_list_title.ts";

export interface WordListOptions {
  /** Leave out, with a note, the words that the tiles cannot spell. Otherwise one is an error. */
  skipInvalid?: boolean;
}

/** Lines of one kind, reported once. */
class Tally {
  count = 0;
  #first?: Entry;

  add(entry: Entry): void {
    this.count++;
    this.#first ??= entry;
  }

  notes(describe: (first: Entry) => string): Note[] {
    if (!this.#first) return [];
    const others = this.count > 1 ? ` (and ${this.count - 1} more like it)` : "";
    return [{ line: this.#first.line, message: describe(this.#first) + others }];
  }
}

/** The list's words. Once they have all been taken, `notes` accounts for every other line. */
export function* readWordList(
  text: string,
  tiles: TileSet,
  path: string,
  notes: Note[],
  { skipInvalid = false }: WordListOptions = {},
): Generator<Tile[]> {
  if (text.includes("\0")) throw new InputError(`${path}: Not a word list in UTF-8 text`);
  const head = [...entriesOf(text).take(HEAD_LINES)];
  const withoutHooks = hookRemover(head);
  const titles = judgeHead(head.map(withoutHooks), notes);
  const [invalid, misfits, crowded, hooked] = [new Tally(), new Tally(), new Tally(), new Tally()];
  let words = 0;
  let annotated = 0;
  for (const written of entriesOf(text).drop(titles)) {
    const entry = withoutHooks(written);
    if (entry.column !== written.column) hooked.add(written);
    if (entry.rest !== "") annotated++;
    if (holdsMoreWords(entry)) crowded.add(entry);
    const word = spell(entry, tiles);
    if (typeof word === "string") {
      if (!skipInvalid) throw new InputError(`${path}:${entry.line}: ${word}`);
      invalid.add(entry);
    } else if (word.length < MIN_WORD_LENGTH || word.length > MAX_WORD_LENGTH) misfits.add(entry);
    else if (++words <= MAX_WORDS) yield word;
    else throw new InputError(`${path}: A lexicon has at most ${MAX_WORDS} words`);
  }
  const lengths = `${MIN_WORD_LENGTH} to ${MAX_WORD_LENGTH} tiles`;
  if (words === 0) throw new InputError(`${path}: No words of ${lengths}`);
  notes.push(
    ...hooked.notes(({ word }) => `Took ${quote(word)} for the front hooks of the word after it`),
    ...invalid.notes(({ word }) => `Left out ${quote(word)}, which the tiles cannot spell`),
    ...misfits.notes(({ word }) => `Left out ${quote(word)}, as a word has ${lengths}`),
  );
  if (hooked.count === 0 && 2 * crowded.count > annotated) {
    notes.push(
      ...crowded.notes(({ word, rest }) =>
        `Took ${quote(rest)} for a definition of ${quote(word)}; a list has one word a line`
      ),
    );
  }
}

/** A word as a list holds it: brackets only where the longest match would misread it. */
export function formatListedWord(tiles: TileSet, word: readonly Tile[]): string {
  const plain = formatWord(tiles, word);
  const bracketed = formatTiles(tiles, word, "?", "word");
  return plain === bracketed || parseWord(tiles, plain).join() === word.join() ? plain : bracketed;
}

/** The entry's letters, or why it has none. */
function spell({ word }: Entry, tiles: TileSet): Tile[] | string {
  if (word.includes("\ufffd")) return `${quote(word)} is not UTF-8; save the list as UTF-8`;
  try {
    return parseWord(tiles, word);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `${error.message}, for ${quote(word)}; choose a tile set with --tiles, or leave such ` +
      'words out with "tilepipe lexicon build --skip-invalid"';
  }
}
