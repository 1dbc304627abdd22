import { Chance, Count, described, Integer, Outcomes, v } from "../../base/schema.ts";
import { MoveSchema } from "../../formats/move_schema.ts";
import { OPPONENTS } from "./opponents.ts";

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
  drawSummary: v.optional(
    described('The draws in words, such as "wins unless the bag holds B"', v.string()),
  ),
  sampled: v.optional(described("If the draws are a sample, how many deals were drawn", Count)),
  winError: v.optional(
    described("With tiles in the bag, a standard error; 0 once proved", v.number()),
  ),
  valueError: v.optional(described("The same for the value", v.number())),
};

export const SolvedMoveSchema = v.object({
  ...MoveSchema.entries,
  label: described("For people", v.string()),
  lineLabels: described("The line for people", v.array(v.string())),
  ...VERDICT,
});

export const SolutionSchema = v.object({
  move: v.string(),
  ...VERDICT,
  exact: described("Proved, not estimated", v.boolean()),
  winProved: described("The first move's chance is proved, and that none is higher", v.boolean()),
  opponent: v.optional(
    described("With tiles in the bag, what is assumed of the opponent", v.picklist(OPPONENTS)),
  ),
  inferred: v.optional(
    described("The deals were weighted by what the opponent's moves suggest", v.boolean()),
  ),
  moves: described("Best first", v.array(SolvedMoveSchema)),
});
