// The subcommands that make, get and list lexicon files.
import { InputError, printable, quote, UsageError } from "../../lib/base/errors.ts";
import { anyText, webAddress } from "../../lib/base/options.ts";
import type { Infer } from "../../lib/base/schema.ts";
import { defineCommand } from "../../lib/cli/command.ts";
import {
  FORMAT_FLAG,
  optionalFlag,
  RULES_FLAGS,
  switchFlag,
  valueFlag,
} from "../../lib/cli/flags.ts";
import { complain, refuse, reporter } from "../../lib/cli/messages.ts";
import { wantsText, writeRecord, writeText } from "../../lib/cli/output.ts";
import { checkOutput, checkOutputFolder } from "../../lib/cli/output_guard.ts";
import { orStandardInput } from "../../lib/cli/standard_input.ts";
import { readText, writeFile } from "../../lib/host/files.ts";
import { compileWordList } from "../../lib/lexicon/compile.ts";
import { fetchLexicon, WOOGLES_URL } from "../../lib/lexicon/download.ts";
import { formatKwg } from "../../lib/lexicon/kwg.ts";
import { MAX_WORD_LIST_BYTES } from "../../lib/lexicon/lexicon.ts";
import {
  dataFolder,
  DEFAULT_LEXICON,
  installedLexica,
  isGraphPath,
  leavesBeside,
  type LexiconFile,
  lexiconNameOf,
} from "../../lib/lexicon/locate.ts";
import type { LexiconSchema } from "../../lib/lexicon/record_schema.ts";
import { countWords, type WordGraph } from "../../lib/lexicon/word_graph.ts";
import { ENGLISH, openTileSet, tileSetOfLexicon } from "../../lib/rules/tile_sets.ts";
import type { TileSet } from "../../lib/rules/tiles.ts";
import { drawTable } from "../../lib/terminal/table.ts";

type LexiconRecord = Infer<typeof LexiconSchema>;

function recordOf({ name, path }: LexiconFile, tiles?: TileSet): LexiconRecord {
  tiles ??= tileSetOfLexicon(name) ?? ENGLISH;
  return { type: "lexicon", name, tiles: tiles.name, path, leaves: leavesBeside(path) };
}

/** Writes a .kwg, and prints what it holds. */
export async function saveGraph(
  graph: WordGraph,
  tiles: TileSet,
  path: string,
  format: string | undefined,
): Promise<void> {
  await writeFile(path, formatKwg(graph));
  const name = lexiconNameOf(path);
  if (!isGraphPath(path)) complain(`--lexicon will read ${quote(path)} only if it ends in .kwg`);
  if ((tileSetOfLexicon(name) ?? ENGLISH).letters.join() !== tiles.letters.join()) {
    complain(`The name ${quote(name)} does not imply the ${tiles.name} tiles: use it with --tiles`);
  }
  const size = { words: countWords(graph), bytes: graph.byteLength };
  writeRecord(format, { ...recordOf({ name, path }, tiles), ...size }, () => [
    printable(`${path}: ${size.words} words, ${tiles.name} tiles, ${size.bytes} bytes`),
  ]);
}

async function readStandardInput(): Promise<string> {
  let text = "";
  for await (const piece of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    text += piece;
    if (text.length > MAX_WORD_LIST_BYTES) {
      throw new InputError(`stdin: Over the limit of ${MAX_WORD_LIST_BYTES} characters`);
    }
  }
  return text;
}

export const build = defineCommand({
  name: "build",
  summary: "Make a .kwg from a word list",
  operands: "[words.txt]",
  examples: [
    "tilepipe lexicon build CSW24.txt --out CSW24.kwg",
    "tilepipe lexicon words --length 2-5 | tilepipe lexicon build --out short.kwg",
  ],
  flags: {
    out: optionalFlag("FILE", "the .kwg to write (required)", anyText),
    tiles: RULES_FLAGS.tiles,
    skipInvalid: switchFlag("leave out the words that the tiles cannot spell"),
    ...FORMAT_FLAG,
  },
  async run(flags, operands): Promise<void> {
    const [source] = orStandardInput(operands);
    if (!flags.out) throw new UsageError("Name the .kwg to write with --out");
    checkOutput("--out", flags.out, "kwg", [source], flags);
    const tiles = flags.tiles === undefined
      ? tileSetOfLexicon(lexiconNameOf(flags.out)) ?? tileSetOfLexicon(lexiconNameOf(source)) ??
        ENGLISH
      : await openTileSet(flags.tiles);
    const place = source === "-" ? "stdin" : source;
    const text =
      await (source === "-" ? readStandardInput() : readText(source, MAX_WORD_LIST_BYTES));
    const { graph, notes } = compileWordList(text, tiles, place, flags);
    for (const { line, message } of notes) complain(`${place}:${line}: ${message}`);
    await saveGraph(graph, tiles, flags.out, flags.format);
  },
});

function checkReplacing(name: string, folder: string): void {
  for (const [kind, extension] of [["kwg", ".kwg"], ["klv", ".klv2"]] as const) {
    const files = [name + extension, name.toUpperCase() + extension];
    checkOutputFolder("--force", folder, kind, (file) => files.includes(file));
  }
}

export const fetch = defineCommand({
  name: "fetch",
  needs: ["net"],
  summary: "Download lexica and their leaves from Woogles' public repository",
  operands: "<names...>",
  examples: ["tilepipe lexicon fetch NWL23 CSW24"],
  flags: {
    url: valueFlag("URL", "where NAME.kwg and NAME.klv2 are", webAddress, WOOGLES_URL),
    dir: optionalFlag("DIR", "where to put them (default: your data folder)", anyText),
    force: switchFlag("replace files that are already there"),
    ...FORMAT_FLAG,
  },
  async run({ url, dir, force, format }, names): Promise<void> {
    for (const name of names) {
      try {
        if (force) checkReplacing(name, dir ?? dataFolder());
        const record = recordOf(await fetchLexicon(name, { url, folder: dir, force, reporter }));
        if (!tileSetOfLexicon(record.name)) {
          complain(`${record.name} implies no tile set: unless it is English, use it with --tiles`);
        }
        writeRecord(format, record, () => [printable(`${record.name} is at ${record.path}`)]);
      } catch (error) {
        refuse(error);
      }
    }
  },
});

export const list = defineCommand({
  name: "list",
  summary: "List the lexica that --lexicon finds by name",
  examples: ["tilepipe lexicon list"],
  flags: FORMAT_FLAG,
  run({ format }): void {
    const byName = new Map<string, LexiconRecord>([
      [DEFAULT_LEXICON, { type: "lexicon", name: DEFAULT_LEXICON, tiles: ENGLISH.name }],
    ]);
    for (const file of installedLexica()) {
      if (!byName.has(file.name.toLowerCase())) byName.set(file.name.toLowerCase(), recordOf(file));
    }
    const records = [...byName.values()];
    const lines = wantsText(format)
      ? drawTable(
        ["Name", "Tiles", "Leaves", "File"],
        records.map((
          { name, tiles, leaves, path },
        ) => [name, tiles, leaves ? ".klv2" : "", path ?? "(the default)"]),
      )
      : records.map((record) => JSON.stringify(record));
    writeText(`${lines.join("\n")}\n`);
  },
});
