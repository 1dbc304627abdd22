// A game as a JSON record.
import type { EventKind, GameHeader, Transcript, Warning } from "../game/transcript.ts";
import type { GameEnd, Seat } from "../rules/ending.ts";
import { formatRack } from "../rules/rack.ts";
import { formatAction } from "./action.ts";

export interface TurnRecord {
  player: Seat;
  /** Before the move, as far as it is known. */
  rack: string;
  /** As GCG writes the action: "8D WO.D", "-ABC", "-3", "-", "--", "(challenge)", "(time)", "(QI)". */
  move: string;
  kind: EventKind;
  score: number;
  total: number;
  computedScore?: number;
  note?: string;
}

export interface GameRecord extends GameHeader {
  type: "game";
  turns: TurnRecord[];
  scores: [number, number];
  end: GameEnd;
  /** In an unfinished game, what is known of the racks now. */
  racks?: string[];
  warnings?: readonly Warning[];
}

export function recordOfTranscript(transcript: Transcript): GameRecord {
  const { header, rules: { tiles }, events, scores, end, racks, warnings } = transcript;
  const turns = events.map((event) => {
    const turn: TurnRecord = {
      player: event.player,
      rack: formatRack(tiles, event.rack),
      move: formatAction(tiles, event.action),
      kind: event.action.kind,
      score: event.score,
      total: event.total,
    };
    if (event.computedScore !== undefined) turn.computedScore = event.computedScore;
    if (event.note !== undefined) turn.note = event.note;
    return turn;
  });
  const record: GameRecord = { type: "game", ...header, turns, scores, end };
  if (end === "unfinished" && racks.some((rack) => rack.length > 0)) {
    record.racks = racks.map((rack) => formatRack(tiles, rack));
  }
  if (warnings.length > 0) record.warnings = warnings;
  return record;
}
