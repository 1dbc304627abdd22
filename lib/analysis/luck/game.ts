// How lucky each side of a game was.
import { rounded, sum } from "../../base/numbers.ts";
import { LUCK_PLACES, type Transcript } from "../../game/transcript.ts";
import type { Analyst } from "../analyst.ts";
import { drawsOf, type Outset } from "./draws.ts";

export interface SideLuck {
  /** What the draws added to the chance of winning, in all. */
  readonly luck: number;
  /** How many were counted. */
  readonly draws: number;
}

/** By seat. `seed` names the stream that deals the draws to compare with. */
export async function luckOfGame(
  analyst: Analyst,
  transcript: Transcript,
  seed: readonly number[],
  outset?: Outset,
): Promise<SideLuck[]> {
  await analyst.prepare();
  const draws = drawsOf(transcript, outset);
  const lucks = await analyst.luck(draws, seed);
  return [0, 1].map((seat) => {
    const own = lucks.filter((_, index) => draws[index].player === seat);
    return { luck: rounded(sum(own), LUCK_PLACES), draws: own.length };
  });
}
