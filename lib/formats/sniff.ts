// What kind of file this is, by its first bytes; and what to say of one that holds no game.
import type { ByteSource } from "../base/byte_source.ts";
import { InputError, quote } from "../base/errors.ts";

const SNIFFED_BYTES = 16 * 1024;

/** Matched against the bytes read as UTF-8, which is also how a page hands a file over. */
const FOREIGN: [RegExp, string][] = [
  [/^\ufffdPNG/, "a PNG image"],
  [/^\ufffd{3,4}.{0,3}(JFIF|Exif)/s, "a JPEG image"],
  [/^(GIF8[79]a|RIFF.{1,4}WEBP|\0.{3}ftyp(hei|avif))/s, "an image"],
  [/^%PDF-/, "a PDF document"],
  [/^PK\p{Cc}{2}.*\bword\/(document|_rels)/su, "a Word document"],
  [/^PK\p{Cc}{2}.*xl\/(workbook|_rels)/su, "an Excel workbook"],
  [/^PK[^\P{Cc}\s]{2}/u, "a zip archive"],
  [/^\ufffd\ufffd\p{Cc}\u0871/u, "a Word or other Office document"],
  [/^\{\\rtf/, "a rich text (RTF) document"],
  [/^\p{Cc}\ufffd[\b]/u, "a gzip archive"],
  [/^\s*<(!doctype html|html|head|body)\b/i, "an HTML page"],
];

/** The first word is a board, or the first three have the slashes of a CGP's. */
const CGP_START = /^\s*(cgp\s+)?(([^\s/:]+\/){4}|[^\s/:]+\/\S*\s+[^\s/]*\/\S*\s+[^\s/]+\/)/i;
const JSON_START = /^\s*(\{|\[\s*(\{|\]|$))/;

export const startsCgp = (line: string): boolean => CGP_START.test(line);
export const startsJson = (line: string): boolean => JSON_START.test(line);

export interface Sniffed {
  /** "records" are JSON and bare CGPs. */
  readonly format: "gcg" | "slog" | "records";
  /** What to read it in, if the user named anything. */
  readonly encoding?: string;
}

/** The contents decide; the extension, such as ".gcg", only where they do not. */
export async function sniff(
  source: ByteSource,
  named?: string,
  extension?: string,
): Promise<Sniffed> {
  const textOf = (bytes: Uint8Array, encoding?: string): string =>
    new TextDecoder(encoding).decode(bytes.subarray(0, SNIFFED_BYTES));
  // No more than a line is waited for, since the writer may be waiting for our answer to it.
  const head = await source.peek((bytes) =>
    bytes.length >= SNIFFED_BYTES || /\S.{63}|\S.*[\r\n]/.test(textOf(bytes))
  );
  const raw = textOf(head);
  if (/^SLOG\p{Cc}/u.test(raw)) return { format: "slog" };
  const foreign = FOREIGN.find(([pattern]) => pattern.test(raw))?.[1];
  if (foreign) throw new InputError(`This is ${foreign}, not a game or a position`);
  const encoding = encodingOf(head, raw, named);
  const text = textOf(head, encoding).trimStart();
  if (/^[#>]/.test(text) || /^#player[12]\s/im.test(text)) return { format: "gcg", encoding };
  if (startsJson(text) || startsCgp(text)) return { format: "records", encoding };
  if (extension === ".slog") return { format: "slog" };
  if (text.includes("\0")) throw new InputError("This is binary data, not a game or a position");
  return { format: extension === ".gcg" ? "gcg" : "records", encoding };
}

/** Only the user names an encoding. UTF-16 is noticed so that the message can give the flag. */
function encodingOf(head: Uint8Array, raw: string, named: string | undefined): string | undefined {
  if (/^(\ufffd\ufffd\0\0[^\0]\0\0\0|\0\0\ufffd\ufffd)/.test(raw)) {
    throw new InputError("This is UTF-32 text; save it as UTF-8");
  }
  const mark = head[0] << 8 | head[1];
  const utf16 = mark === 0xfffe || /^\ufffd{0,2}([\t-~]\0){4}/.test(raw)
    ? "utf-16le"
    : mark === 0xfeff || /^\ufffd{0,2}(\0[\t-~]){4}/.test(raw)
    ? "utf-16be"
    : undefined;
  if (named && /^utf-?16/i.test(named)) {
    if (utf16 || head.length === 0 || head.includes(0)) return utf16 ?? named;
    throw new InputError("This is not UTF-16 text; leave out --encoding, or name another");
  }
  if (utf16) throw new InputError(`This is UTF-16 text; read it with --encoding ${utf16}`);
  // What tilepipe wrote is UTF-8, whatever the files that are read along with it.
  return raw.startsWith('{"type":"') && !raw.includes("\ufffd") ? undefined : named;
}

/** For text in none of our formats, whose first line this is. */
export function notAGame(line: string): string {
  if (/^https?:\/\/\S+$/i.test(line)) {
    return `${quote(line)} is an address, not a game or a position; tilepipe fetch takes those`;
  }
  return `Not a game or a position: expected GCG, a CGP or JSON, not ${quote(line)}`;
}

export function badBytes(encoding: string = "UTF-8"): string {
  return `Some bytes are not ${encoding.toUpperCase()}; name the encoding with --encoding`;
}
