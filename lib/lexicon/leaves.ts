// Which leave values a lexicon is played with.
import type { Reporter } from "../base/reporter.ts";
import { fileURLToPath } from "../host/paths.ts";
import { ENGLISH, ENGLISH_SUPER } from "../rules/tile_sets.ts";
import type { Lexicon } from "./lexicon.ts";
import { leavesBeside, superLeavesName } from "./locate.ts";

export const MAX_KLV_BYTES = 64 * 2 ** 20;

export const OLDER_KLV =
  'Leaves in wolges\' older .klv format cannot be read; get a .klv2 with "tilepipe lexicon fetch"';

const SHIPPED = new URL("../../lexica/english.klv2.gz", import.meta.url);

/** The file at `path`, else the .klv2 beside the lexicon, else our own if the tiles are English. */
export function leavesFileOf(
  lexicon: Lexicon,
  path: string | undefined,
  reporter: Reporter,
): string | undefined {
  const { tiles, name } = lexicon;
  const isEnglish = `${tiles.letters} ${tiles.points}` === `${ENGLISH.letters} ${ENGLISH.points}`;
  const file = path ?? ownLeaves(lexicon, reporter) ??
    (isEnglish ? fileURLToPath(SHIPPED) : undefined);
  if (file !== undefined) return file;
  reporter.warn(
    `No leave values for ${name}, so moves are ranked by score; "tilepipe train leaves" learns them`,
  );
  return undefined;
}

function ownLeaves({ path, name, tiles }: Lexicon, reporter: Reporter): string | undefined {
  if (path === undefined) return undefined;
  const isSuper = tiles.name === ENGLISH_SUPER.name;
  const own = (isSuper ? leavesBeside(path, superLeavesName(name)) : undefined) ??
    leavesBeside(path);
  const older = own ? undefined : leavesBeside(path, `${name}.klv`);
  if (older) reporter.warn(`${older}: Not used: ${OLDER_KLV}`);
  return own;
}
