// Whatever the command line names: files, folders or standard input, in any of the formats.
import { extname, join } from "node:path";
import { ByteSource } from "../base/byte_source.ts";
import { InputError, ModelError, OutputError, quote, UsageError } from "../base/errors.ts";
import { isForeign } from "../formats/foreign_records.ts";
import { isGameRecord } from "../formats/game_record_reader.ts";
import { GcgError, splitGames } from "../formats/gcg/split.ts";
import { type Fields, readRecords } from "../formats/records.ts";
import type { SlogGame } from "../formats/slog/encode.ts";
import { sniff } from "../formats/sniff.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { chunksOf, systemReason } from "../host/files.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import { type FlagValues, optionalFlag, RULES_FLAGS, switchFlag } from "./flags.ts";
import { complain, leaveOut, refuse } from "./messages.ts";
import { overridesOf } from "./overrides.ts";
import { orStandardInput } from "./standard_input.ts";

const EXTENSIONS = [".gcg", ".slog", ".json", ".jsonl", ".cgp"];
/** Notepad adds this to a name. */
const ADDED_EXTENSION = /(?<=\.gcg)\.txt$/;

function encodingNamed(name: string): string {
  try {
    return new TextDecoder(name.replace(/^latin-1$/i, "latin1").replace(/^utf16/i, "utf-16"))
      .encoding;
  } catch {
    throw new UsageError(`Unknown encoding ${quote(name)}`);
  }
}

export const INPUT_FLAGS = {
  ...RULES_FLAGS,
  encoding: optionalFlag(
    "NAME",
    "of the input (default: UTF-8, or what a GCG declares)",
    encodingNamed,
  ),
  strict: switchFlag("refuse a game that contradicts itself"),
};

export type InputFlags = Partial<FlagValues<typeof INPUT_FLAGS>>;

/** Our JSON or a bare CGP is a record; a game in any other format is a transcript. */
export type Input =
  & { readonly place: string; readonly overrides: Overrides }
  & ({ readonly record: Record<string, unknown> } | ReadGame);

export interface ReadGame {
  readonly transcript: Transcript;
  /** For its warnings, which have not been told yet. */
  placeOf(line: number): string;
  /** The same text under other rules, where that is possible. */
  reread?(overrides: Overrides): Transcript;
  /** From a .slog, whose games are replayed only when `transcript` is asked for. */
  readonly stored?: { readonly file: string; readonly game: SlogGame };
}

export type Visit<Item> = (item: Item) => void | Promise<void>;

/** Visits each input in order. One that cannot be read or used is refused, and the rest go on. */
export async function forEachInput(
  paths: readonly string[],
  flags: InputFlags,
  visit: Visit<Input>,
): Promise<void> {
  const reader = new Reader(flags, await overridesOf(flags), visit);
  for (const path of orStandardInput(paths)) await reader.read(path);
}

/** Runs one input's work. A failure to write, or of the model, is not that input's fault, and ends the command. */
export async function attempt(place: string, work: () => void | Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (error instanceof OutputError || error instanceof ModelError) throw error;
    refuse(
      error,
      error instanceof GcgError ? `${place.replace(/:\d+$/, "")}:${error.line}` : place,
    );
  }
}

let loadedReaders: Promise<typeof import("../formats/game_readers.ts")> | undefined;

/** Deno reads ahead through a literal `import()`, so the name is computed to keep it off start-up. */
function gameReaders(): NonNullable<typeof loadedReaders> {
  return loadedReaders ??= import(new URL("../formats/game_readers.ts", import.meta.url).href);
}

