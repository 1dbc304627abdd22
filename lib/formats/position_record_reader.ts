// Position records from outside, which may be of any shape.
import { checked, Label, v } from "../base/schema.ts";
import type { Overrides } from "../game/setting.ts";
import { MAX_EVENTS } from "../game/transcript.ts";
import { historyReader } from "./history.ts";
import {
  positionOfSoundRecord,
  type PositionRecord,
  type ReadPosition,
} from "./position_record.ts";
import { PositionSchema } from "./position_schema.ts";

export const MAX_HISTORY = 2 * MAX_EVENTS;

/** The fields that every command reads. The rest pass through unread. */
const GivenPositionSchema = v.object({
  cgp: PositionSchema.entries.cgp,
  history: v.optional(
    v.pipe(v.unwrap(PositionSchema.entries.history), v.maxLength(MAX_HISTORY)),
  ),
  lexicon: v.nullish(PositionSchema.entries.lexicon),
  id: v.optional(Label),
  played: v.optional(Label),
});

export function checkPositionRecord(record: PositionRecord): void {
  checked(GivenPositionSchema, record, "The position");
}

export function positionOfRecord(record: PositionRecord, overrides: Overrides = {}): ReadPosition {
  checkPositionRecord(record);
  return positionOfSoundRecord(record, overrides, historyReader(record.history));
}
