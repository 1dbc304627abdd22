// What passes between a page and the engine in its tab, beside the lines of their conversation.
import type { SITE_PATHS } from "../page/site.ts";

export type PageName = keyof typeof SITE_PATHS;

/** The user's choices for this device. */
export interface Preferences {
  readonly threads: number;
  readonly usesWordMap: boolean;
}

export interface Opening extends Preferences {
  readonly page: PageName;
  readonly seed?: number;
}

export interface ListedLexicon {
  readonly name: string;
  readonly isBundled: boolean;
  readonly hasLeaves: boolean;
}

export interface Holdings {
  readonly lexica: readonly ListedLexicon[];
  readonly games: number;
  readonly studies: number;
}

/** What became of one of the user's files. */
export interface Outcome {
  readonly text: string;
  readonly isFault?: boolean;
}

/** What the settings page may ask. */
export interface Chores {
  holdings(): Promise<Holdings>;
  addLexica(files: readonly File[]): Promise<Outcome[]>;
  removeLexicon(name: string): Promise<void>;
  /** A zip. */
  exportGames(): Promise<Uint8Array<ArrayBuffer>>;
  importGames(files: readonly File[]): Promise<Outcome[]>;
}

export type Order =
  | { readonly open: Opening }
  | { readonly line: string }
  | { readonly chore: keyof Chores; readonly parameters: readonly unknown[]; readonly id: number }
  /** Answered by `closed`, once all is saved. */
  | { readonly close: true };

export type Report =
  | { readonly state: "listening" | "open" | "closed" }
  | { readonly line: string }
  | { readonly id: number; readonly result?: unknown; readonly fault?: string }
  | { readonly warning: string }
  | { readonly failure: string };
