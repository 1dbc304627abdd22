import { Count, described, Seat, v } from "../base/schema.ts";
import { LexiconSourceSchema } from "../lexicon/record_schema.ts";
import { MoveSchema } from "./move_schema.ts";

export const PositionSchema = v.object({
  type: v.literal("position"),
  cgp: described("The player to move is first", v.string()),
  id: v.optional(v.string()),
  lexicon: v.optional(described("Used if the CGP names none", v.string())),
  lexiconSource: v.optional(LexiconSourceSchema),
  turn: v.optional(described("Of its game, from 1", Count)),
  player: v.optional(described("The seat of the player to move", Seat)),
  played: v.optional(described("The move that was made here in the game", v.string())),
  withdrawn: v.optional(described("That move was challenged off", v.literal(true))),
  history: v.optional(described(
    'The turns before this one, oldest first; "--" marks a withdrawn play',
    v.array(v.string()),
  )),
  moves: v.optional(described("Best first", v.array(MoveSchema))),
});
