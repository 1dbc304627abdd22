// The engine for each record of a stream, opened once for all the records that agree on it.
import { InputError } from "../base/errors.ts";
import { lexiconOf, rulesOf } from "../game/setting.ts";
import type { Engine } from "../movegen/engine.ts";
import { OpenEngines } from "../movegen/open_engines.ts";
import type { Technique } from "../movegen/tuning.ts";
import type { EndScoring } from "../rules/rules.ts";
import { formatWord, letterOf } from "../rules/tiles.ts";
import { type ENGINE_FLAGS, type FlagValues, switchFlag } from "./flags.ts";
import { complain, reporter } from "./messages.ts";
import { load } from "./on_demand.ts";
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

export class Engines extends OpenEngines {
  constructor({ leaves, noShadow, without = [] }: EngineFlags) {
    const switchedOff = noShadow ? ["shadow", "word-map", ...without] as const : without;
    super({ leaves, switchedOff, reporter });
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
    if (newWords.length === 0) return engine;
    const { wordJudge } = await load("../lexicon/judge.ts");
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
