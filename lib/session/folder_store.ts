// Saved games as GCG files in the user's data folder, or anywhere else that the user named.
import {
  destinationOf,
  filesIn,
  isFile,
  readFile,
  readText,
  removeFile,
  writeFile,
} from "../host/files.ts";
import { dirname, join, resolve } from "../host/paths.ts";
import { type GameStore, MOST_SAVED_BYTES, type StoredGame } from "./game_store.ts";

/** A file in the games' folder that holds the path of a game saved elsewhere. */
const POINTER = ".path";
/** Files' times are coarse, and they tell which game was the last. */
const TICK_MILLISECONDS = 15;

export class FolderStore implements GameStore {
  readonly folder: string;
  readonly #choiceFile: string;
  #lastStamp = 0;
  #lastWritten?: string;

  constructor(dataFolder: string) {
    this.folder = resolve(dataFolder, "games");
    this.#choiceFile = join(dataFolder, "new_game.json");
  }

  async list(): Promise<StoredGame[]> {
    const found: StoredGame[] = [];
    for (const name of filesIn(this.folder).toReversed()) {
      if (!name.endsWith(".gcg") && !name.endsWith(POINTER)) continue;
      const own = join(this.folder, name);
      const file = name.endsWith(POINTER)
        ? await readText(own, MOST_SAVED_BYTES).catch(() => "")
        : own;
      if (!await isFile(file)) continue;
      found.push({ file, savedAt: Number(destinationOf(file).info?.mtime) });
    }
    return found.sort((a, b) => b.savedAt - a.savedAt);
  }

  read(file: string): Promise<Uint8Array<ArrayBuffer>> {
    return readFile(file, MOST_SAVED_BYTES);
  }

  async write(file: string, gcg: string | Uint8Array): Promise<void> {
    const isAnother = file !== this.#lastWritten;
    if (isAnother && this.#lastWritten) {
      await new Promise((resolve) => setTimeout(resolve, TICK_MILLISECONDS));
    }
    await writeFile(file, gcg);
    this.#lastWritten = file;
    if (isAnother) await this.#pointTo(resolve(file));
  }

  remove(file: string): Promise<void> {
    return removeFile(file);
  }

  newFile(): string {
    this.#lastStamp = Math.max(Date.now(), this.#lastStamp + 1);
    const stamp = new Date(this.#lastStamp).toISOString().replace(/[T:.]/g, "-").slice(0, -1);
    return join(this.folder, `${stamp}.gcg`);
  }

  listedName(file: string): string {
    return resolve(file);
  }

  readChoice(): Promise<string> {
    return readText(this.#choiceFile, MOST_SAVED_BYTES);
  }

  writeChoice(json: string): Promise<void> {
    return writeFile(this.#choiceFile, `${json}\n`);
  }

  async #pointTo(path: string): Promise<void> {
    if ((dirname(path) === this.folder && path.endsWith(".gcg")) || !await isFile(path)) return;
    const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(path));
    const name = new BigUint64Array(digest)[0].toString(36);
    // The game itself is safe, even where the data folder cannot be written.
    await writeFile(join(this.folder, name + POINTER), path).catch(() => {});
  }
}
