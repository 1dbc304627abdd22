import { Buffer } from "node:buffer";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { chunksOf, destinationOf, writeAll } from "./files.ts";

const PIECES_AT_ONCE = 2048;
/** A piece this large is worth a write of its own. */
const LARGE_PIECE = 2 ** 12;

/** Bytes that wait in a file with no name, so that nothing is left if the process is killed. */
export class Spool {
  length = 0;
  readonly #file: Deno.FsFile;
  #waiting: Uint8Array[] = [];

  /** Waits on the disk that `output` will be written to, as that must have room for it anyway. */
  constructor(output: string) {
    const destination = destinationOf(output);
    const folder = destination.isStream ? tmpdir() : dirname(destination.path);
    const path = join(folder, `.${crypto.randomUUID()}.tmp`);
    Deno.mkdirSync(folder, { recursive: true });
    this.#file = Deno.openSync(path, { createNew: true, read: true, write: true });
    Deno.removeSync(path);
  }

  add(bytes: Uint8Array): void {
    this.length += bytes.length;
    if (bytes.length >= LARGE_PIECE) {
      this.#flush();
      writeAll(this.#file, bytes);
    } else if (this.#waiting.push(new Uint8Array(bytes)) >= PIECES_AT_ONCE) this.#flush();
  }

  *drain(): Generator<Uint8Array> {
    this.#flush();
    this.#file.seekSync(0, Deno.SeekMode.Start);
    yield* chunksOf(this.#file);
  }

  close(): void {
    this.#file.close();
  }

  #flush(): void {
    writeAll(this.#file, Buffer.concat(this.#waiting));
    this.#waiting = [];
  }
}
