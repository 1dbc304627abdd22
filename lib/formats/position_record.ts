import type { Infer } from "../base/schema.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import { lexiconOf, type Overrides } from "../game/setting.ts";
import { lexiconNameOf } from "../lexicon/locate.ts";
import type { Position } from "../rules/position.ts";
import { type Cgp, formatCgp, parseCgp, withOperation } from "./cgp.ts";
import { cgpOperations, type HistoryReader, positionUnder, settingOfCgp } from "./cgp_setting.ts";
import type { MoveRecord } from "./move_record.ts";
import type { PositionSchema } from "./position_schema.ts";

/** Commands add fields to a record, and pass on those that they do not know. */
export type PositionRecord = Omit<Infer<typeof PositionSchema>, "moves"> & {
  moves?: MoveRecord[];
  [field: string]: unknown;
};

/** More than any real game has, and fewer than a record may. */
const PLAINLY_FEW_TURNS = 200;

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
    Array.isArray(history) && history.length <= PLAINLY_FEW_TURNS && history.every(isText);
}

let last: { text: string; cgp: Cgp } | undefined;

/** A record's CGP is asked in turn for its position, its lexicon and its operations. */
function cgpOf({ cgp: text }: PositionRecord): Cgp {
  if (last?.text !== text) last = { text, cgp: parseCgp(text) };
  return last.cgp;
}

/** Reading needs no lexicon: only its name, for the tile set. `history` is of the record's own. */
export function positionOfSoundRecord(
  record: PositionRecord,
  overrides: Overrides,
  history: HistoryReader | undefined,
): ReadPosition {
  const cgp = cgpOf(record);
  const setting = settingOfCgp(cgp);
  if (typeof record.lexicon === "string") setting.lexicon ??= record.lexicon;
  const position = positionUnder(cgp, setting, overrides, history);
  return { position, lexicon: lexiconOf(setting, overrides) };
}

/** Its CGP keeps its operations, but for the one that hides the opponent's rack. */
export function withPosition(record: PositionRecord, position: Position): PositionRecord {
  const operations = [...cgpOf(record).operations].filter(([name]) => name !== "oru");
  return { ...record, cgp: formatCgp(position, operations) };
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
