// How well a name that someone typed fits a name in a game.
import { editDistance } from "../base/suggest.ts";

/** Best first. */
export const Fit = { whole: 0, part: 1, typo: 2, none: 3 } as const;

const MAX_NAME_LENGTH = 200;

/** Unicode does not take these apart into a letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
};

/** In lower case, without accents. "JoséSmith_2.5" is jose, smith and 2.5. */
export function wordsOf(name: string): string[] {
  return name.slice(0, MAX_NAME_LENGTH).normalize("NFKD").replace(/\p{M}|['’]/gu, "")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").toLowerCase()
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN_LETTERS[letter])
    .match(/\p{L}+|\d+(\.\d+)?/gu) ?? [];
}

/** The same for spellings that differ only in case, accents, spaces and punctuation. */
export function keyOf(name: string): string {
  return wordsOf(name).join("") + name.slice(MAX_NAME_LENGTH) || name;
}

function isInitialOf(initial: string, word: string): boolean {
  return /^\p{L}$/u.test(initial) && word.startsWith(initial);
}

/** Whether `short` is `full` with initials in place of some words before the last. */
export function isShortFor(short: string, full: string): boolean {
  const [few, all] = [short, full].map(wordsOf);
  return few.length === all.length && few.at(-1) === all.at(-1) &&
    few.every((word, index) => word === all[index] || isInitialOf(word, all[index]));
}

/** A short name has too many neighbours, and numbers tell players apart. */
function isTypoOf(typed: string, key: string): boolean {
  const length = Math.max(typed.length, key.length);
  const allowed = length < 5 ? 0 : length < 10 ? 1 : 2;
  if (length < 4 || Math.abs(typed.length - key.length) > allowed) return false;
  if (typed.replace(/\D/g, "") !== key.replace(/\D/g, "")) return false;
  const distance = editDistance(typed, key);
  const sorted = (text: string): string => [...text].sort().join("");
  // Two letters swapped are one slip.
  return distance <= allowed || (distance === 2 && sorted(typed) === sorted(key));
}

/** Whether each typed word is another of the name's words, or its initial, in any order. */
function isPartOf(typed: readonly string[], words: readonly string[], slips: boolean): boolean {
  const left = [...words];
  return typed.some((word) => word.length > 1) &&
    typed.toSorted((a, b) => b.length - a.length).every((word) => {
      let index = left.indexOf(word);
      if (index < 0) {
        index = left.findIndex((own) => isInitialOf(word, own) || (slips && isTypoOf(word, own)));
      }
      return index >= 0 && left.splice(index, 1).length > 0;
    });
}

export function fitOf(typed: string, name: string, nicks: Iterable<string>): number {
  const key = keyOf(typed);
  const keys = [name, ...nicks].map(keyOf);
  if (keys.includes(key)) return Fit.whole;
  const [typedWords, words] = [typed, name].map(wordsOf);
  const initials = words.map((word) => word[0]).join("");
  const abbreviations = words.length < 2
    ? []
    : [initials, initials.slice(0, -1) + words.at(-1), words[0] + initials.slice(1)];
  if (
    abbreviations.includes(key) || isPartOf(typedWords, words, false) || isShortFor(name, typed)
  ) {
    return Fit.part;
  }
  const isTypo = keys.some((own) => isTypoOf(key, own)) || isPartOf(typedWords, words, true);
  return isTypo ? Fit.typo : Fit.none;
}
