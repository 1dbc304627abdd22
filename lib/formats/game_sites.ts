// Games on Woogles and cross-tables, by address or id. The requests are Macondo's and MAGPIE's.
import { InputError, quote } from "../base/errors.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { download } from "../host/download.ts";
import { readGames } from "./read_games.ts";

/** Several times the largest game that can be read. */
export const MAX_DOWNLOAD_BYTES = 4 * 2 ** 20;

const SITES = {
  "Woogles": {
    server: "https://woogles.io",
    host: /^(www\.)?woogles\.io$/,
    id: /^[a-z\d]{4,40}$/i,
    idIn: ({ pathname }: URL) => /^\/(?:embed\/game|game|anno|editor)\/([^/]+)/.exec(pathname)?.[1],
    example: "https://woogles.io/game/ID",
  },
  "cross-tables": {
    server: "https://www.cross-tables.com",
    host: /^(www\.)?cross-tables\.com$/,
    id: /^\d{1,9}$/,
    idIn: ({ pathname, searchParams }: URL) =>
      pathname === "/annotated.php"
        ? searchParams.get("u")
        : /\/anno(\d+)\.gcg$/.exec(pathname)?.[1],
    example: "https://www.cross-tables.com/annotated.php?u=ID",
  },
};

export interface GameAddress {
  readonly site: keyof typeof SITES;
  readonly id: string;
}

export interface FetchGameOptions {
  /** Asked in place of the site. */
  readonly server?: string;
  readonly seconds: number;
  readonly overrides?: Overrides;
  readonly encoding?: string;
}

/** A bare id is cross-tables' if it is all digits, else Woogles'. */
export function parseGameAddress(typed: string): GameAddress {
  const text = typed.trim();
  const url = URL.parse(/^https?:\/\//i.test(text) ? text : `https://${text}`);
  for (const site of ["cross-tables", "Woogles"] as const) {
    const { host, id: pattern, idIn, example } = SITES[site];
    if (pattern.test(text)) return { site, id: text };
    if (!url || !host.test(url.hostname)) continue;
    const id = idIn(url);
    if (id && pattern.test(id)) return { site, id };
    throw new InputError(`Not the address of a game, which is like ${example}`);
  }
  throw new InputError("Expected the address or id of a game on Woogles or cross-tables");
}

/** In their warnings, a "line" is one of the GCG that the site sent. */
export async function fetchGames(
  address: GameAddress,
  options: FetchGameOptions,
): Promise<Transcript[]> {
  const { site, id } = address;
  const server = (options.server ?? SITES[site].server).replace(/\/+$/, "");
  const bytes = await downloadGame(address, server, options.seconds);
  if (!bytes) throw new InputError(`No ${site} game ${quote(id)} at ${server} (HTTP 404)`);
  try {
    // Woogles' answer is JSON, in UTF-8 whatever the user says of other files.
    const encoding = site === "Woogles" ? undefined : options.encoding;
    const games = await readGames(bytes, options.overrides, encoding);
    return games.map((game) => ({ ...game, header: { ...game.header, id } }));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`Cannot read the answer of ${server}: ${error.message}`);
  }
}

async function downloadGame(
  { site, id }: GameAddress,
  server: string,
  seconds: number,
): Promise<Uint8Array | undefined> {
  const limits = { seconds, stallSeconds: seconds };
  if (site === "Woogles") {
    const address = `${server}/api/game_service.GameMetadataService/GetGCG`;
    return await download(address, MAX_DOWNLOAD_BYTES, { ...limits, post: { game_id: id } });
  }
  // Macondo looks in the folder of the id's hundreds, and MAGPIE in that of its first three digits.
  const number = Number(id);
  for (const folder of new Set([`${Math.floor(number / 100)}`, `${number}`.slice(0, 3)])) {
    const address = `${server}/annotated/selfgcg/${folder}/anno${number}.gcg`;
    const bytes = await download(address, MAX_DOWNLOAD_BYTES, limits);
    if (bytes) return bytes;
  }
}
