// Whatever the command line names: files, folders or standard input, in any of the formats.
import { extname, join } from "node:path";
import { ByteSource } from "../base/byte_source.ts";
import { InputError, OutputError, quote, UsageError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { MAX_LINE_LENGTH, readLineBatches } from "../base/lines.ts";
import { parseGcg } from "../formats/gcg/parse.ts";
import { GcgError, splitGames } from "../formats/gcg/split.ts";
import { decodeGame } from "../formats/slog/decode.ts";
import { readSlog, SLOG_MAGIC } from "../formats/slog/file.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { chunksOf, systemReason } from "../host/files.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import { type FlagValues, optionalFlag, RULES_FLAGS, switchFlag } from "./flags.ts";
import { complain, refuse } from "./messages.ts";
import { overridesOf } from "./overrides.ts";

const EXTENSIONS = [".gcg", ".slog", ".jsonl", ".cgp"];
const SNIFFED_BYTES = 4096;

function encodingNamed(name: string): string {
  try {
    return new TextDecoder(name.replace(/^latin-1$/i, "latin1")).encoding;
  } catch {
    throw new UsageError(`Unknown encoding ${quote(name)}`);
  }
}

export const INPUT_FLAGS = {
  ...RULES_FLAGS,
  encoding: optionalFlag("NAME", "of GCG files (default: as declared, else UTF-8)", encodingNamed),
  strict: switchFlag("refuse a game that contradicts itself"),
};

export type InputFlags = Partial<FlagValues<typeof INPUT_FLAGS>>;

/** A JSON line or a bare CGP is a record; a game of a GCG or a .slog is a transcript. */
export type Input =
  & { readonly place: string; readonly overrides: Overrides }
  & ({ readonly record: Record<string, unknown> } | { readonly transcript: Transcript });

export type Visit<Item> = (item: Item) => void | Promise<void>;

/** Visits each input in order. One that cannot be read or used is refused, and the rest go on. */
export async function forEachInput(
  paths: readonly string[],
  flags: InputFlags,
  visit: Visit<Input>,
): Promise<void> {
  const reader = new Reader(flags, await overridesOf(flags), visit);
  for (const path of paths.length > 0 ? paths : ["-"]) await reader.read(path);
}

/** Runs one input's work. A failure to write is not that input's fault, and ends the command. */
export async function attempt(place: string, work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof OutputError) throw error;
    refuse(
      error,
      error instanceof GcgError ? `${place.replace(/:\d+$/, "")}:${error.line}` : place,
    );
  }
}

class Reader {
  readonly #flags: InputFlags;
  readonly #overrides: Overrides;
  readonly #visit: Visit<Input>;

  constructor(flags: InputFlags, overrides: Overrides, visit: Visit<Input>) {
    this.#flags = flags;
    this.#overrides = overrides;
    this.#visit = visit;
  }

  async read(path: string): Promise<void> {
    if (path === "-") {
      return await attempt("stdin", () => this.#readSource("stdin", Deno.stdin.readable));
    }
    await attempt(path, async () => {
      using file = system(() => Deno.openSync(path));
      const { isDirectory, isFile } = file.statSync();
      if (isDirectory) return await this.#readFolder(path);
      await this.#readSource(
        path,
        isFile ? chunksOf(file) : file.readable.values({ preventCancel: true }),
      );
    });
  }

