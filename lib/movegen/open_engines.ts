// The engines that were used last, each opened once for all who agree on its lexicon and rules.
import { MOST_OPEN_ENGINES } from "../host/room.ts";
import type { Rules } from "../rules/rules.ts";
import { type Engine, type EngineOptions, openEngine } from "./engine.ts";
import { SEARCHES_THAT_REPAY_WORD_MAP, useWordMap } from "./word_map.ts";

type SharedOptions = Omit<EngineOptions, "lexicon" | "keepTiles">;

interface Opened {
  engine: Promise<Engine>;
  searches: number;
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
    const opened = this.#opened.get(key) ??
      { engine: openEngine(rules, { ...this.#options, lexicon, keepTiles: true }), searches: 0 };
    this.#opened.delete(key);
    this.#opened.set(key, opened);
    if (this.#opened.size > MOST_OPEN_ENGINES) {
      this.#opened.delete(this.#opened.keys().next().value!);
    }
    const engine = await opened.engine;
    opened.searches += searches;
    if (opened.searches >= SEARCHES_THAT_REPAY_WORD_MAP) {
      await useWordMap(engine, this.#options.reporter);
    }
    return engine;
  }

  /** So that the next `open` tries again, as a server must once the user has fetched a lexicon. */
  forgetFailures(): void {
    for (const [key, { engine }] of this.#opened) engine.catch(() => this.#opened.delete(key));
  }
}
