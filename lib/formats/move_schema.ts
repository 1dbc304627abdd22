import { described, Integer, v } from "../base/schema.ts";

export const MoveSchema = v.object({
  move: described('In GCG notation: "8D WO.D", "-ABC" or "-"', v.string()),
  kind: v.picklist(["play", "exchange", "pass"]),
  score: Integer,
  leave: described("The tiles that stay on the rack", v.string()),
  equity: described("The score plus the worth of the leave", v.number()),
});
