// A game as a JSON record.
import type { Infer } from "../base/schema.ts";
import type { Transcript } from "../game/transcript.ts";
import { formatRack } from "../rules/rack.ts";
import { formatAction } from "./action.ts";
import { concessionOf } from "./concession.ts";
import type { GameSchema, TurnSchema } from "./game_schema.ts";

export type TurnRecord = Infer<typeof TurnSchema>;

/** @internal */
type Written = Infer<typeof GameSchema>;

/** A game as commands print it, with racks and moves as text. docs/records.md lists the fields. */
export type GameRecord = Written;

/** The game as plain JSON. */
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
  const conceded = concessionOf(record);
  if (conceded) record.conceded = conceded;
  if (end === "unfinished" && racks.some((rack) => rack.length > 0)) {
    record.racks = racks.map((rack) => formatRack(tiles, rack));
  }
  if (warnings.length > 0) record.warnings = [...warnings];
  return record;
}
