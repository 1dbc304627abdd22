// The kinds of file that commands write or that users keep beside them, told apart by content.
import { extname } from "node:path";
import { constants, gunzipSync } from "node:zlib";
import { SLOG_MAGIC } from "../formats/slog/file.ts";

const HEAD_BYTES = 8192;

/** The start of a file, unpacked if it was gzipped. */
interface Head {
  readonly bytes: Uint8Array;
  /** Its whole lines, unless it is binary. */
  readonly text?: string;
}

interface Kind {
  /** Follows "holds" in a message. */
  readonly noun: string;
  readonly extensions: readonly string[];
  fits(head: Head): boolean;
}

function hasMark({ bytes }: Head, offset: number, mark: string): boolean {
  return String.fromCharCode(...bytes.subarray(offset, offset + mark.length)) === mark;
}

/** A graph has no header, but it starts with nodes that have no tile and end their lists. */
function hasRootNode({ bytes }: Head, offset: number): boolean {
  return bytes[offset + 3] === 0 && (bytes[offset + 2] & 0xc0) === 0x40;
}

function matches(pattern: RegExp): (head: Head) => boolean {
  return ({ text }) => text !== undefined && pattern.test(text);
}

function everyLine(pattern: RegExp): (head: Head) => boolean {
  return ({ text }) => !!text && text.trim().split(/\s*\n\s*/).every((line) => pattern.test(line));
}

/** The first that fits is a file's kind. */
export const FILE_KINDS = {
  slog: {
    noun: "a .slog training log",
    extensions: [".slog"],
    fits: (head) => head.text === undefined && hasMark(head, 0, SLOG_MAGIC),
  },
  png: { noun: "a PNG picture", extensions: [".png"], fits: (head) => hasMark(head, 0, "\x89PNG") },
  rom: {
    noun: "a Genesis ROM",
    extensions: [".gen", ".smd"],
    fits: (head) => head.text === undefined && hasMark(head, 0x100, "SEGA"),
  },
  tensors: {
    noun: "tensors",
    extensions: [".safetensors"],
    fits: (head) => hasMark(head, 4, '\0\0\0\0{"'),
  },
  kwg: {
    noun: "a word graph",
    extensions: [".kwg"],
    fits: (head) => hasRootNode(head, 0) && hasRootNode(head, 4),
  },
  klv: {
    noun: "leave values",
    extensions: [".klv2"],
    fits: (head) => head.bytes[3] === 0 && hasRootNode(head, 4),
  },
  model: {
    noun: "an ONNX model",
    extensions: [".onnx"],
    fits: ({ bytes }) => bytes[0] === 0x08 && bytes[1] < 0x20 && [0x12, 0x3a].includes(bytes[2]),
  },
  html: {
    noun: "a web page",
    extensions: [".html", ".htm"],
    fits: matches(/^\s*<(!doctype html|html)\b/i),
  },
  gcg: {
    noun: "a GCG game",
    extensions: [".gcg"],
    fits: (head) => matches(/^\s*[#>]/)(head) && matches(/^#player[12]\s/im)(head),
  },
  records: { noun: "JSON records", extensions: [".jsonl", ".json"], fits: matches(/^\s*\{\s*"/) },
  cgp: { noun: "positions", extensions: [".cgp"], fits: matches(/^\s*([^\s/]+\/){4}\S+ \S*\//) },
  winTable: {
    noun: "a win table",
    extensions: [],
    fits: everyLine(/^\d+([ ,;\t]+\d+){3,}[ ,;]*$/),
  },
  words: { noun: "a word list", extensions: [], fits: everyLine(/^[\p{L}[\]·]+$/u) },
} satisfies Record<string, Kind>;

export type FileKind = keyof typeof FILE_KINDS;

const KINDS = Object.entries(FILE_KINDS) as [FileKind, Kind][];

export function kindByName(path: string): FileKind | undefined {
  const extension = extname(path.toLowerCase().replace(/\.gz$/, ""));
  return KINDS.find(([, { extensions }]) => extensions.includes(extension))?.[0];
}

/** "text" and "binary" are for content of no known kind. */
export function kindByContent(path: string): FileKind | "text" | "binary" {
  const head = headOf(path);
  return KINDS.find(([, { fits }]) => fits(head))?.[0] ??
    (head.text === undefined ? "binary" : "text");
}

function headOf(path: string): Head {
  using file = Deno.openSync(path);
  const buffer = new Uint8Array(HEAD_BYTES);
  const bytes = unpacked(buffer.subarray(0, file.readSync(buffer) ?? 0)).subarray(0, HEAD_BYTES);
  if (bytes.some((byte) => byte < 9)) return { bytes };
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  const end = bytes.length === HEAD_BYTES ? text.lastIndexOf("\n") : -1;
  return { bytes, text: end > 0 ? text.slice(0, end) : text };
}

function unpacked(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return bytes;
  }
}
