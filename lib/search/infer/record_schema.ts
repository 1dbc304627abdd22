import { Chance, Count, described, v } from "../../base/schema.ts";

export const InferenceSchema = v.object({
  kept: described("How many tiles the opponent kept", Count),
  turns: described("How many of the opponent's turns were used", Count),
  tiles: described(
    "The chance that the leave holds at least one, and the standard error of its sampling",
    v.array(
      v.object({ tile: v.string(), prior: Chance, posterior: Chance, error: v.optional(Chance) }),
    ),
  ),
  leaves: described(
    "Likeliest first",
    v.array(v.object({ leave: v.string(), probability: Chance })),
  ),
});
