// The saved games, as a list to choose from.
import { InputError, quote } from "../base/errors.ts";
import { plainLine } from "../base/text.ts";
import { hasResult } from "../formats/concession.ts";
import { readGames } from "../formats/read_games.ts";
import type { Overrides } from "../game/setting.ts";
import { isTurn, type Transcript } from "../game/transcript.ts";
import type { SavedGame } from "./choice_schema.ts";
import type { GameStore, StoredGame } from "./game_store.ts";

export class SavedList {
  readonly #store: GameStore;
  readonly #overrides: Overrides;

  constructor(store: GameStore, overrides: Overrides) {
    this.#store = store;
    this.#overrides = overrides;
  }

  /** So many, after the first `skip`, the last saved first; and how many there are. */
  async page(skip: number, count: number): Promise<{ games: SavedGame[]; total: number }> {
    const stored = await this.#store.list();
    const games = await Promise.all(stored.slice(skip, skip + count).map((at) => this.#entry(at)));
    return { games, total: stored.length };
  }

  /** A page may name no file but those of the list. */
  async open(file: string): Promise<Transcript> {
    if ((await this.#store.list()).some((stored) => stored.file === file)) return this.#read(file);
    throw new InputError(`${quote(file)} is not among the saved games`);
  }

  /** A game keeps its own lexicon and board. Only the command line can say where their files are. */
  async #read(file: string): Promise<Transcript> {
    const bytes = await this.#store.read(file);
    const { tiles, layout } = this.#overrides;
    const [game] = await readGames(bytes).catch(() => readGames(bytes, { tiles, layout }));
    if (!game) throw new InputError("The file holds no game");
    return game;
  }

  async #entry(stored: StoredGame): Promise<SavedGame> {
    try {
      const { header, scores, events, end } = await this.#read(stored.file);
      return {
        ...stored,
        names: header.players.map(({ name }) => plainLine(name)),
        scores,
        lexicon: header.lexicon && plainLine(header.lexicon),
        turns: events.filter(({ action }) => isTurn(action)).length,
        over: hasResult({ ...header, end }),
      };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...stored, names: [], scores: [], turns: 0, over: false, fault: error.message };
    }
  }
}
