// A training run's folder: one trainer at a time, and a checkpoint that is always whole.
import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { InputError, OutputError } from "../base/errors.ts";
import { isFile, readFile, systemReason, writeFile } from "../host/files.ts";
import type { Settings } from "./run_types.ts";

const MAGIC = "TPCK";
const VERSION = 1;
const HEAD_BYTES = 16;
const MAX_CHECKPOINT_BYTES = 2 ** 31;

export interface Checkpoint<State> {
  readonly state: State;
  readonly arrays: readonly Float32Array[];
}

/** Whether a trainer has ever worked here. */
export function isRunFolder(path: string): boolean {
  return ["lock", "checkpoint"].some((name) => existsSync(join(path, name)));
}

export class RunFolder {
  readonly path: string;
  readonly settings: Settings;
  readonly #lock: Deno.FsFile;

  /** `settings` are what a run must not change when it goes on. */
  constructor(path: string, settings: Settings) {
    this.path = path;
    this.settings = settings;
    try {
      Deno.mkdirSync(path, { recursive: true });
      this.#lock = Deno.openSync(this.file("lock"), { create: true, write: true });
    } catch (error) {
      throw new OutputError(`${path}: Cannot write: ${systemReason(error)}`);
    }
    // The system lets go of the lock when its holder dies, however it dies.
    if (!this.#lock.tryLockSync(true)) {
      this.#lock.close();
      throw new InputError(`${path}: Another trainer is using this folder`);
    }
    for (const { name } of Deno.readDirSync(path)) {
      if (/^\..*\.[\da-f-]{36}\.tmp$/.test(name)) Deno.removeSync(this.file(name));
    }
  }

  file(...parts: string[]): string {
    return join(this.path, ...parts);
  }

  async save<State>({ state, arrays }: Checkpoint<State>): Promise<void> {
    const lengths = arrays.map(({ length }) => length);
    const text = Buffer.from(JSON.stringify({ settings: this.settings, state, lengths }));
    const parts = [
      text,
      ...arrays.map(({ buffer, byteOffset, byteLength }) =>
        Buffer.from(buffer, byteOffset, byteLength)
      ),
    ];
    const body = Buffer.concat(parts);
    const head = Buffer.from(Uint32Array.of(0, VERSION, text.length, crc32(body)).buffer);
    head.write(MAGIC);
    await writeFile(this.file("checkpoint"), ReadableStream.from([head, body]));
  }

  /** Nothing in a new run. */
  async load<State>(): Promise<Checkpoint<State> | undefined> {
    const stored = await readCheckpoint<State>(this.path);
    if (stored) this.#checkSettings(stored.settings);
    return stored && { state: stored.state, arrays: stored.arrays };
  }

  [Symbol.dispose](): void {
    this.#lock.close();
  }

  #checkSettings(stored: Settings): void {
    for (const [name, value] of Object.entries(this.settings)) {
      if (stored[name] === value) continue;
      throw new InputError(
        `${this.path}: The run was started with ${name} ${stored[name] ?? "unset"}, not ` +
          `${value ?? "unset"}; give the same again, or use another folder`,
      );
    }
  }
}

/** Nothing in a new run. */
export async function readCheckpoint<State>(
  folder: string,
): Promise<Checkpoint<State> & { settings: Settings } | undefined> {
  const path = join(folder, "checkpoint");
  if (!await isFile(path)) return undefined;
  const { buffer } = await readFile(path, MAX_CHECKPOINT_BYTES);
  const bytes = Buffer.from(buffer);
  const isOurs = bytes.length > HEAD_BYTES && bytes.toString("latin1", 0, 4) === MAGIC;
  if (isOurs && bytes.readUInt32LE(4) !== VERSION) {
    throw new InputError(`${path}: Written by a later version of tilepipe`);
  }
  if (!isOurs || bytes.readUInt32LE(12) !== crc32(bytes.subarray(HEAD_BYTES))) {
    throw new InputError(`${path}: The checkpoint is damaged; remove it to start the run again`);
  }
  let at = HEAD_BYTES + bytes.readUInt32LE(8);
  const { settings, state, lengths } = JSON.parse(bytes.toString("utf8", HEAD_BYTES, at));
  const arrays = lengths.map((length: number) =>
    new Float32Array(buffer.slice(at, at += 4 * length))
  );
  return { settings, state, arrays };
}
