// Reads files, folders and standard input, in any of the formats.
import { ByteSource } from "../base/byte_source.ts";
import { InputError } from "../base/errors.ts";
import { isForeign, isGameRecord } from "../formats/record_kinds.ts";
import { splitGames } from "../formats/gcg/split.ts";
import { type Fields, readRecords } from "../formats/records.ts";
import { sniff } from "../formats/sniff.ts";
import type { Overrides } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import { chunksOf, systemReason } from "../host/files.ts";
import { extname, join } from "../host/system_paths.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import {
  attempt,
  type CatchUp,
  type Input,
  type InputFlags,
  type ReadGame,
  type Visit,
} from "./inputs.ts";
import { leaveOut } from "./messages.ts";
import { load } from "./on_demand.ts";

const CHUNK_BYTES = 64 * 1024;
const EXTENSIONS = [".gcg", ".slog", ".json", ".jsonl", ".cgp"];
/** Notepad adds this to a name. */
const ADDED_EXTENSION = /(?<=\.gcg)\.txt$/;

export class InputReader {
  readonly #flags: InputFlags;
  readonly #overrides: Overrides;
  readonly #visit: Visit<Input>;
  readonly #catchUp?: CatchUp;
  /** A folder may hold JSON of any kind, such as settings or a summary of its games. */
  readonly #unaskedJson = new Set<string>();

  constructor(flags: InputFlags, overrides: Overrides, visit: Visit<Input>, catchUp?: CatchUp) {
    this.#flags = flags;
    this.#overrides = overrides;
    this.#visit = visit;
    this.#catchUp = catchUp;
  }

  async read(path: string): Promise<void> {
    await this.#catchUp?.();
    if (path === "-") {
      return await attempt("stdin", () => this.#readSource("stdin", standardInput()));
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
    const source = new ByteSource(this.#catchUp ? pausing(chunks, this.#catchUp) : chunks);
    const extension = extname(name).toLowerCase();
    const { format, encoding } = await sniff(source, this.#flags.encoding, extension);
    if (format === "gcg") await this.#readGcg(name, source);
    else if (format === "slog") await this.#readSlog(name, source);
    else await this.#readRecords(name, source, encoding);
  }

  async #readGcg(name: string, source: ByteSource): Promise<void> {
    const { parseGcg } = await load("../formats/gcg/parse.ts");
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
    const { decodeGame } = await load("../formats/slog/decode.ts");
    const { readSlog } = await load("../formats/slog/file.ts");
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
    const { foreignGames } = await load("../formats/foreign_games.ts");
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

/** Not `Deno.stdin.readable`, since web streams take 4 ms to load. */
async function* standardInput(): AsyncGenerator<Uint8Array> {
  const chunk = new Uint8Array(CHUNK_BYTES);
  for (let count; (count = await Deno.stdin.read(chunk)) !== null;) yield chunk.slice(0, count);
}

async function* pausing(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  catchUp: CatchUp,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunks) {
    yield chunk;
    await catchUp();
  }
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
