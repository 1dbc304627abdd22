const LINE_BREAK = /\r\n?|[\v\f\u0085\u2028\u2029]/g;
/** Control characters other than the line feed, the marks that set the direction of text, and the byte-order mark. */
const UNSEEN = /(?!\n)[\p{Cc}\p{Bidi_Control}\ufeff]/gu;

/**
 * Someone's text without the characters that steer a terminal or reorder what stands beside it. A tab becomes a space,
 * and every kind of line break becomes "\n", for the caller to keep or not. Joiners stay: Persian and emoji need them.
 */
export function plainText(text: string): string {
  return text.replace(LINE_BREAK, "\n").replaceAll("\t", " ").replace(UNSEEN, "");
}

/** Plain text on one line, for a name or a title. */
export function plainLine(text: string): string {
  return plainText(text).split("\n").map((line) => line.trim()).filter((line) => line !== "").join(
    " ",
  );
}

/** One word for `sh`, whatever it holds. */
export function shellQuote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Such as "1 game" or "1,200 games". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
