// Hooks and alphagrams, as a study list prints them.
import { printable } from "../base/errors.ts";
import type { Infer } from "../base/schema.ts";
import { describeLexicon } from "../game/lexicon_choice.ts";
import type { AlphagramSchema } from "../lexicon/record_schema.ts";
import { styled } from "./style.ts";
import { drawTable } from "./table.ts";

type Alphagram = Infer<typeof AlphagramSchema>;
type Hooked = Alphagram["words"][number];

/** Room for the front hooks of most words, as the words of a stream cannot be measured first. */
const FRONT_WIDTH = 16;

function hookText(letters: readonly string[]): string {
  return letters.map((letter) => letter.length > 1 ? `[${letter}]` : letter).join("").toLowerCase();
}

export function drawHooks(
  { word, frontHooks, backHooks, valid }: Hooked & { valid: boolean },
): string {
  const line = printable(
    `${hookText(frontHooks).padStart(FRONT_WIDTH)} ${word} ${hookText(backHooks)}`,
  );
  return line.trimEnd() + (valid ? "" : `  ${styled("red", "(not a word itself)")}`);
}

/** Of one length, and at least one. A word has a line, between its hooks. */
export function drawAlphagrams(records: readonly Alphagram[], length: number): string[] {
  const [{ lexicon, lexiconSource, games }] = records;
  const words = records.flatMap(({ words }) => words);
  const width = words.reduce(
    (widest, { frontHooks }) => Math.max(widest, hookText(frontHooks).length),
    0,
  );
  const rows = records.flatMap(({ rank, alphagram, combinations, plays, words }) =>
    words.map(({ word, frontHooks, backHooks, notIn }, index) => [
      ...[`${rank}`, alphagram, `${plays ?? combinations}`].map((text) => index === 0 ? text : ""),
      `${hookText(frontHooks).padStart(width)} ${word}${notIn ? "#" : ""} ${hookText(backHooks)}`,
    ])
  );
  const other = words.find(({ notIn }) => notIn)?.notIn;
  const notes = [
    `${length} tiles. Lexicon ${describeLexicon(lexicon, lexiconSource)}.`,
    other && `# is not in ${other}.`,
    games && `Plays are counted in a sample of ${games} games, so near ranks may be swapped.`,
  ];
  return [
    printable(notes.filter(Boolean).join(" ")),
    ...drawTable(
      ["Rank", "Alphagram", games ? "Plays" : "Draws", "Words, between their hooks"],
      rows,
    ),
  ];
}
