import { described, v } from "../base/schema.ts";

export const ServerSchema = v.object({
  type: v.literal("server"),
  url: v.string(),
  game: v.optional(described("The file in which the game is saved", v.string())),
});