  async #readFolder(folder: string): Promise<void> {
    const files = filesBelow(folder);
    if (files.length === 0) {
      throw new InputError(`No ${EXTENSIONS.join(", ")} files in this folder`);
    }
    for (const path of files) await this.read(path);
  }

  async #readSource(
    name: string,
    chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  ): Promise<void> {
    const source = new ByteSource(chunks);
    const format = await formatOf(name, source);
    if (format === ".gcg") await this.#readGcg(name, source);
    else if (format === ".slog") await this.#readSlog(name, source);
    else await this.#readRecords(name, source);
  }

  async #readGcg(name: string, source: ByteSource): Promise<void> {
    let count = 0;
    for await (const lines of splitGames(source, this.#flags.encoding)) {
      const id = ++count === 1 ? name : `${name}#${count}`;
      const place = lines.length > 0 ? `${name}:${lines[0].number}` : name;
      await attempt(
        place,
        () => this.#offer(place, parseGcg(lines, id, this.#overrides), (line) => `${name}:${line}`),
      );
    }
  }

  async #readSlog(name: string, source: ByteSource): Promise<void> {
    const lexicon = this.#overrides.lexicon && lexiconNameOf(this.#overrides.lexicon);
    let count = 0;
    for await (const stored of readSlog(source)) {
      const place = `${name}: Game ${++count}`;
      await attempt(place, () => {
        const transcript = decodeGame(stored, `${name}#${count}`, lexicon);
        return this.#offer(place, transcript, (turn) => `${place}: Turn ${turn}`);
      });
    }
  }

  async #readRecords(name: string, source: ByteSource): Promise<void> {
    for await (const lines of readLineBatches(source)) {
      for (const { number, text } of lines) {
        if (text?.trim() === "") continue;
        const place = `${name}:${number}`;
        await attempt(
          place,
          () => this.#visit({ place, overrides: this.#overrides, record: parseLine(text) }),
        );
      }
    }
  }

  #offer(
    place: string,
    transcript: Transcript,
    placeOf: (line: number) => string,
  ): void | Promise<void> {
    if (!admit(transcript, placeOf, this.#flags.strict)) return;
    return this.#visit({ place, overrides: this.#overrides, transcript });
  }
}

/** Tells the user where a game contradicts itself. A strict reader then leaves the game out. */
export function admit(
  { warnings }: Transcript,
  placeOf: (line: number) => string,
  strict: boolean = false,
): boolean {
  for (const { line, message } of strict ? warnings.slice(0, 1) : warnings) {
    if (strict) refuse(new InputError(message), placeOf(line));
    else complain(`${placeOf(line)}: ${message}`);
  }
  return !strict || warnings.length === 0;
}

function system<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new InputError(systemReason(error));
  }
}

/** In order of name, with numbers by value. Hidden files and links to folders are left out. */
export function filesBelow(folder: string): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  return system(() => [...Deno.readDirSync(folder)])
    .filter(({ name }) => !name.startsWith("."))
    .sort((a, b) => compare(a.name, b.name))
    .flatMap(({ name, isDirectory }) => {
      if (isDirectory) return filesBelow(join(folder, name));
      return EXTENSIONS.includes(extname(name).toLowerCase()) ? [join(folder, name)] : [];
    });
}

/** By the extension, else by the first line. */
async function formatOf(name: string, source: ByteSource): Promise<string> {
  const extension = extname(name).toLowerCase();
  if (extension === ".gcg" || extension === ".slog") return extension;
  const startOf = (bytes: Uint8Array): string =>
    new TextDecoder().decode(bytes.subarray(0, SNIFFED_BYTES)).trimStart();
  const start = startOf(
    await source.peek((bytes) =>
      bytes.length >= SNIFFED_BYTES || /\S.{3}|\S.*\n/.test(startOf(bytes))
    ),
  );
  return start.startsWith(SLOG_MAGIC) ? ".slog" : /^[#>]/.test(start) ? ".gcg" : ".jsonl";
}

function parseLine(text: string | undefined): Record<string, unknown> {
  if (text === undefined) throw new InputError(`Line is over ${MAX_LINE_LENGTH} characters long`);
  const line = text.trim();
  if (/^(\[\s*(\{|$)|\{$)/.test(line)) {
    throw new InputError(
      "Expected one record a line, not an array or indented JSON; jq -c makes that",
    );
  }
  if (line[0] !== "{") return { type: "position", cgp: line };
  return parseJson(line) as Record<string, unknown>;
}
