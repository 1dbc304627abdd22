import { described, Outcomes, v } from "../base/schema.ts";

/** What a network says of the position after a move. */
export const NetSchema = v.object({
  ...Outcomes.entries,
  spread: described("At the end of the game", v.number()),
});
