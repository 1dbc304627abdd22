// From a GCG file's bytes to the lines of each of its games.
import type { ByteSource } from "../../base/byte_source.ts";
import { InputError, LineError, quote } from "../../base/errors.ts";
import { readLineBatches } from "../../base/lines.ts";
import { notAGame, sniff } from "../sniff.ts";

const MAX_GCG_LINE_LENGTH = 64 * 1024;
const MAX_GAME_LENGTH = 2 ** 20;
const HEAD_BYTES = 256;

export interface GcgLine {
  readonly number: number;
  /** Trimmed, and not empty. */
  readonly text: string;
}

export class GcgError extends LineError {}

const HEADER_PRAGMA =
  /^#(character-encoding|player\d|title|description|id|lexicon|game-type|board-layout|tile\S*)(\s|$)/i;

/** The encoding that the first line declares, if it does. */
function declaredEncoding(head: Uint8Array): string | undefined {
  const text = new TextDecoder().decode(head.subarray(0, HEAD_BYTES));
  const name = /^\s*#character-encoding[ \t]+(\S+)/i.exec(text)?.[1];
  if (name === undefined || /^(utf-?8|(us-)?ascii)$/i.test(name)) return undefined;
  if (/^(iso[-_]?8859[-_]?1|latin-?1|(windows-|cp)1252)$/i.test(name)) return "latin1";
  throw new GcgError(
    `Unknown encoding ${quote(name)}; a GCG is UTF-8 or ISO-8859-1, unless you give --encoding`,
    1,
  );
}

/** A file may hold any number of games: a player who is declared again starts the next. */
export async function* splitGames(
  source: ByteSource,
  named?: string,
): AsyncGenerator<GcgLine[]> {
  const sniffed = await sniff(source, named, ".gcg");
  if (sniffed.format !== "gcg") {
    throw new InputError(
      `This is ${sniffed.format === "slog" ? "a .slog" : "JSON or a CGP"}, not GCG`,
    );
  }
  const encoding = sniffed.encoding ??
    declaredEncoding(await source.peek((bytes) => bytes.length >= HEAD_BYTES));
  let lines: GcgLine[] = [];
  let length = 0;
  let declared = "";
  for await (const batch of readLineBatches(source, { maxLength: MAX_GCG_LINE_LENGTH, encoding })) {
    for (const { number, text: untrimmed } of batch) {
      if (untrimmed === undefined) {
        throw new GcgError(`A GCG line has at most ${MAX_GCG_LINE_LENGTH} characters`, number);
      }
      length += untrimmed.length + 1;
      if (length > MAX_GAME_LENGTH) {
        checkIsGcg(lines);
        throw new GcgError(`A game has at most ${MAX_GAME_LENGTH} characters`, number);
      }
      const text = untrimmed.trim();
      if (text === "") continue;
      const seat = text[0] === "#" ? /^#player([12])\s/i.exec(text)?.[1] : undefined;
      if (seat && declared.includes(seat) && (declared.length > 1 || lines.some(isEvent))) {
        const next = lines.splice(startOfNextHeader(lines));
        yield lines;
        [lines, length, declared] = [next, 0, ""];
      }
      declared += seat ?? "";
      lines.push({ number, text });
    }
  }
  checkIsGcg(lines);
  yield lines;
}

/** A letter is no game that lacks its players, even if some lines start with "#" or ">". */
function checkIsGcg(lines: readonly GcgLine[]): void {
  const isOurs = ({ text }: GcgLine): boolean =>
    HEADER_PRAGMA.test(text) || /^#(note|rack[12])\s|^>[^:]{1,100}:.{0,300}\s[+-]\d/i.test(text);
  if (lines.length > 0 && !lines.some(isOurs)) {
    throw new GcgError(notAGame(lines[0].text), lines[0].number);
  }
}

function isEvent({ text }: GcgLine): boolean {
  return text[0] === ">";
}

/** The pragmas that stand just before a game's players belong to that game. */
function startOfNextHeader(lines: readonly GcgLine[]): number {
  const lastEvent = lines.findLastIndex(isEvent);
  const opener = lastEvent < 0 ? /^#character-encoding/i : HEADER_PRAGMA;
  const start = lines.findIndex(({ text }, index) =>
    index > Math.max(0, lastEvent) && opener.test(text)
  );
  return start < 0 ? lines.length : start;
}
