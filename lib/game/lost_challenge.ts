// GCG writes a turn that was lost to a failed challenge as a pass.
import { mayExchange } from "../rules/position.ts";
import type { GamePosition } from "./game_positions.ts";
import { type GameEvent, SAVED_GAME, type Transcript } from "./transcript.ts";

/** The note with which Macondo marks such a pass. */
export const LOST_CHALLENGE = "#unsuccessful-challenge";

export const LOST_CHALLENGE_LABEL = "lost a challenge";

export function isLostChallenge({ action, note }: GameEvent): boolean {
  return action.kind === "pass" && !!note?.includes(LOST_CHALLENGE);
}

/**
 * Most records have no mark, but hardly anyone answers a play with a pass while they may exchange.
 * Our own table marks every one, and where a challenge gives points it costs no turn.
 */
export function seemsLostChallenge(
  { header, events }: Transcript,
  { position, event }: GamePosition,
): boolean {
  return event?.action.kind === "pass" && mayExchange(position) &&
    events[events.indexOf(event) - 1]?.action.kind === "play" &&
    !header.description?.startsWith(SAVED_GAME) &&
    !events.some(({ action }) => action.kind === "challenge");
}
