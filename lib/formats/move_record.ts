import type { Infer } from "../base/schema.ts";
import type { RatedMove } from "../movegen/generator.ts";
import { leaveAfter } from "../rules/move.ts";
import { formatMove } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { formatRack } from "../rules/rack.ts";
import type { MoveSchema } from "./move_schema.ts";

/** Commands add fields to a move, and pass on those that they do not know. */
export type MoveRecord = Infer<typeof MoveSchema> & Record<string, unknown>;

export function moveRecord({ rules, rack }: Position, rated: RatedMove): MoveRecord {
  return {
    move: formatMove(rules.tiles, rated.move),
    kind: rated.move.kind,
    score: rated.score,
    leave: formatRack(rules.tiles, leaveAfter(rack, rated.move)),
    equity: rated.equity,
  };
}
