import { InputError } from "../base/errors.ts";
import type { Position } from "../rules/position.ts";
import { formatCgp, parseCgp, positionOfCgp } from "./cgp.ts";
import { cgpOperations, type Overrides, rulesOf, settingOf, settingOfCgp } from "./setting.ts";

/** Commands add fields to a record, and pass on those that they do not know. */
export interface PositionRecord {
  type: "position";
  cgp: string;
  id?: string;
  lexicon?: string;
  played?: string;
  moves?: MoveRecord[];
  [field: string]: unknown;
}

export interface MoveRecord {
  move: string;
  kind: "play" | "exchange" | "pass";
  score: number;
  leave: string;
  equity: number;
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
  return {
    position: positionOfCgp(cgp, rulesOf(setting, overrides)),
    lexicon: overrides.lexicon ?? setting.lexicon,
  };
}

export function recordOfPosition(position: Position, lexicon?: string): PositionRecord {
  const operations = cgpOperations(settingOf(position.rules, lexicon));
  return { type: "position", cgp: formatCgp(position, operations) };
}
