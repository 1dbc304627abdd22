// Getting a lexicon and its leaves from Woogles' public repository.
import { at, InputError, quote } from "../base/errors.ts";
import { SILENT } from "../base/reporter.ts";
import { download, type DownloadOptions } from "../host/download.ts";
import { isFile, writeFile } from "../host/files.ts";
import { join } from "../host/paths.ts";
import { ENGLISH, tileSetOfLexicon } from "../rules/tile_sets.ts";
import { parseKlv } from "./klv.ts";
import { MAX_KWG_BYTES } from "./kwg.ts";
import { checkKwg } from "./kwg_check.ts";
import { MAX_KLV_BYTES } from "./leaves.ts";
import { dataFolder, type LexiconFile, superLeavesName } from "./locate.ts";

export const WOOGLES_URL =
  "https://raw.githubusercontent.com/woogles-io/liwords/master/liwords-ui/public/wasm/2024/";

export interface FetchOptions extends DownloadOptions {
  /** The folder on the web that holds NAME.kwg and NAME.klv2. */
  url?: string;
  folder?: string;
  /** Replace files that are already there. */
  force?: boolean;
}

/** The files are checked before any is written. A lexicon may have no leaves. */
export async function fetchLexicon(
  typedName: string,
  options: FetchOptions = {},
): Promise<LexiconFile> {
  const { url = WOOGLES_URL, folder = dataFolder(), reporter = SILENT } = options;
  if (!/^\w[\w-]{0,39}$/.test(typedName)) {
    throw new InputError(`Expected a lexicon's name, such as NWL23, not ${quote(typedName)}`);
  }
  const obtain = async (
    file: string,
    maxBytes: number,
    check: (bytes: Uint8Array) => unknown,
  ): Promise<Uint8Array | "kept" | undefined> => {
    if (!options.force && await isFile(join(folder, file))) {
      reporter.warn(`Kept ${join(folder, file)}; --force replaces it`);
      return "kept";
    }
    const address = `${url.replace(/\/+$/, "")}/${file}`;
    const bytes = await download(address, maxBytes, options);
    if (bytes) at(address, () => check(bytes));
    return bytes;
  };
  for (const name of new Set([typedName.toUpperCase(), typedName])) {
    const graph = await obtain(`${name}.kwg`, MAX_KWG_BYTES, checkKwg);
    if (!graph) continue;
    const leaves = await obtain(`${name}.klv2`, MAX_KLV_BYTES, parseKlv);
    if (!leaves) reporter.warn(`No leave values for ${name} at ${url}`);
    // Woogles plays Super Scrabble in English alone, and has its leaves for only some lexica.
    const superName = superLeavesName(name);
    const superLeaves = leaves && tileSetOfLexicon(name) === ENGLISH &&
      await obtain(superName, MAX_KLV_BYTES, parseKlv).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        reporter.warn(`No leave values for Super Scrabble: ${error.message}`);
      });
    if (superLeaves instanceof Uint8Array) await writeFile(join(folder, superName), superLeaves);
    // The graph goes last: once it is there, the lexicon counts as installed.
    if (leaves instanceof Uint8Array) await writeFile(join(folder, `${name}.klv2`), leaves);
    const path = join(folder, `${name}.kwg`);
    if (graph instanceof Uint8Array) await writeFile(path, graph);
    return { name, path };
  }
  throw new InputError(
    `No lexicon ${quote(typedName)} at ${url} (HTTP 404); names are like NWL23, CSW24 and FRA24`,
  );
}
