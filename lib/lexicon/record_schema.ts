import { Count, described, v } from "../base/schema.ts";

export const WordSchema = v.object({
  type: v.literal("word"),
  word: v.string(),
  valid: v.optional(described("From lexicon check", v.boolean())),
  lexicon: v.optional(v.string()),
  blanks: v.optional(described("The letters that blanks stand for", v.string())),
});

export const LexiconSchema = v.object({
  type: v.literal("lexicon"),
  name: v.string(),
  tiles: described("The name of its tile set", v.string()),
  path: v.optional(v.string()),
  leaves: v.optional(described("The path of its leave values", v.string())),
  words: v.optional(Count),
  bytes: v.optional(Count),
});

export const LexiconSourceSchema = described(
  "Where the lexicon came from: --lexicon, the record, the user's default, a guess, or none of those",
  v.picklist(["flag", "record", "default", "guess", "free"]),
);
