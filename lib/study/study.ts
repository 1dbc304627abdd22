// A game or position under study, as plain data: its main line, and a tree of variations.
import { Count, described, type Infer, Seat, two, v } from "../base/schema.ts";
import { GameSchema, TurnSchema } from "../formats/game_schema.ts";

export const MAIN_LINE = 0;

const Theirs = v.optional(described("Tiles that analysis gives the opponent here", v.string()));

/** Without a score or a total, the event has what the board gives. */
const EntrySchema = v.object({
  ...v.partial(v.omit(TurnSchema, ["computedScore"]), ["score", "total"]).entries,
  theirs: Theirs,
});

const LineSchema = v.object({
  id: Count,
  parent: v.optional(Count),
  from: described("How many events it shares with its parent", Count),
  entries: v.array(EntrySchema),
  racks: described("By seat, after the last entry", two(v.string())),
  theirs: Theirs,
});

export const PlaceSchema = v.object({
  line: described("0 is the main line", Count),
  at: described("How many events have happened", Count),
});

export const StudySchema = v.object({
  header: v.omit(GameSchema, ["type", "turns", "scores", "end", "conceded", "racks", "warnings"]),
  lexicon: v.optional(described("Chosen by the user, over any other", v.string())),
  start: v.optional(
    described(
      "A position that was set up. Its main line stays empty",
      v.object({ cgp: v.string(), onTurn: Seat, history: v.optional(v.array(v.string())) }),
    ),
  ),
  lines: described("The main line first, and a parent before its children", v.array(LineSchema)),
  original: v.optional(described("The main line as it was read, once corrected", LineSchema)),
  warnings: described("Of the file, besides those that a replay gives", v.array(v.string())),
});

export type Entry = Infer<typeof EntrySchema>;
export type Line = Infer<typeof LineSchema>;
export type Place = Infer<typeof PlaceSchema>;
export type Study = Infer<typeof StudySchema>;

/** A study after an edit, and where that leaves the user. */
export interface Edited {
  readonly study: Study;
  readonly place: Place;
}
