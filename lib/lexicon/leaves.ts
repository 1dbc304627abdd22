// Which leave values a lexicon is played with.
import type { Reporter } from "../base/reporter.ts";
import { type Klv, openKlv } from "./klv.ts";
import type { Lexicon } from "./lexicon.ts";
import { leavesBeside } from "./locate.ts";

/** The file at `path`, else the .klv2 beside the lexicon, else nothing, with a warning. */
export async function openLeaves(
  lexicon: Lexicon,
  path: string | undefined,
  reporter: Reporter,
): Promise<Klv | undefined> {
  const file = path ?? (lexicon.path && leavesBeside(lexicon.path));
  if (file !== undefined) return await openKlv(file, lexicon.tiles);
  reporter.warn(`No leave values for ${lexicon.name}, so moves are ranked by score`);
  return undefined;
}
