// The subcommands that judge and print words.
import { InputError, printable, UsageError } from "../../lib/base/errors.ts";
import { anyText } from "../../lib/base/options.ts";
import { freshSeed } from "../../lib/base/random.ts";
import type { Infer } from "../../lib/base/schema.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import { optionalFlag, SEED_FLAG, switchFlag } from "../../lib/cli/flags.ts";
import { complain, reporter } from "../../lib/cli/messages.ts";
import { wantsText, writeRecord, writeText } from "../../lib/cli/output.ts";
import { checkOutput } from "../../lib/cli/output_guard.ts";
import { writeFile } from "../../lib/host/files.ts";
import { buildWordGraph } from "../../lib/lexicon/build.ts";
import { isGraphPath } from "../../lib/lexicon/locate.ts";
import { phonyWords } from "../../lib/lexicon/phony.ts";
import type { WordSchema } from "../../lib/lexicon/record_schema.ts";
import { isWord } from "../../lib/lexicon/word_graph.ts";
import { formatListedWord } from "../../lib/lexicon/word_list.ts";
import { parseLetters, searchWords } from "../../lib/lexicon/word_search.ts";
import { formatTiles, parseWord, type Tile, type TileSet } from "../../lib/rules/tiles.ts";
import { styled } from "../../lib/terminal/style.ts";
import { saveGraph } from "./files.ts";
import {
  FOR_LETTERS,
  lexiconOf,
  NOT_IN_FLAG,
  otherLexiconOf,
  queryOf,
  SEARCH_FLAGS,
  sourceOf,
  WORD_FLAGS,
} from "./flags.ts";
import { forEachWordGiven } from "./given_words.ts";

type WordRecord = Infer<typeof WordSchema>;

const BATCH_CHARACTERS = 16 * 1024;

/** Prints the words that `produce` gives, many lines to a write. */
function printWords(
  tiles: TileSet,
  format: string | undefined,
  produce: (print: (word: readonly Tile[], blanks?: string) => void) => void,
  fields: Partial<WordRecord> = {},
): void {
  const isText = wantsText(format);
  let batch = "";
  produce((letters, blanks) => {
    const word = formatListedWord(tiles, letters);
    const record: WordRecord = { type: "word", word, blanks, ...fields };
    if (!isText) batch += `${JSON.stringify(record)}\n`;
    else batch += blanks ? `${word}  ${styled("dim", `? = ${blanks}`)}\n` : `${word}\n`;
    if (batch.length < BATCH_CHARACTERS) return;
    writeText(batch);
    batch = "";
  });
  writeText(batch);
}

export const check = defineCommand({
  name: "check",
  summary: "Say whether each word is valid",
  operands: "[words...]",
  examples: [
    "tilepipe lexicon check --lexicon NWL23 QI ZE",
    "tilepipe lexicon words --lexicon CSW24 --length 2 | tilepipe lexicon check --lexicon NWL23",
  ],
  flags: WORD_FLAGS,
  async run(flags, operands): Promise<void> {
    const { name, tiles, graph } = await lexiconOf(flags);
    const judge = (record: { word: string }): void => {
      const letters = parseWord(tiles, record.word);
      const word = formatListedWord(tiles, letters);
      const valid = isWord(graph, letters);
      const judged: WordRecord = { type: "word", ...record, word, valid, lexicon: name };
      writeRecord(flags.format, judged, () => [
        `${word} is ${valid ? styled("green", "valid") : styled("red", "not valid")} in ` +
        printable(name),
      ]);
    };
    await forEachWordGiven(operands, judge);
  },
});

export const words = defineCommand({
  name: "words",
  instead: FOR_LETTERS,
  summary: "Print a lexicon's words, or those that fit a pattern or that another lacks",
  examples: [
    "tilepipe lexicon words --length 2",
    "tilepipe lexicon words --pattern 'Q[^U]*'",
    "tilepipe lexicon words --lexicon CSW24 --not-in NWL23 --length 2-3",
    "tilepipe lexicon words --lexicon NWL23 --format text > NWL23.txt",
  ],
  flags: { ...NOT_IN_FLAG, ...SEARCH_FLAGS },
  async run(flags): Promise<void> {
    const { name, tiles, graph } = await lexiconOf(flags);
    const query = queryOf(tiles, flags);
    const other = await otherLexiconOf(tiles, flags);
    let count = 0;
    printWords(tiles, flags.format, (print) =>
      searchWords(graph, query, (word) => {
        if (other && !other.lacks(word)) return;
        count++;
        print(word);
      }), other && { lexicon: name, lexiconSource: sourceOf(flags), notIn: other.name });
    if (other) complain(`Words of ${name} that ${other.name} lacks: ${count}`);
  },
});

export const anagram = defineCommand({
  name: "anagram",
  summary: "Print the words that some letters make; ? is a blank and * any number of them",
  operands: "[letters...]",
  examples: [
    "tilepipe lexicon anagram 'AEINST?'",
    "tilepipe lexicon anagram QUIZERS --partial --length 5-",
    "tilepipe lexicon anagram 'AEINRST?' --pattern '*ING'",
  ],
  flags: { partial: switchFlag("letters may be left over"), ...SEARCH_FLAGS },
  async run(flags, operands): Promise<void> {
    if (operands.length === 0 && flags.pattern === undefined) {
      throw new UsageError("Give the letters, a --pattern, or both");
    }
    const { tiles, graph } = await lexiconOf(flags);
    const letters = operands.length > 0 ? parseLetters(tiles, operands.join(" ")) : undefined;
    const query = { ...queryOf(tiles, flags), letters, partial: flags.partial };
    const found: { word: Tile[]; blanks?: string }[] = [];
    searchWords(graph, query, (word, blanks) => {
      const sorted = blanks.toSorted((a, b) => a - b);
      found.push({ word: [...word], blanks: letters && formatTiles(tiles, sorted) });
    });
    found.sort((a, b) => b.word.length - a.word.length);
    printWords(tiles, flags.format, (print) => {
      for (const { word, blanks } of found) print(word, blanks);
    });
  },
});

export const phony = defineCommand({
  name: "phony",
  summary: "Make a lexicon of plausible non-words, as many of each length as the real one has",
  examples: ["tilepipe lexicon phony --lexicon NWL23 --seed 1 --out phonies.kwg"],
  flags: {
    out: optionalFlag("FILE", "write a .kwg, or else a word list (default: print)", anyText),
    ...SEED_FLAG,
    ...WORD_FLAGS,
  },
  async run(flags): Promise<void> {
    const { tiles, graph, path } = await lexiconOf(flags);
    const { out, format, seed = freshSeed() } = flags;
    checkOutput("--out", out, isGraphPath(out ?? "") ? "kwg" : "words", [path], flags);
    const phonies = phonyWords(graph, seed, reporter);
    if (phonies.length === 0) throw new InputError("The lexicon's letters make no phonies");
    if (out === undefined) {
      printWords(tiles, format, (print) => phonies.forEach((word) => print(word)));
    } else if (isGraphPath(out)) await saveGraph(buildWordGraph(phonies), tiles, out, format);
    else await writeFile(out, phonies.map((word) => `${formatListedWord(tiles, word)}\n`).join(""));
  },
});
