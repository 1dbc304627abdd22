import { Count, described, v } from "../base/schema.ts";

export const ServerSchema = v.object({
  type: v.literal("server"),
  url: v.string(),
  game: v.optional(described("The file in which the game is saved", v.string())),
  links: v.optional(described(
    "In a game of two people, each one's own address",
    v.array(v.object({ name: v.string(), url: v.string() })),
  )),
});

export const SiteSchema = v.object({
  type: v.literal("site"),
  path: described("The folder", v.string()),
  files: Count,
  bytes: Count,
  lexica: v.array(v.string()),
});
