import { Chance, Count, described, v } from "../base/schema.ts";

export const LexiconSourceSchema = described(
  "Where the lexicon came from: --lexicon, the record, the user's default, a guess, or none of those",
  v.picklist(["flag", "record", "default", "guess", "free"]),
);

const HooksSchema = v.object({
  frontHooks: described("The letters that make a word when put before it", v.array(v.string())),
  backHooks: described("Those that do when put after it", v.array(v.string())),
});

export const WordSchema = v.object({
  type: v.literal("word"),
  word: v.string(),
  valid: v.optional(described("From lexicon check and hooks", v.boolean())),
  lexicon: v.optional(v.string()),
  blanks: v.optional(described("The letters that blanks stand for", v.string())),
  lexiconSource: v.optional(LexiconSourceSchema),
  notIn: v.optional(described("The lexicon of --not-in", v.string())),
  ...v.partial(HooksSchema).entries,
});

export const AlphagramSchema = v.object({
  type: v.literal("alphagram"),
  alphagram: described("The tiles in the tile set's order", v.string()),
  rank: described("From 1, among all the lexicon's alphagrams of this length", Count),
  combinations: described("The draws from a full bag that spell it", v.number()),
  probability: described("Their share of all draws of that many tiles", Chance),
  plays: v.optional(described("How often it was played in the sample of games", Count)),
  games: v.optional(described("The size of that sample", Count)),
  words: v.array(v.object({
    word: v.string(),
    ...HooksSchema.entries,
    notIn: v.optional(described("The lexicon of --not-in, if it lacks this word", v.string())),
  })),
  lexicon: v.string(),
  lexiconSource: LexiconSourceSchema,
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
