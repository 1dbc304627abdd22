// What a person chooses for a new game, what there is to choose from, and the saved games.
import { Count, described, type Infer, Integer, two, v } from "../base/schema.ts";
import { CHALLENGE_RULES } from "../game/challenge_rules.ts";
import { MOST_INCREMENT, MOST_MINUTES } from "../game/clock.ts";

export const MOST_PASSES = 6;
const LONGEST_NAME = 100;

export const Minutes = v.pipe(v.number(), v.minValue(0), v.maxValue(MOST_MINUTES));
export const Increment = v.pipe(Count, v.maxValue(MOST_INCREMENT));
export const Passes = v.pipe(Count, v.maxValue(MOST_PASSES));

export const GameChoiceSchema = v.object({
  opponent: described("The spec of one of the opponents on offer", v.string()),
  names: described(
    "Yours, and the other person's",
    two(v.pipe(v.string(), v.maxLength(LONGEST_NAME))),
  ),
  lexicon: v.string(),
  board: v.string(),
  challenge: v.picklist(CHALLENGE_RULES),
  minutes: described("For each player; 0 for no clock", Minutes),
  increment: described("Seconds gained with each move", Increment),
  first: v.picklist(["you", "opponent", "draw"]),
  passes: described("So many passes in a row end the game; 0 for the usual rule", Passes),
});

export const GameMenuSchema = v.object({
  choice: described("The last one made", GameChoiceSchema),
  opponents: v.array(v.object({
    spec: v.string(),
    name: v.string(),
    description: v.string(),
    meanScore: v.optional(v.number()),
    elo: v.optional(v.number()),
  })),
  lexica: v.array(v.string()),
  boards: v.array(v.object({ name: v.string(), size: Count })),
});

export const SavedGameSchema = v.object({
  file: v.string(),
  savedAt: described("In milliseconds since 1970", v.number()),
  names: v.array(v.string()),
  scores: v.array(Integer),
  lexicon: v.optional(v.string()),
  turns: Count,
  over: v.boolean(),
  fault: v.optional(described("Why it cannot be read", v.string())),
});

export type GameChoice = Infer<typeof GameChoiceSchema>;
export type GameMenu = Infer<typeof GameMenuSchema>;
export type SavedGame = Infer<typeof SavedGameSchema>;
