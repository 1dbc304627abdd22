// The luck of a match's games. Only a match that measures it loads this.
import { Analyst, shippedModelFor } from "../analysis/analyst.ts";
import { luckOfGame } from "../analysis/luck/game.ts";
import type { Reporter } from "../base/reporter.ts";
import type { Transcript } from "../game/transcript.ts";
import { Threads } from "../host/threads.ts";
import type { Engine } from "../movegen/engine.ts";
import { useWordMap } from "../movegen/word_map.ts";
import { fixtureOf, LUCK_STREAM, type Match } from "./match.ts";
import { outsetOf } from "./starts.ts";

export async function prepareLuck(engine: Engine, reporter: Reporter): Promise<Match["luck"]> {
  await useWordMap(engine, reporter);
  return { model: await shippedModelFor(engine) };
}

/** Returns what measures a game on this thread. Two equal games of a pair have equal luck. */
export function luckMeter(
  match: Match,
): (transcript: Transcript, index: number) => Promise<[number, number]> {
  const analyst = new Analyst(match.engine, new Threads(1), { openModel: () => match.luck?.model });
  return async (transcript, index) => {
    const { deal, start } = fixtureOf(match, index);
    const seed = [match.seed, deal, LUCK_STREAM];
    const [first, second] = await luckOfGame(
      analyst,
      transcript,
      seed,
      outsetOf(transcript, start),
    );
    return [first.luck, second.luck];
  };
}
