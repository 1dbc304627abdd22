// What a user may give: an edit, a position being set up, a search among moves.
import { Count, described, type Infer, Seat, two, v } from "../base/schema.ts";

const MOST_NOTE_LENGTH = 10_000;

export const Name = v.pipe(v.string(), v.maxLength(200));
export const Typed = v.pipe(v.string(), v.maxLength(MOST_NOTE_LENGTH));

export const EditSchema = v.variant("kind", [
  described(
    "A line of the score sheet, written into the game",
    v.object({ kind: v.literal("enter"), text: Typed }),
  ),
  described(
    "The same, but a move or a rack makes a variation",
    v.object({ kind: v.literal("try"), text: Typed }),
  ),
  v.object({ kind: v.literal("note"), text: Typed }),
  v.object({ kind: v.literal("details"), names: two(Name), title: Name }),
  v.object({ kind: v.literal("lexicon"), name: v.optional(Name) }),
  v.object({ kind: v.literal("deleteVariation"), line: Count }),
  described("Back to the main line as it was read", v.object({ kind: v.literal("revert") })),
]);

export type Edit = Infer<typeof EditSchema>;

const Score = v.pipe(v.number(), v.integer(), v.minValue(-99_999), v.maxValue(99_999));
const short = (length: number): v.GenericSchema<string> => v.pipe(v.string(), v.maxLength(length));

export const SetupSchema = v.object({
  tiles: described(
    'By square: "", a letter, or a letter in lower case for a blank',
    v.pipe(v.array(short(8)), v.maxLength(1024)),
  ),
  racks: two(short(60)),
  scores: two(Score),
  onTurn: Seat,
  scorelessTurns: v.pipe(Count, v.maxValue(99)),
});

export type Setup = Infer<typeof SetupSchema>;

const text = (description: string): v.OptionalSchema<v.GenericSchema<string>, undefined> =>
  v.optional(described(description, v.pipe(v.string(), v.maxLength(60))));

export const MoveFilterSchema = v.object({
  search: text('Letters of the word, with "." for any one; a square, such as "H8", that it covers'),
  uses: text("Tiles that it takes off the rack"),
  keeps: text("Tiles that it leaves"),
  kind: v.optional(v.picklist(["play", "bingo", "exchange"])),
  sort: v.optional(v.picklist(["equity", "score"])),
});

export type MoveFilter = Infer<typeof MoveFilterSchema>;
