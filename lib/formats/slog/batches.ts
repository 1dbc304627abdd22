// A run's games in .slog files of a fixed number of games each.
import { join } from "../../host/paths.ts";
import type { SlogGame } from "./encode.ts";
import { SlogWriter } from "./file.ts";

/** A file is named for its first game, so shards never clash, and a rerun replaces its own. */
export function batchPath(folder: string, seed: number, firstIndex: number): string {
  return join(folder, `${seed}-${`${firstIndex + 1}`.padStart(9, "0")}.slog`);
}

export class SlogBatches {
  readonly #folder: string;
  readonly #seed: number;
  readonly #size: number;
  #writer?: SlogWriter;

  constructor(folder: string, seed: number, size: number) {
    this.#folder = folder;
    this.#seed = seed;
    this.#size = size;
  }

  async add(game: SlogGame, index: number): Promise<void> {
    this.#writer ??= new SlogWriter(batchPath(this.#folder, this.#seed, index));
    this.#writer.add(game);
    if (this.#writer.games >= this.#size) await this.finish();
  }

  async finish(): Promise<void> {
    const writer = this.#writer;
    this.#writer = undefined;
    await writer?.finish();
  }
}
