// A run's games in .slog files of a fixed number of games each.
import { join } from "node:path";
import type { SlogGame } from "./encode.ts";
import { SlogWriter } from "./file.ts";

export class SlogBatches {
  readonly #folder: string;
  readonly #prefix: string;
  readonly #size: number;
  #writer?: SlogWriter;

  /** A file is named for its first game, so shards never clash, and a rerun replaces its own. */
  constructor(folder: string, prefix: string, size: number) {
    this.#folder = folder;
    this.#prefix = prefix;
    this.#size = size;
  }

  async add(game: SlogGame, index: number): Promise<void> {
    const name = `${this.#prefix}-${`${index + 1}`.padStart(9, "0")}.slog`;
    this.#writer ??= new SlogWriter(join(this.#folder, name));
    this.#writer.add(game);
    if (this.#writer.games >= this.#size) await this.finish();
  }

  async finish(): Promise<void> {
    const writer = this.#writer;
    this.#writer = undefined;
    await writer?.finish();
  }
}
