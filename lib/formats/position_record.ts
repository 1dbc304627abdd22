import type { Infer } from "../base/schema.ts";
import type { GamePosition } from "../game/game_positions.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import { lexiconOf, type Overrides, settingOf } from "../game/setting.ts";
import { type GameHeader, MAX_EVENTS } from "../game/transcript.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import type { Position } from "../rules/position.ts";
import { formatAction } from "./action.ts";
import { type Cgp, formatCgp, parseCgp, withOperation } from "./cgp.ts";
import { cgpOperations, positionUnder, settingOfCgp } from "./cgp_setting.ts";
import { formatHistory } from "./history.ts";
import type { MoveRecord } from "./move_record.ts";
import type { PositionSchema } from "./position_schema.ts";

/** Commands add fields to a record, and pass on those that they do not know. */
export type PositionRecord = Omit<Infer<typeof PositionSchema>, "moves"> & {
  moves?: MoveRecord[];
  [field: string]: unknown;
};

export const MAX_HISTORY = 2 * MAX_EVENTS;

export interface ReadPosition {
  position: Position;
  /** The name or path to open; absent for the default lexicon. */
  lexicon?: string;
}

/** Such a record passes `checkPositionRecord`, which takes long to load. Some others pass too. */
export function isPlainlySound(
  { cgp, history = [], lexicon, id, played }: PositionRecord,
): boolean {
  const isText = (value: unknown): boolean => typeof value === "string";
  return isText(cgp) && [lexicon, id, played].every((text) => text === undefined || isText(text)) &&
    Array.isArray(history) && history.length <= MAX_HISTORY && history.every(isText);
}

let last: { text: string; cgp: Cgp } | undefined;

/** A record's CGP is asked in turn for its position, its lexicon and its operations. */
function cgpOf({ cgp: text }: PositionRecord): Cgp {
  if (last?.text !== text) last = { text, cgp: parseCgp(text) };
  return last.cgp;
}

/** Reading needs no lexicon: only its name, for the tile set. */
export function positionOfSoundRecord(record: PositionRecord, overrides: Overrides): ReadPosition {
  const cgp = cgpOf(record);
  const setting = settingOfCgp(cgp);
  if (typeof record.lexicon === "string") setting.lexicon ??= record.lexicon;
  const position = positionUnder(cgp, setting, overrides, record.history);
  return { position, lexicon: lexiconOf(setting, overrides) };
}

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

/** The one that the record itself names. */
export function lexiconOfPosition(record: PositionRecord): string | undefined {
  return settingOfCgp(cgpOf(record)).lexicon || record.lexicon || undefined;
}

/** Says which lexicon was used, in the CGP too, and where that came from. */
export function withLexicon(
  record: PositionRecord,
  { lexicon: used, source }: LexiconChoice,
): PositionRecord {
  const lexicon = lexiconNameOf(used);
  const [[opcode, operand]] = cgpOperations({ lexicon });
  const isNamed = cgpOf(record).operations.get(opcode) === operand;
  return {
    ...record,
    cgp: isNamed ? record.cgp : withOperation(record.cgp, opcode, operand),
    lexicon,
    lexiconSource: source,
  };
}
