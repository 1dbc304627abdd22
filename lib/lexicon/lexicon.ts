import { checksum } from "../base/checksum.ts";
import { at } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { cached, contentKey } from "../host/cache.ts";
import { type Allocate, readFile } from "../host/files.ts";
import { ENGLISH, tileSetOfLexicon } from "../rules/tile_sets.ts";
import type { TileSet } from "../rules/tiles.ts";
import { formatKwg, openKwg, refuseKbwg, uint32sOf } from "./kwg.ts";
import { DEFAULT_LEXICON, isGraphPath, locateLexicon } from "./locate.ts";
import type { WordGraph } from "./word_graph.ts";

export const MAX_WORD_LIST_BYTES = 128 * 2 ** 20;

/** Part of every cache key. Raise it when the same word list would give another graph. */
const BUILD_VERSION = 1;

/** Raise it when a user's list would be read as other words. */
const READER_VERSION = 1;

export const FREE_WORDS_PACKAGE = "word-list@4.1.0";

/** Plain data, so it can cross to a worker. */
export interface Lexicon {
  /** Such as "NWL23" or "free". */
  name: string;
  /** What its words are spelled in. */
  tiles: TileSet;
  /** Its words, laid out as in a .kwg file. */
  graph: WordGraph;
  /** It is the free list. */
  isDefault: boolean;
  /** Its .kwg or word list. The default lexicon has none. */
  path?: string;
}

export interface LexiconOptions {
  tiles?: TileSet;
  reporter?: Reporter;
  /** A graph that is read from a file as it is may be read into this, to save a copy. */
  allocate?: Allocate;
}

/** A lexicon by its name or by the path of a .kwg or a word list; without either, the default. */
export async function openLexicon(
  nameOrPath: string | undefined,
  options: LexiconOptions = {},
): Promise<Lexicon> {
  const { reporter = SILENT, allocate } = options;
  if (nameOrPath === undefined || nameOrPath.toLowerCase() === DEFAULT_LEXICON) {
    const { tiles = ENGLISH } = options;
    const graph = await defaultGraph(tiles, reporter, allocate);
    return { name: DEFAULT_LEXICON, tiles, graph, isDefault: true };
  }
  const { name, path } = await locateLexicon(nameOrPath);
  const tiles = options.tiles ?? tileSetOfLexicon(name) ?? ENGLISH;
  const graph = isGraphPath(path)
    ? await openKwg(path, tiles, reporter, allocate)
    : await openWordList(path, tiles, reporter);
  return { name, tiles, graph, isDefault: false, path };
}

/** The cache entry is a node count, the graph, then the warnings, which every use repeats. */
async function openWordList(path: string, tiles: TileSet, reporter: Reporter): Promise<WordGraph> {
  const bytes = await readFile(path, MAX_WORD_LIST_BYTES);
  at(path, () => refuseKbwg(bytes));
  const key = await contentKey(tiles.letters.join(), bytes);
  const entry = await cached(`words-${BUILD_VERSION}.${READER_VERSION}-${key}`, async () => {
    const { compileWordList } = await loadCompiler();
    const { graph, notes } = compileWordList(new TextDecoder().decode(bytes), tiles, path);
    return await new Blob([Uint32Array.of(graph.length), graph.slice(), JSON.stringify(notes)])
      .bytes();
  }, reporter);
  const numbers = uint32sOf(entry);
  const graphEnd = 1 + numbers[0];
  const notes = JSON.parse(new TextDecoder().decode(entry.subarray(4 * graphEnd)));
  for (const { line, message } of notes) reporter.warn(`${path}:${line}: ${message}`);
  return numbers.subarray(1, graphEnd);
}

/** The name under which the default lexicon's graph is cached. */
export function defaultGraphEntry({ letters }: TileSet): string {
  return `${FREE_WORDS_PACKAGE}-${BUILD_VERSION}-${checksum(letters.join()).toString(16)}`;
}

async function defaultGraph(
  tiles: TileSet,
  reporter: Reporter,
  allocate?: Allocate,
): Promise<WordGraph> {
  const entry = await cached(
    defaultGraphEntry(tiles),
    async () => {
      const { compileFreeWords } = await loadCompiler();
      return formatKwg(await compileFreeWords(FREE_WORDS_PACKAGE, tiles));
    },
    reporter,
    allocate,
  );
  return uint32sOf(entry);
}

/** Deno reads ahead through a literal `import()`, so the name is computed to keep it off start-up. */
function loadCompiler(): Promise<typeof import("./compile.ts")> {
  return import(new URL("./compile.ts", import.meta.url).href);
}
