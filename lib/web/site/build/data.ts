// What the engine reads in a tab, by the path that it asks for.
import { gunzipSync } from "node:zlib";
import { quote, UsageError } from "../../../base/errors.ts";
import type { Reporter } from "../../../base/reporter.ts";
import { rulesOf } from "../../../game/setting.ts";
import {
  BUNDLED_CACHE,
  BUNDLED_LEXICA,
  BUNDLED_PACKAGES,
  PROJECT,
} from "../../../host/browser/places.ts";
import { importPackage } from "../../../host/packages.ts";
import { formatKlv, openKlv } from "../../../lexicon/klv.ts";
import { formatKwg } from "../../../lexicon/kwg.ts";
import { defaultGraphEntry, type Lexicon, openLexicon } from "../../../lexicon/lexicon.ts";
import { DEFAULT_LEXICON, leavesBeside, superLeavesName } from "../../../lexicon/locate.ts";
import { COMMON_WORDS_PACKAGE, listsUpTo } from "../../../players/levels/vocabulary.ts";
import { readSource, ROOT } from "./sources.ts";

const SHIPPED = [
  "lexica/english.klv2.gz",
  "lexica/position.onnx",
  "lexica/win_table.csv.gz",
  "lib/evaluation/kernel.wasm",
  "lib/evaluation/network/kernel.wasm",
  "lib/movegen/kernel.wasm",
  "lib/search/solve/kernel.wasm",
];

export interface DataFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** It is made of 32-bit numbers. */
  readonly isSplit: boolean;
}

/** All but the free one, which is always there. */
export async function openBundled(
  names: readonly string[],
  reporter: Reporter,
): Promise<Lexicon[]> {
  const lexica: Lexicon[] = [];
  for (const lexicon of names.filter((name) => name.toLowerCase() !== DEFAULT_LEXICON)) {
    const opened = await openLexicon(lexicon, { tiles: rulesOf({}, { lexicon }).tiles, reporter });
    const taken = [DEFAULT_LEXICON, ...lexica.map(({ name }) => name.toLowerCase())];
    if (taken.includes(opened.name.toLowerCase())) {
      throw new UsageError(`Two lexica are called ${quote(opened.name)}`);
    }
    lexica.push(opened);
  }
  return lexica;
}

export async function dataFiles(
  lexica: readonly Lexicon[],
  reporter: Reporter,
): Promise<DataFile[]> {
  const free = await openLexicon(DEFAULT_LEXICON, { reporter });
  const freePath = `${BUNDLED_CACHE}/${defaultGraphEntry(free.tiles)}`;
  return [
    { path: freePath, bytes: formatKwg(free.graph), isSplit: true },
    ...await Promise.all(SHIPPED.map(shippedFile)),
    await commonWords(),
    ...(await Promise.all(lexica.map(lexiconFiles))).flat(),
  ];
}

async function shippedFile(name: string): Promise<DataFile> {
  const stored = await readSource(new URL(name, ROOT));
  const bytes = name.endsWith(".gz") ? gunzipSync(stored) : stored;
  return { path: `${PROJECT}/${name}`, bytes, isSplit: name.includes(".klv2") };
}

async function commonWords(): Promise<DataFile> {
  const { default: lists } = await importPackage<{ default: Record<string, string[]> }>(
    COMMON_WORDS_PACKAGE,
    "The site",
  );
  const used = Object.fromEntries(listsUpTo(Infinity).map((name) => [name, lists[name]]));
  const bytes = new TextEncoder().encode(JSON.stringify(used));
  return { path: `${BUNDLED_PACKAGES}/${COMMON_WORDS_PACKAGE}`, bytes, isSplit: false };
}

async function lexiconFiles({ name, graph, tiles, path }: Lexicon): Promise<DataFile[]> {
  const files = [{ name: `${name}.kwg`, bytes: formatKwg(graph) }];
  for (const leaves of [`${name}.klv2`, superLeavesName(name)]) {
    const source = leavesBeside(path!, leaves);
    if (source) files.push({ name: leaves, bytes: formatKlv(await openKlv(source, tiles)) });
  }
  return files.map(({ name, bytes }) => ({
    path: `${BUNDLED_LEXICA}/${name}`,
    bytes,
    isSplit: true,
  }));
}
