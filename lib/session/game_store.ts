// Where a table keeps its games, and the last choice of a new one. It is all that a table stores.

export const MOST_SAVED_BYTES = 2 ** 20;

export interface StoredGame {
  readonly file: string;
  /** In milliseconds since 1970. */
  readonly savedAt: number;
}

export interface GameStore {
  /** The last saved comes first. */
  list(): Promise<StoredGame[]>;
  read(file: string): Promise<Uint8Array<ArrayBuffer>>;
  write(file: string, gcg: string | Uint8Array): Promise<void>;
  remove(file: string): Promise<void>;
  /** A name that no game has. */
  newFile(): string;
  /** The name under which `list` gives a file. */
  listedName(file: string): string;
  readChoice(): Promise<string>;
  writeChoice(json: string): Promise<void>;
}
