// The .slog file of Scribblez, version 10: a header, an entry for each game, then their bodies.

import { ByteSource } from "../../base/byte_source.ts";
import { InputError, OutputError } from "../../base/errors.ts";
import { MAX_EVENTS } from "../../game/transcript.ts";
import { Buffer } from "../../host/bytes.ts";
import { cannotWrite, writeFile } from "../../host/files.ts";
import { Spool } from "../../host/spool.ts";
import { DEAL_BYTES, type SlogEntry, type SlogGame, TURN_BYTES } from "./encode.ts";

export const SLOG_MAGIC = "SLOG";
const MAX_SLOG_GAMES = 10_000_000;
const VERSION = 10;
const HEADER_BYTES = 16;
const ENTRY_BYTES = 24;
const ENTRIES_AT_ONCE = 2048;

function viewOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

function formatEntry(entry: SlogEntry, offset: number): Uint8Array {
  const bytes = Buffer.alloc(ENTRY_BYTES);
  bytes.writeUIntLE(offset, 0, 6);
  bytes.writeUInt32LE(entry.turns, 8);
  bytes.writeUInt16LE(entry.sampledTurn, 12);
  [...entry.scores, ...entry.startingScores].forEach((score, index) =>
    bytes.writeInt16LE(score, 14 + 2 * index)
  );
  bytes.set([entry.eligibleStart, entry.eligibleEnd], 22);
  return bytes;
}

function parseEntry(bytes: Buffer): SlogEntry {
  return {
    turns: bytes.readUInt32LE(8),
    sampledTurn: bytes.readUInt16LE(12),
    scores: [bytes.readInt16LE(14), bytes.readInt16LE(16)],
    startingScores: [bytes.readInt16LE(18), bytes.readInt16LE(20)],
    eligibleStart: bytes[22],
    eligibleEnd: bytes[23],
  };
}

/** Memory is taken only for bytes that have arrived, whatever the header claims. */
export async function* readSlog(source: ByteSource): AsyncGenerator<SlogGame> {
  const take = async (count: number, what: string): Promise<Buffer> => {
    const bytes = await source.take(count);
    if (bytes.length < count) throw new InputError(`The .slog is cut off in ${what}`);
    return viewOf(bytes);
  };
  const header = await take(HEADER_BYTES, "its header");
  if (header.toString("latin1", 0, 4) !== SLOG_MAGIC) throw new InputError("Not a .slog file");
  const [version, flags, games] = [
    header.readUInt16LE(4),
    header.readUInt16LE(6),
    header.readUInt32LE(8),
  ];
  if (version !== VERSION) {
    throw new InputError(`The .slog is of version ${version}, and only ${VERSION} can be read`);
  }
  if (games > MAX_SLOG_GAMES) {
    throw new InputError(`The .slog claims ${games} games; the limit is ${MAX_SLOG_GAMES}`);
  }
  const tables: Buffer[] = [];
  for (let left = games; left > 0; left -= ENTRIES_AT_ONCE) {
    tables.push(await take(Math.min(left, ENTRIES_AT_ONCE) * ENTRY_BYTES, "its table of games"));
  }
  let offset = HEADER_BYTES + games * ENTRY_BYTES;
  let eligibleTurns = 0;
  for (let index = 0; index < games; index++) {
    const bytes = tables[Math.floor(index / ENTRIES_AT_ONCE)]
      .subarray(index % ENTRIES_AT_ONCE * ENTRY_BYTES);
    const entry = parseEntry(bytes);
    const { turns, eligibleStart, eligibleEnd } = entry;
    const isSound = Number(bytes.readBigUInt64LE(0)) === offset && turns <= MAX_EVENTS &&
      eligibleStart <= eligibleEnd && eligibleEnd <= turns;
    if (!isSound) throw new InputError(`The .slog's entry for game ${index + 1} is corrupt`);
    const body = await take(DEAL_BYTES + turns * TURN_BYTES, `game ${index + 1} of ${games}`);
    offset += body.length;
    eligibleTurns += eligibleEnd - eligibleStart;
    yield { ...entry, flags, body };
  }
  if ((await source.take(1)).length > 0) {
    throw new InputError("The .slog goes on after its last game");
  }
  if (eligibleTurns !== header.readUInt32LE(12)) {
    throw new InputError("The .slog's count of eligible turns is corrupt");
  }
}

/** Writes any number of games in flat memory. The file appears whole, at `finish`, or not at all. */
export class SlogWriter {
  readonly path: string;
  games = 0;
  readonly #entries: Spool;
  readonly #bodies: Spool;
  #eligibleTurns = 0;
  #flags = 0;

  constructor(path: string) {
    this.path = path;
    this.#entries = this.#writing(() => new Spool(path));
    this.#bodies = this.#writing(() => new Spool(path));
  }

  add(game: SlogGame): void {
    if (++this.games > MAX_SLOG_GAMES) {
      throw new OutputError(`${this.path}: A .slog holds at most ${MAX_SLOG_GAMES} games`);
    }
    this.#writing(() => {
      this.#entries.add(formatEntry(game, this.#bodies.length));
      this.#bodies.add(game.body);
    });
    this.#eligibleTurns += game.eligibleEnd - game.eligibleStart;
    this.#flags |= game.flags;
  }

  async finish(): Promise<void> {
    try {
      await writeFile(this.path, ReadableStream.from(this.#chunks()));
    } finally {
      this.#entries.close();
      this.#bodies.close();
    }
  }

  async *#chunks(): AsyncGenerator<Uint8Array> {
    const header = Buffer.alloc(HEADER_BYTES);
    header.write(SLOG_MAGIC);
    header.writeUInt16LE(VERSION, 4);
    header.writeUInt16LE(this.#flags, 6);
    header.writeUInt32LE(this.games, 8);
    header.writeUInt32LE(this.#eligibleTurns, 12);
    yield header;
    // Only now is it known where the bodies start.
    const entries = new ByteSource(this.#entries.drain());
    for (let left = this.games; left > 0; left -= ENTRIES_AT_ONCE) {
      const table = viewOf(await entries.take(ENTRIES_AT_ONCE * ENTRY_BYTES));
      for (let at = 0; at < table.length; at += ENTRY_BYTES) {
        table.writeUIntLE(table.readUIntLE(at, 6) + HEADER_BYTES + this.#entries.length, at, 6);
      }
      yield table;
    }
    yield* this.#bodies.drain();
  }

  #writing<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw cannotWrite(this.path, error);
    }
  }
}
