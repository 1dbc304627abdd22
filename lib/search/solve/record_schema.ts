import { Chance, described, Integer, Outcomes, v } from "../../base/schema.ts";
import { MoveSchema } from "../../formats/move_schema.ts";

export const DrawSchema = v.object({
  tiles: described("What the mover draws", v.string()),
  left: described("What stays in the bag, in order", v.string()),
  opponentRack: v.string(),
  chance: Chance,
  value: Integer,
  outcome: v.picklist(["win", "draw", "loss"]),
});

const VERDICT = {
  value: described("The change of spread from here to the end", v.number()),
  line: described("The move, and the best play after it", v.array(v.string())),
  win: described("A draw is half", Chance),
  outcomes: Outcomes,
  draws: v.optional(described("Each deal, with tiles in the bag", v.array(DrawSchema))),
};

export const SolvedMoveSchema = v.object({ ...MoveSchema.entries, ...VERDICT });

export const SolutionSchema = v.object({
  move: v.string(),
  ...VERDICT,
  exact: described("Proved, not estimated", v.boolean()),
  moves: described("Best first", v.array(SolvedMoveSchema)),
});
