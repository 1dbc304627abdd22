import { dirname } from "node:path";
import { checkReplaceable, destinationOf, temporaryBeside, writeAll } from "./files.ts";

/**
 * A large file that is written under a temporary name, its start last, and then takes its place.
 * One that is not finished is removed when the process exits.
 */
export class Draft {
  readonly #path: string;
  readonly #temporary: string;
  readonly #file: Deno.FsFile;
  readonly #onExit = (): void => this.discard();
  #isOpen = true;

  /** Not for a FIFO or a device. The first `startBytes` are left for `finish`. */
  constructor(output: string, startBytes: number) {
    const destination = destinationOf(output);
    checkReplaceable(destination);
    this.#path = destination.path;
    this.#temporary = temporaryBeside(destination.path);
    Deno.mkdirSync(dirname(destination.path), { recursive: true });
    const mode = destination.info?.mode ?? undefined;
    this.#file = Deno.openSync(this.#temporary, { createNew: true, write: true, mode });
    addEventListener("unload", this.#onExit);
    this.#file.seekSync(startBytes, Deno.SeekMode.Start);
  }

  add(bytes: Uint8Array): void {
    writeAll(this.#file, bytes);
  }

  finish(start: Uint8Array): void {
    this.#file.seekSync(0, Deno.SeekMode.Start);
    writeAll(this.#file, start);
    this.#close();
    Deno.renameSync(this.#temporary, this.#path);
    removeEventListener("unload", this.#onExit);
  }

  discard(): void {
    removeEventListener("unload", this.#onExit);
    this.#close();
    try {
      Deno.removeSync(this.#temporary);
    } catch {
      // Its folder is gone, or the file has taken its place.
    }
  }

  #close(): void {
    if (this.#isOpen) this.#file.close();
    this.#isOpen = false;
  }
}
