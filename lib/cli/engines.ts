// The engine for each record of a stream, opened once for all the records that agree on it.
import { InputError } from "../base/errors.ts";
import { lexiconOf, rulesOf } from "../game/setting.ts";
import { wordJudge } from "../lexicon/judge.ts";
import { type Engine, MOST_OPEN_ENGINES, openEngine } from "../movegen/engine.ts";
import type { Technique } from "../movegen/tuning.ts";
import { SEARCHES_THAT_REPAY_WORD_MAP, useWordMap } from "../movegen/word_map.ts";
import type { EndScoring, Rules } from "../rules/rules.ts";
import { formatWord, letterOf } from "../rules/tiles.ts";
import { type ENGINE_FLAGS, type FlagValues, switchFlag } from "./flags.ts";
import { complain, reporter } from "./messages.ts";
import { overridesOf } from "./overrides.ts";
import type { InputPosition } from "./positions.ts";

export const NO_SHADOW_FLAG = {
  noShadow: switchFlag("search every anchor; the moves are the same, found more slowly"),
};

export type EngineFlags = Partial<FlagValues<typeof ENGINE_FLAGS>> & {
  noShadow?: boolean;
  without?: readonly Technique[];
  endScoring?: EndScoring;
};

interface Opened {
  engine: Promise<Engine>;
  searches: number;
}

export class Engines {
  readonly #flags: EngineFlags;
  readonly #opened = new Map<string, Opened>();

  constructor(flags: EngineFlags) {
    this.#flags = flags;
  }

  /** `searches` is about how many the caller will make. Enough of them bring in the word map. */
  async open(rules: Rules, lexicon: string | undefined, searches: number): Promise<Engine> {
    const { leaves, noShadow, without = [] } = this.#flags;
    const key = JSON.stringify([lexicon, {
      ...rules,
      tiles: rules.tiles.name,
      layout: rules.layout.name,
    }]);
    const switchedOff = noShadow ? ["shadow", "word-map", ...without] as const : without;
    const opened = this.#opened.get(key) ??
      {
        engine: openEngine(rules, { lexicon, leaves, switchedOff, reporter, keepTiles: true }),
        searches: 0,
      };
    this.#opened.delete(key);
    this.#opened.set(key, opened);
    if (this.#opened.size > MOST_OPEN_ENGINES) {
      this.#opened.delete(this.#opened.keys().next().value!);
    }
    const engine = await opened.engine;
    opened.searches += searches;
    if (opened.searches >= SEARCHES_THAT_REPAY_WORD_MAP) await useWordMap(engine, reporter);
    return engine;
  }

  /** So that the next `open` tries again, as a server must once the user has fetched a lexicon. */
  forgetFailures(): void {
    for (const [key, { engine }] of this.#opened) engine.catch(() => this.#opened.delete(key));
  }

  /** For a position whose mover has tiles to analyse. */
  async forPosition(
    { position, lexicon, place, newWords = [] }: InputPosition,
    searches: number,
  ): Promise<Engine> {
    if (position.rack.length === 0) {
      throw new InputError("The rack of the player to move is unknown; give it with --rack");
    }
    const engine = await this.open(position.rules, lexicon, searches);
    const isWord = wordJudge(engine.lexicon.graph, engine.rules.variant);
    const phonies = newWords.filter((word) => !isWord(word.map(letterOf)))
      .map((word) => formatWord(engine.rules.tiles, word));
    if (phonies.length > 0) {
      complain(
        `${place}: Left on the board, though not in ${engine.lexicon.name}: ${phonies.join(", ")}`,
      );
    }
    return engine;
  }
}

/** The one engine of a command that reads no records. */
export async function engineOf(flags: EngineFlags, searches: number): Promise<Engine> {
  const overrides = await overridesOf(flags);
  return await new Engines(flags).open(rulesOf({}, overrides), lexiconOf({}, overrides), searches);
}
