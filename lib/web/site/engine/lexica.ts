// Lexica from the user's device, checked and then kept where `locateLexicon` finds them.
import { InputError, quote } from "../../../base/errors.ts";
import { plainLine } from "../../../base/text.ts";
import { clearCache } from "../../../host/browser/cache.ts";
import { filesIn, isFile, removeFile, writeFile } from "../../../host/files.ts";
import { dirname, join } from "../../../host/paths.ts";
import { compileWordList } from "../../../lexicon/compile.ts";
import { parseKlv } from "../../../lexicon/klv.ts";
import { formatKwg, MAX_KWG_BYTES, refuseKbwg } from "../../../lexicon/kwg.ts";
import { checkKwg } from "../../../lexicon/kwg_check.ts";
import { MAX_KLV_BYTES, OLDER_KLV } from "../../../lexicon/leaves.ts";
import {
  dataFolder,
  DEFAULT_LEXICON,
  installedLexica,
  leavesBeside,
  type LexiconFile,
  superLeavesName,
} from "../../../lexicon/locate.ts";
import { countWords } from "../../../lexicon/word_graph.ts";
import { ENGLISH, tileSetOfLexicon } from "../../../rules/tile_sets.ts";
import type { ListedLexicon, Outcome } from "../messages.ts";
import { bytesOf, outcomesOf } from "./handed_files.ts";

/** Building the graph of a longer list would take more memory than a phone gives a tab. */
const MAX_LIST_BYTES = 32 * 2 ** 20;
const LEAVES = /\.klv2?$/i;

export function listLexica(): ListedLexicon[] {
  return [
    { name: DEFAULT_LEXICON, isBundled: true, hasLeaves: true },
    ...installedLexica().map(({ name, path }) => (
      { name, isBundled: dirname(path) !== dataFolder(), hasLeaves: !!leavesBeside(path) }
    )),
  ];
}

/** Leaves come last, since each needs its lexicon. */
export function addLexica(files: readonly File[]): Promise<Outcome[]> {
  const isLeaves = ({ name }: File): number => Number(LEAVES.test(name));
  const ordered = files.toSorted((a, b) => isLeaves(a) - isLeaves(b));
  return outcomesOf(ordered, (file) => (isLeaves(file) ? addLeaves : addWords)(file));
}

export async function removeLexicon(name: string): Promise<void> {
  const own = [`${name}.kwg`, `${name}.klv2`, superLeavesName(name)];
  for (const file of filesIn(dataFolder()).filter((file) => own.includes(file))) {
    await removeFile(join(dataFolder(), file));
  }
  await clearCache();
}

/** A browser names a second download "NWL23 (1).kwg". */
function nameOf({ name }: File): string {
  return name.replace(/( ?\(\d+\))?\.\w+$/, "").replace(/[^\p{L}\p{N}-]+/gu, "_").slice(0, 40);
}

function installed(name: string): LexiconFile | undefined {
  return installedLexica().find((other) => other.name.toLowerCase() === name.toLowerCase());
}

async function addWords(file: File): Promise<string> {
  const name = nameOf(file);
  if (name === "" || name.toLowerCase() === DEFAULT_LEXICON || installed(name)) {
    throw new InputError(
      `The name ${quote(name)} is taken; remove that lexicon, or rename the file`,
    );
  }
  const tiles = tileSetOfLexicon(name) ?? ENGLISH;
  const isGraph = /\.kwg$/i.test(file.name);
  const bytes = await bytesOf(file, isGraph ? MAX_KWG_BYTES : MAX_LIST_BYTES);
  const keep = async (kwg: Uint8Array, words: number): Promise<string> => {
    await writeFile(join(dataFolder(), `${name}.kwg`), kwg);
    return `Added as ${name}, with ${words.toLocaleString("en")} words and the ${tiles.name} tiles`;
  };
  if (isGraph) {
    const { words, highestTile } = checkKwg(bytes);
    if (highestTile < tiles.letters.length) return await keep(bytes, words);
    throw new InputError(
      `It has more letters than the ${tiles.name} tiles; give the file its usual name, such as ` +
        "RD29.kwg, which tells its tiles",
    );
  }
  refuseKbwg(bytes);
  const { graph, notes } = compileWordList(new TextDecoder().decode(bytes), tiles, file.name);
  const remarks = notes.map(({ line, message }) => `Line ${line}: ${plainLine(message)}`);
  return [await keep(formatKwg(graph), countWords(graph)), ...remarks].join(". ");
}

async function addLeaves(file: File): Promise<string> {
  if (/\.klv$/i.test(file.name)) throw new InputError(OLDER_KLV);
  const [, forSuper, name] = /^(super-)?(.*)$/i.exec(nameOf(file))!;
  const lexicon = installed(name);
  if (!lexicon || dirname(lexicon.path) !== dataFolder()) {
    throw new InputError(`Leaves go with a lexicon of yours of the same name; add ${name} first`);
  }
  const path = join(
    dataFolder(),
    forSuper ? superLeavesName(lexicon.name) : `${lexicon.name}.klv2`,
  );
  if (await isFile(path)) throw new InputError(`${name} has leaves; remove it to change them`);
  const bytes = await bytesOf(file, MAX_KLV_BYTES);
  parseKlv(bytes, tileSetOfLexicon(name) ?? ENGLISH);
  await writeFile(path, bytes);
  return `Added as the leave values of ${lexicon.name}`;
}
