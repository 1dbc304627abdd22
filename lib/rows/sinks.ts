// Where rows go: frames of a stream, or files. Memory stays flat however many there are.
import { type InputError, UsageError } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { Draft } from "../host/draft.ts";
import { cannotWrite, destinationOf, writeFile } from "../host/files.ts";
import { Spool } from "../host/spool.ts";
import { bytesOf, formatHead, lengthBytes, type Metadata } from "./safetensors.ts";
import {
  bytesInRow,
  type RowLayout,
  type Rows,
  rowsBetween,
  type TensorLayout,
} from "./tensors.ts";

/** It may keep the rows that it is given, so they must not be changed afterwards. */
export interface RowSink {
  add(rows: Rows): void | Promise<void>;
  finish(): void | Promise<void>;
}

/** Cuts rows into parts of `size`, the last perhaps shorter, and gives each a sink of its own. */
export class Parts implements RowSink {
  readonly #layout: RowLayout;
  readonly #size: number;
  readonly #open: () => RowSink;
  #part?: RowSink;
  #room = 0;

  constructor(layout: RowLayout, size: number, open: () => RowSink) {
    this.#layout = layout;
    this.#size = size;
    this.#open = open;
  }

  async add(rows: Rows): Promise<void> {
    for (let start = 0; start < rows.count;) {
      if (!this.#part) [this.#part, this.#room] = [this.#open(), this.#size];
      const count = Math.min(this.#room, rows.count - start);
      await this.#part.add(rowsBetween(this.#layout, rows, start, start += count));
      if ((this.#room -= count) === 0) await this.finish();
    }
  }

  async finish(): Promise<void> {
    const part = this.#part;
    this.#part = undefined;
    await part?.finish();
  }
}

/**
 * Each frame is 8 bytes with its length, then a whole safetensors file. A length of 0 ends the
 * stream if it `isWhole`, so that a reader can tell its end from a writer that failed.
 */
export function frames(
  layout: RowLayout,
  metadata: Metadata,
  rowsInFrame: number,
  write: (bytes: Uint8Array) => void,
  isWhole: () => boolean,
): RowSink {
  const parts = new Parts(layout, rowsInFrame, () => {
    const pieces: Rows[] = [];
    return {
      add: (rows) => void pieces.push(rows),
      finish(): void {
        const count = sum(pieces.map(({ count }) => count));
        const head = formatHead(layout, count, metadata);
        write(lengthBytes(head.length + count * bytesInRow(layout)));
        write(head);
        for (const tensor of layout) for (const rows of pieces) write(bytesOf(rows, tensor));
      },
    };
  });
  return {
    add: (rows) => parts.add(rows),
    async finish(): Promise<void> {
      await parts.finish();
      if (isWhole()) write(lengthBytes(0));
    },
  };
}

/** More than any file can hold, so the head for so many has room for the true one. */
const MOST_ROWS = 2 ** 36;

function headRoom(layout: RowLayout, metadata: Metadata): number {
  return formatHead(layout, MOST_ROWS, metadata).length;
}

/**
 * A .safetensors file. It appears whole, at `finish`, or not at all. The format keeps each tensor in
 * one piece, so the largest goes straight to its place and the others wait to follow it.
 */
export class RowFile implements RowSink {
  readonly path: string;
  count = 0;
  /** In the file's order. */
  readonly #layout: RowLayout;
  readonly #metadata: Metadata;
  readonly #headRoom: number;
  /** None for a FIFO or a device, which must get the head first. */
  readonly #draft?: Draft;
  /** Of the tensors that do not go straight to the draft. */
  readonly #spools = new Map<TensorLayout, Spool>();

  constructor(path: string, layout: RowLayout, metadata: Metadata) {
    // What follows the first must still start on a multiple of 4 bytes.
    const [first] = layout.filter((tensor) => bytesInRow([tensor]) % 4 === 0)
      .sort((a, b) => bytesInRow([b]) - bytesInRow([a]));
    this.path = path;
    this.#layout = [first, ...layout.filter((tensor) => tensor !== first)];
    this.#metadata = metadata;
    this.#headRoom = headRoom(layout, metadata);
    try {
      if (!destinationOf(path).isStream) this.#draft = new Draft(path, this.#headRoom);
      for (const tensor of this.#layout.slice(this.#draft ? 1 : 0)) {
        this.#spools.set(tensor, new Spool(path));
      }
    } catch (error) {
      throw this.#failure(error);
    }
  }

  add(rows: Rows): void {
    this.count += rows.count;
    try {
      for (const tensor of this.#layout) {
        (this.#spools.get(tensor) ?? this.#draft!).add(bytesOf(rows, tensor));
      }
    } catch (error) {
      throw this.#failure(error);
    }
  }

  async finish(): Promise<void> {
    const head = formatHead(this.#layout, this.count, this.#metadata, this.#headRoom);
    const rest = this.#spools.values().flatMap((spool) => spool.drain());
    try {
      if (this.#draft) {
        for (const bytes of rest) this.#draft.add(bytes);
        this.#draft.finish(head);
      } else {
        await writeFile(
          this.path,
          ReadableStream.from([[head], rest].values().flatMap((part) => part)),
        );
      }
    } catch (error) {
      throw this.#failure(error);
    } finally {
      for (const spool of this.#spools.values()) spool.close();
    }
  }

  #failure(error: unknown): InputError {
    this.#draft?.discard();
    return cannotWrite(this.path, error);
  }
}

/** How many rows a file of at most `bytes` can hold. */
export function rowsThatFit(layout: RowLayout, metadata: Metadata, bytes: number): number {
  const rowBytes = bytesInRow(layout);
  const rows = Math.floor((bytes - headRoom(layout, metadata)) / rowBytes);
  if (rows >= 1) return rows;
  throw new UsageError(`A shard of ${bytes} bytes is too small for a row of ${rowBytes}`);
}