class Reader {
  readonly #flags: InputFlags;
  readonly #overrides: Overrides;
  readonly #visit: Visit<Input>;
  /** A folder may hold JSON of any kind, such as settings or a summary of its games. */
  readonly #unaskedJson = new Set<string>();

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
    for (const path of files) {
      if (extname(path).toLowerCase() === ".json") this.#unaskedJson.add(path);
      await this.read(path);
      this.#unaskedJson.delete(path);
    }
  }

  async #readSource(
    name: string,
    chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  ): Promise<void> {
    const source = new ByteSource(chunks);
    const extension = extname(name).toLowerCase();
    const { format, encoding } = await sniff(source, this.#flags.encoding, extension);
    if (format === "gcg") await this.#readGcg(name, source);
    else if (format === "slog") await this.#readSlog(name, source);
    else await this.#readRecords(name, source, encoding);
  }

  async #readGcg(name: string, source: ByteSource): Promise<void> {
    const { parseGcg } = await gameReaders();
    let count = 0;
    for await (const lines of splitGames(source, this.#flags.encoding)) {
      const id = ++count === 1 ? name : `${name}#${count}`;
      const place = lines.length > 0 ? `${name}:${lines[0].number}` : name;
      const reread = (overrides: Overrides): Transcript => parseGcg(lines, id, overrides);
      await attempt(
        place,
        () => this.#offer(place, reread(this.#overrides), (line) => `${name}:${line}`, reread),
      );
    }
  }

  async #readSlog(name: string, source: ByteSource): Promise<void> {
    const lexicon = this.#overrides.lexicon && lexiconNameOf(this.#overrides.lexicon);
    const { decodeGame, readSlog } = await gameReaders();
    let count = 0;
    for await (const stored of readSlog(source)) {
      const place = `${name}: Game ${++count}`;
      const id = `${name}#${count}`;
      let decoded: Transcript | undefined;
      await attempt(place, () =>
        this.#visit({
          place,
          overrides: this.#overrides,
          stored: { file: name, game: stored },
          get transcript(): Transcript {
            return decoded ??= decodeGame(stored, id, lexicon);
          },
          placeOf: (turn) => `${place}: Turn ${turn}`,
        }));
    }
  }

  async #readRecords(name: string, source: ByteSource, encoding?: string): Promise<void> {
    const isUnasked = this.#unaskedJson.has(name);
    let [games, isUsed] = [0, false];
    for await (const batch of readRecords(source, encoding)) {
      for (const found of batch) {
        if (isUnasked && "record" in found && !holdsGame(found.record)) continue;
        isUsed = true;
        const place = `${name}:${found.line}${found.item ? `: Item ${found.item}` : ""}`;
        await attempt(place, () => {
          if ("fault" in found) throw new InputError(found.fault);
          const { record } = found;
          if (!isForeign(record)) return this.#visit({ place, overrides: this.#overrides, record });
          return this.#readForeign(place, record, ++games === 1 ? name : `${name}#${games}`);
        });
      }
    }
    if (!isUsed && /\.json$/i.test(name)) leaveOut(`${name}: No game or position in this file`);
  }

  async #readForeign(place: string, record: Fields, id: string): Promise<void> {
    const { foreignGames } = await gameReaders();
    for (const { transcript, unit } of await foreignGames(record, id, this.#overrides)) {
      await this.#offer(place, transcript, (line) => `${place}: ${unit} ${line}`);
    }
  }

  #offer(
    place: string,
    transcript: Transcript,
    placeOf: ReadGame["placeOf"],
    reread?: ReadGame["reread"],
  ): void | Promise<void> {
    return this.#visit({ place, overrides: this.#overrides, transcript, placeOf, reread });
  }
}

/** Tells the user where a game contradicts itself. A strict reader then leaves the game out. */
export function admit(
  { warnings }: Pick<Transcript, "warnings">,
  placeOf: (line: number) => string,
  strict: boolean = false,
): boolean {
  for (const { line, message } of strict ? warnings.slice(0, 1) : warnings) {
    if (strict) refuse(new InputError(message), placeOf(line));
    else complain(`${placeOf(line)}: ${message}`);
  }
  return !strict || warnings.length === 0;
}

function holdsGame(record: Fields): boolean {
  return isForeign(record) || isGameRecord(record) || "cgp" in record;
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
      const extension = extname(name.toLowerCase().replace(ADDED_EXTENSION, ""));
      return EXTENSIONS.includes(extension) ? [join(folder, name)] : [];
    });
}
