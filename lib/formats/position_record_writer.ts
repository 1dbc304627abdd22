import type { GamePosition } from "../game/game_positions.ts";
import { settingOf } from "../game/setting.ts";
import type { GameHeader } from "../game/transcript.ts";
import { otherSeat } from "../rules/ending.ts";
import type { Position } from "../rules/position.ts";
import { formatAction } from "./action.ts";
import { formatCgp } from "./cgp.ts";
import { cgpOperations } from "./cgp_setting.ts";
import { formatHistory } from "./history.ts";
import { type PositionRecord, withPosition } from "./position_record.ts";

const STALE_FIELDS = ["played", "withdrawn", "moves", "analysis", "solution", "inference"];

export function recordOfPosition(position: Position, lexicon?: string): PositionRecord {
  const operations = cgpOperations(settingOf(position.rules, lexicon));
  const record: PositionRecord = { type: "position", cgp: formatCgp(position, operations) };
  if (position.history.length > 0) record.history = formatHistory(position);
  return record;
}

export function recordOfGamePosition(
  { turn, player, position, event, isWithdrawn }: GamePosition,
  { id, lexicon }: GameHeader,
): PositionRecord {
  const { type, cgp, history } = recordOfPosition(position, lexicon);
  const played = event && formatAction(position.rules.tiles, event.action);
  const withdrawn = isWithdrawn || undefined;
  return { type, cgp, id: `${id}:${turn}`, turn, player, played, withdrawn, history };
}

/** `position` is where the moves lead. What the record said of the old one no longer holds. */
export function recordAfter(
  before: PositionRecord,
  moves: readonly string[],
  position: Position,
): PositionRecord {
  const record: PositionRecord = {
    ...withPosition(before, position),
    history: formatHistory(position),
  };
  for (const field of STALE_FIELDS) delete record[field];
  if (typeof record.turn === "number") record.turn += moves.length;
  if (record.player !== undefined && moves.length % 2 === 1) {
    record.player = otherSeat(record.player);
  }
  if (record.id !== undefined) record.id = `${record.id} after ${moves.join(", ")}`;
  return record;
}
