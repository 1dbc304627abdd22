// One line of a word list: its word, and whatever follows.

export interface Entry {
  /** From 1. */
  line: number;
  word: string;
  /** A definition, more columns, or nothing. */
  rest: string;
  /** How many empty cells stand before the word. */
  column: number;
}

/** A warning about a line that was left out or is in doubt. */
export interface Note {
  line: number;
  message: string;
}

const COMMENT = /^(#|\/\/)/;

/** A word, perhaps in a spreadsheet's quotes, perhaps with a study list's mark such as "ZE#". */
const WORD_AND_REST = /^"?\s*([^\s,;:|"]*)"?[\s,;:|"]*(.*)$/s;
const STUDY_MARK = /(?<=\p{L})[#$+]{1,3}$/u;
const LEADING_EMPTY_CELLS = /^(?:[\s,;|\u200b]|"")+/;

/** Every line that is neither blank nor a comment. */
export function* entriesOf(text: string): Generator<Entry> {
  const lineEnd = /\r\n?|\n|$/g;
  for (let start = 0, line = 1; start < text.length; line++, start = lineEnd.lastIndex) {
    const whole = text.slice(start, lineEnd.exec(text)!.index).trimEnd();
    const content = whole.replace(LEADING_EMPTY_CELLS, "");
    if (content === "" || COMMENT.test(content)) continue;
    const indent = whole.slice(0, whole.length - content.length);
    const column = indent === "" ? 0 : indent.replace(/[^\t,;|]/g, "").length;
    yield splitEntry(wordOfRecord(content) ?? content, line, column);
  }
}

export function splitEntry(content: string, line: number, column: number): Entry {
  const [, word, rest] = WORD_AND_REST.exec(content)!;
  return word === ""
    ? { line, word: content, rest: "", column }
    : { line, word: word.replace(STUDY_MARK, ""), rest, column };
}

/** The word of a JSON line such as `lexicon words` prints. */
function wordOfRecord(content: string): string | undefined {
  if (!content.startsWith("{")) return undefined;
  try {
    const { word } = JSON.parse(content);
    return typeof word === "string" ? word : undefined;
  } catch {
    return undefined;
  }
}

export function caseOf(text: string): "upper" | "lower" | "mixed" {
  if (text === text.toUpperCase()) return "upper";
  return text === text.toLowerCase() ? "lower" : "mixed";
}

/** Whether what follows the word could as well be more words as a definition. */
export function holdsMoreWords({ word, rest }: Entry): boolean {
  return rest !== "" && !/[^\p{L}\s,;|"]|(?<!\p{L})\p{L}(?!\p{L})/u.test(rest) &&
    caseOf(rest) === caseOf(word);
}
