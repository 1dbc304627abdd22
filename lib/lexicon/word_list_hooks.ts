// Zyzzyva can save a list with each word's front hooks in a column before it: "bcf<tab>AT<tab>et".
import { caseOf, type Entry, splitEntry } from "./word_list_lines.ts";

/** Zyzzyva's marks for a word that is still one without its first or last letter. */
const INNER_HOOKS = /^[·-]|[·-]$/g;

const HEADING = /\b(words?|hooks?|list|lexicon)\b/i;

/** Letters in the alphabet's order, which few words are, and a word after them. */
function startsWithHooks({ word, rest }: Entry): boolean {
  const letters = word.toLowerCase().replace(/[#$+]/g, "");
  const plain = letters.replace(/\[.*?\]|[^a-z]/g, "");
  return /^[\p{L}[\]]+$/u.test(letters) && /^[·-]?[\p{L}[]{2}/u.test(rest) &&
    [...plain].every((letter, at) => at === 0 || plain[at - 1] < letter);
}

/** By the list's first entries, what takes the hooks off any entry. Others come back as they are. */
export function hookRemover(head: readonly Entry[]): (entry: Entry) => Entry {
  const lines = head.filter(({ word, rest }, at) => at > 2 || !HEADING.test(`${word} ${rest}`));
  const hasHooks = hooksByColumn(lines) ?? hooksByCase(lines);
  if (!hasHooks) return (entry) => entry;
  const hasMarks = lines.some(hasHooks);
  return (entry) => {
    const own = hasHooks(entry) ? splitEntry(entry.rest, entry.line, entry.column + 1) : entry;
    const word = hasMarks ? own.word.replace(INNER_HOOKS, "") : own.word;
    return word === own.word || word === "" ? own : { ...own, word };
  };
}

/** A word with no hooks has an empty cell before it. */
function hooksByColumn(head: readonly Entry[]): ((entry: Entry) => boolean) | undefined {
  const lines = head.filter(({ word }) => caseOf(word) !== "mixed");
  const first = Math.min(...lines.map(({ column }) => column));
  const hooked = lines.filter(({ column }) => column === first);
  if (hooked.length === lines.length || !nearlyAll(hooked, startsWithHooks)) return undefined;
  return (entry) => entry.column === first && startsWithHooks(entry);
}

/** Hooks are in lower case, and words in upper. */
function hooksByCase(head: readonly Entry[]): ((entry: Entry) => boolean) | undefined {
  const hasHooks = (entry: Entry): boolean =>
    entry.rest !== "" && caseOf(entry.word) === "lower" && startsWithHooks(entry) &&
    caseOf(splitEntry(entry.rest, entry.line, 0).word) === "upper";
  const lower = head.filter(({ word }) => caseOf(word) === "lower");
  return nearlyAll(lower, hasHooks) ? hasHooks : undefined;
}

/** One odd line must not turn a list's hooks into its words. */
function nearlyAll(entries: readonly Entry[], holds: (entry: Entry) => boolean): boolean {
  return entries.filter(holds).length >= 0.9 * entries.length;
}
