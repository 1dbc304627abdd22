// The engines that were used last, each opened once for all who agree on its lexicon and rules.
import { MOST_OPEN_ENGINES } from "../host/room.ts";
import type { Rules } from "../rules/rules.ts";
import { type Engine, type EngineOptions, loadWordMap, openEngine } from "./engine.ts";

/** A job with fewer searches than this is done before the word map would have paid for itself. */
const SEARCHES_THAT_REPAY_WORD_MAP = 1000;

type SharedOptions = Omit<EngineOptions, "lexicon" | "keepTiles">;

interface Opened {
  engine: Promise<Engine>;
  searches: number;
  wordMap?: Promise<void>;
}

export class OpenEngines {
  readonly #options: SharedOptions;
  readonly #opened = new Map<string, Opened>();

  constructor(options: SharedOptions) {
    this.#options = options;
  }

  /** `searches` is about how many the caller will make. Enough of them bring in the word map. */
  async open(rules: Rules, lexicon: string | undefined, searches: number): Promise<Engine> {
    const key = JSON.stringify([lexicon, {
      ...rules,
      tiles: rules.tiles.name,
      layout: rules.layout.name,
    }]);
    const opened: Opened = this.#opened.get(key) ??
      { engine: openEngine(rules, { ...this.#options, lexicon, keepTiles: true }), searches: 0 };
    this.#opened.delete(key);
    this.#opened.set(key, opened);
    if (this.#opened.size > MOST_OPEN_ENGINES) {
      this.#opened.delete(this.#opened.keys().next().value!);
    }
    const engine = await opened.engine;
    opened.searches += searches;
    if (opened.searches >= SEARCHES_THAT_REPAY_WORD_MAP) {
      await (opened.wordMap ??= loadWordMap().then(({ useWordMap }) =>
        useWordMap(engine, this.#options.reporter)
      ));
    }
    return engine;
  }

  /** So that the next `open` tries again, as a server must once the user has fetched a lexicon. */
  forgetFailures(): void {
    for (const [key, { engine }] of this.#opened) engine.catch(() => this.#opened.delete(key));
  }
}
