// Word lists into graphs. Only a cache miss or `lexicon build` loads this file.
import { readText } from "../host/files.ts";
import { importPackage } from "../host/packages.ts";
import type { TileSet } from "../rules/tiles.ts";
import { buildWordGraph } from "./build.ts";
import type { WordGraph } from "./word_graph.ts";
import { readWordList, type WordListOptions } from "./word_list.ts";
import type { Note } from "./word_list_lines.ts";

const MAX_FREE_WORD_LENGTH = 15;

export function compileWordList(
  text: string,
  tiles: TileSet,
  path: string,
  options: WordListOptions = {},
): { graph: WordGraph; notes: Note[] } {
  const notes: Note[] = [];
  const graph = buildWordGraph(readWordList(text, tiles, path, notes, options));
  return { graph, notes: notes.sort((a, b) => a.line - b.line) };
}

/** The npm package's default export is the path of its list. It is downloaded on first use. */
export async function compileFreeWords(npmPackage: string, tiles: TileSet): Promise<WordGraph> {
  const { default: path } = await importPackage<{ default: string }>(
    npmPackage,
    "The default lexicon",
  );
  const words = (await readText(path, Infinity)).split("\n")
    .filter((word) => word.length <= MAX_FREE_WORD_LENGTH);
  return compileWordList(words.join("\n"), tiles, "The default lexicon").graph;
}
