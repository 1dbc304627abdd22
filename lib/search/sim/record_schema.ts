import { Chance, Count, described, Outcomes, v } from "../../base/schema.ts";

export const SimSchema = v.object({
  win: described("A draw is half", Chance),
  winError: v.number(),
  equity: v.number(),
  equityError: v.number(),
  iterations: Count,
  plyScores: described("By ply after the candidate, the opponent's first", v.array(v.number())),
  plyBingos: v.array(Chance),
  pruned: v.optional(described("It was dropped early", v.literal(true))),
  outcomes: v.optional(described("If every rollout reached the end of the game", Outcomes)),
});
