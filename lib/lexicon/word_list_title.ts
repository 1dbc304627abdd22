// Telling a title from a first word. "Collins Scrabble Words" has the shape of a word and its
// definition, so a line is judged by how it differs from the lines below it.
import { quote } from "../base/errors.ts";
import { caseOf, type Entry, type Note } from "./word_list_lines.ts";

export const HEAD_LINES = 120;
const MAX_TITLE_LINES = 20;

const TITLE_WORDS = /\b(word ?lists?|words|lexicon|dictionary|scrabble|copyright|edition)\b/i;
const COLUMN_NAMES = /^(words?|definitions?|meanings?)\b/i;

/** How many of a list's first entries are titles. Each gets a note, as does a doubtful word. */
export function judgeHead(head: readonly Entry[], notes: Note[]): number {
  const signs = head.slice(0, MAX_TITLE_LINES).map((_, index) => signsOfTitle(head, index));
  let titles = 0;
  // One sign is enough for a line that stands above a sure title.
  for (let index = 0; signs[index] > 0; index++) if (signs[index] > 1) titles = index + 1;
  const textOf = ({ word, rest }: Entry): string => quote(`${word} ${rest}`.trimEnd());
  for (const entry of head.slice(0, titles)) {
    notes.push({ line: entry.line, message: `Skipped ${textOf(entry)} as a title` });
  }
  if (signs[titles] > 0) {
    const entry = head[titles];
    const message = `Took ${quote(entry.word)} for a word; if ${textOf(entry)} is a title, ` +
      'put "#" before it';
    notes.push({ line: entry.line, message });
  }
  return titles;
}

/** Two signs make a title, and one a doubt. */
function signsOfTitle(head: readonly Entry[], index: number): number {
  const { line, word, rest } = head[index];
  const below = head.slice(index + 1);
  if (below.length === 0) return 0;
  const mostly = (holds: (entry: Entry, index: number) => boolean): boolean =>
    below.filter(holds).length > 0.75 * below.length;
  const isAlone = rest !== "" && mostly((entry) => entry.rest === "");
  const isSorted = below.length >= 3 &&
    mostly((entry, index) => index === 0 || precedes(below[index - 1].word, entry.word));
  const signs = [
    // Neither a digit nor a line without letters can be a misspelt word.
    ...new Array(2).fill(/\d|^\P{L}*$/u.test(word) && mostly((entry) => !/\d/.test(entry.word))),
    /[^\p{L}\p{M}·[\]]/u.test(word),
    isAlone,
    ...new Array(2).fill(/^front.?hooks?\W+words?\b/i.test(`${word} ${rest}`)),
    TITLE_WORDS.test(`${word} ${rest}`) || COLUMN_NAMES.test(word),
    COLUMN_NAMES.test(word) && COLUMN_NAMES.test(rest),
    ["upper", "lower"].some((style) =>
      caseOf(word) !== style && mostly((entry) => caseOf(entry.word) === style)
    ),
    isSorted && mostly((entry, index) => index > 2 || !precedes(word, entry.word)) &&
    !precedes(word, below[2].word),
    below[0].line > line + 1 && below.length > 1 &&
    mostly((entry, index) => index === 0 || entry.line === below[index - 1].line + 1),
  ];
  return signs.filter(Boolean).length;
}

function precedes(first: string, second: string): boolean {
  return first.toUpperCase() <= second.toUpperCase();
}
