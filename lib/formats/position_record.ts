import { InputError } from "../base/errors.ts";
import type { GamePosition } from "../game/game_positions.ts";
import { lexiconOf, type Overrides, rulesOf, settingOf } from "../game/setting.ts";
import type { GameHeader } from "../game/transcript.ts";
import type { Position } from "../rules/position.ts";
import { formatAction } from "./action.ts";
import { formatCgp, parseCgp, positionOfCgp } from "./cgp.ts";
import { cgpOperations, settingOfCgp } from "./cgp_setting.ts";
import { formatHistory, parseHistory } from "./history.ts";
import type { MoveRecord } from "./move_record.ts";

/** Commands add fields to a record, and pass on those that they do not know. */
export interface PositionRecord {
  type: "position";
  cgp: string;
  id?: string;
  lexicon?: string;
  played?: string;
  /** The turns before this one, oldest first. */
  history?: string[];
  moves?: MoveRecord[];
  [field: string]: unknown;
}

export interface ReadPosition {
  position: Position;
  /** The name or path to open; absent for the default lexicon. */
  lexicon?: string;
}

/** Reading needs no lexicon: only its name, for the tile set. */
export function positionOfRecord(record: PositionRecord, overrides: Overrides = {}): ReadPosition {
  if (typeof record.cgp !== "string") throw new InputError('A position needs a "cgp" string');
  const cgp = parseCgp(record.cgp);
  const setting = settingOfCgp(cgp);
  if (typeof record.lexicon === "string") setting.lexicon ??= record.lexicon;
  const position = positionOfCgp(cgp, rulesOf(setting, overrides));
  const history = record.history === undefined ? [] : parseHistory(record.history, position);
  return { position: { ...position, history }, lexicon: lexiconOf(setting, overrides) };
}

export function recordOfPosition(position: Position, lexicon?: string): PositionRecord {
  const operations = cgpOperations(settingOf(position.rules, lexicon));
  const record: PositionRecord = { type: "position", cgp: formatCgp(position, operations) };
  if (position.history.length > 0) record.history = formatHistory(position);
  return record;
}

export function recordOfGamePosition(
  { turn, player, position, event }: GamePosition,
  { id, lexicon }: GameHeader,
): PositionRecord {
  const { type, cgp, history } = recordOfPosition(position, lexicon);
  const played = event && formatAction(position.rules.tiles, event.action);
  return { type, cgp, id: `${id}:${turn}`, turn, player, played, history };
}
