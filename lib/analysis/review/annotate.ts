// A review written into its game as notes, for programs that read GCG.
import type { Transcript } from "../../game/transcript.ts";
import { type GameReview, playedPositions } from "./game.ts";
import { verdictOf } from "./tables.ts";

/** Starts each line of ours, so that a second review replaces the first and keeps people's notes. */
const MARK = "[tilepipe]";

/** `lexicon` says what the game was judged by. */
export function annotated(game: Transcript, { turns }: GameReview, lexicon: string): Transcript {
  const findings = new Map(
    playedPositions(game).map(({ event }, index) => {
      const turn = turns[index];
      const lines = [index === 0 && `Lexicon ${lexicon}.`, verdictOf(turn)];
      return [event, lines.filter(Boolean).map((line) => `${MARK} ${line}`)];
    }),
  );
  const events = game.events.map((event) => {
    const own = event.note?.split("\n").filter((line) => !line.startsWith(MARK)) ?? [];
    return { ...event, note: [...own, ...findings.get(event) ?? []].join("\n") || undefined };
  });
  return { ...game, events };
}
