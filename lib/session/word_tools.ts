// The word judge and the anagram look-up, in the lexicon of the game on the table.
import { InputError } from "../base/errors.ts";
import { parseLetters, searchWords } from "../lexicon/word_search.ts";
import { formatWord, joinLetters, parseWord } from "../rules/tiles.ts";
import type { Session } from "./session.ts";

const LONGEST_QUERY = 200;
const LONGEST_WORD = 21;
const MOST_ANAGRAMS = 300;

/** Under a challenge rule, knowing the words is part of the game. */
export function mayLookUp({ referee, isClosed }: Session): boolean {
  return referee.rule === "void" || isClosed;
}

function checkQuery(session: Session, text: string): void {
  if (!mayLookUp(session)) {
    throw new InputError("Words cannot be looked up during a game under a challenge rule");
  }
  if (text.trim() === "") throw new InputError("Give some letters");
  if (text.length > LONGEST_QUERY) throw new InputError(`At most ${LONGEST_QUERY} letters`);
}

/** Spaces or commas part the words. */
export function judgeWords(session: Session, text: string): { word: string; valid: boolean }[] {
  checkQuery(session, text);
  const { tiles } = session.engine.rules;
  return text.split(/[\s,]+/).filter(Boolean).map((written) => {
    const word = parseWord(tiles, joinLetters(tiles, written.toUpperCase()));
    const valid = word.length <= LONGEST_WORD && session.referee.isWord(word);
    return { word: formatWord(tiles, word), valid };
  });
}

/** The words within the letters, the longest first; and how many there are, listed or not. */
export function anagramsOf(session: Session, text: string): { words: string[]; total: number } {
  checkQuery(session, text);
  const { rules: { tiles }, lexicon: { graph } } = session.engine;
  const byLength: string[][] = [];
  let total = 0;
  searchWords(graph, { letters: parseLetters(tiles, text), partial: true }, (word) => {
    total++;
    const alike = byLength[word.length] ??= [];
    if (alike.length < MOST_ANAGRAMS) alike.push(formatWord(tiles, word));
  });
  return { words: byLength.reverse().flat().slice(0, MOST_ANAGRAMS), total };
}
