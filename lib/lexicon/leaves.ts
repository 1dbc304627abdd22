// Which leave values a lexicon is played with.
import type { Reporter } from "../base/reporter.ts";
import { fileURLToPath } from "../host/paths.ts";
import { ENGLISH } from "../rules/tile_sets.ts";
import { type Klv, openKlv } from "./klv.ts";
import type { Lexicon } from "./lexicon.ts";
import { leavesBeside } from "./locate.ts";

const SHIPPED = new URL("../../lexica/english.klv2.gz", import.meta.url);

/** The file at `path`, else the .klv2 beside the lexicon, else our own if the tiles are English. */
export async function openLeaves(
  lexicon: Lexicon,
  path: string | undefined,
  reporter: Reporter,
): Promise<Klv | undefined> {
  const { tiles, name } = lexicon;
  const isEnglish = `${tiles.letters} ${tiles.points}` === `${ENGLISH.letters} ${ENGLISH.points}`;
  const file = path ?? (lexicon.path && leavesBeside(lexicon.path)) ??
    (isEnglish ? fileURLToPath(SHIPPED) : undefined);
  if (file !== undefined) return await openKlv(file, tiles);
  reporter.warn(
    `No leave values for ${name}, so moves are ranked by score; "tilepipe train leaves" learns them`,
  );
  return undefined;
}
