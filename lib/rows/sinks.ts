// Where rows go: frames of a stream, or files. Memory stays flat however many there are.
import { UsageError } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { cannotWrite, writeFile } from "../host/files.ts";
import { Spool } from "../host/spool.ts";
import { bytesOf, formatHead, lengthBytes, type Metadata } from "./safetensors.ts";
import { bytesInRow, type RowLayout, type Rows, rowsBetween } from "./tensors.ts";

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
 * stream, so that a reader can tell its end from a writer that died.
 */
export function frames(
  layout: RowLayout,
  metadata: Metadata,
  rowsInFrame: number,
  write: (bytes: Uint8Array) => void,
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
    finish: () => parts.finish().then(() => write(lengthBytes(0))),
  };
}

/** A .safetensors file. It appears whole, at `finish`, or not at all. */
export class RowFile implements RowSink {
  readonly path: string;
  count = 0;
  readonly #layout: RowLayout;
  readonly #metadata: Metadata;
  /** By tensor, as the format keeps each in one piece. */
  readonly #spools: Spool[];

  constructor(path: string, layout: RowLayout, metadata: Metadata) {
    this.path = path;
    this.#layout = layout;
    this.#metadata = metadata;
    this.#spools = this.#writing(() => layout.map(() => new Spool(path)));
  }

  add(rows: Rows): void {
    this.count += rows.count;
    this.#writing(() =>
      this.#layout.forEach((tensor, index) => this.#spools[index].add(bytesOf(rows, tensor)))
    );
  }

  async finish(): Promise<void> {
    try {
      await writeFile(this.path, this.#chunks());
    } finally {
      for (const spool of this.#spools) spool.close();
    }
  }

  *#chunks(): Generator<Uint8Array> {
    yield formatHead(this.#layout, this.count, this.#metadata);
    for (const spool of this.#spools) yield* spool.pour();
  }

  #writing<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw cannotWrite(this.path, error);
    }
  }
}

/** How many rows a file of at most `bytes` can hold. */
export function rowsThatFit(layout: RowLayout, metadata: Metadata, bytes: number): number {
  const rowBytes = bytesInRow(layout);
  const head = formatHead(layout, Math.floor(bytes / rowBytes), metadata).length;
  const rows = Math.floor((bytes - head) / rowBytes);
  if (rows >= 1) return rows;
  throw new UsageError(`A shard of ${bytes} bytes is too small for a row of ${rowBytes}`);
}
