// What the analysis board is shown: plain text and numbers, so that the page needs no engine.
import { AnalysedSchema } from "../../analysis/record_schema.ts";
import { Chance, Count, described, type Infer, Integer, Seat, two, v } from "../../base/schema.ts";
import { TurnSchema } from "../../formats/game_schema.ts";
import { MoveSchema } from "../../formats/move_schema.ts";
import { LexiconSourceSchema } from "../../lexicon/record_schema.ts";
import { BoardViewSchema, PlacementSchema } from "../../session/view_schema.ts";
import { PlaceSchema } from "../../study/study.ts";

export const Texts = v.array(v.string());
export const Placements = v.array(PlacementSchema);
const maybe = (text: string): v.OptionalSchema<v.StringSchema<undefined>, undefined> =>
  v.optional(described(text, v.string()));

export const TileCountSchema = v.object({
  letter: v.string(),
  count: Integer,
  isVowel: v.boolean(),
});

const RowSchema = v.object({
  ...v.pick(TurnSchema, ["player", "kind", "rack", "move", "note"]).entries,
  label: described("For people", v.string()),
  turn: v.optional(described("From 1, if it is a play, an exchange or a pass", Count)),
  score: v.optional(described("Absent if the event waits for an earlier correction", Integer)),
  total: v.optional(Integer),
  isWithdrawn: v.optional(v.boolean()),
  phonies: v.optional(Texts),
  warnings: Texts,
});

const SheetLineSchema = v.object({
  id: Count,
  parent: v.optional(Count),
  from: described("The place of its first row", Count),
  rows: v.array(RowSchema),
  result: maybe("If the game is over at its end"),
  fault: maybe("Why the first row without a score does not fit"),
});

const StepSchema = v.object({
  board: BoardViewSchema,
  totals: two(Integer),
  onTurn: Seat,
  turn: v.optional(described("Absent where no move is to be made", Count)),
  rack: Texts,
  rackSize: Count,
  theirs: described("The opponent's tiles that analysis knows", v.string()),
  isAssumed: described("The user gave those", v.boolean()),
  recorded: described("Those that the record gives them", v.string()),
  bag: Count,
  unseen: v.array(TileCountSchema),
  placements: described("Of the play that is made or taken back here", Placements),
  obstacle: maybe("Why there is no analysis here"),
  cgp: v.optional(v.string()),
});

export const StudyViewSchema = v.object({
  study: v.string(),
  version: Count,
  place: PlaceSchema,
  source: v.string(),
  title: v.optional(v.string()),
  description: v.optional(v.string()),
  names: two(v.string()),
  lexicon: v.object({
    name: v.string(),
    source: LexiconSourceSchema,
    summary: described("Its name and where it came from", v.string()),
    isChosen: described("On the page", v.boolean()),
    warning: maybe("If a real game is judged by the free list"),
    fault: maybe("If it cannot be opened"),
    choices: Texts,
  }),
  isPosition: v.boolean(),
  isCorrected: v.boolean(),
  canUndo: v.boolean(),
  canRedo: v.boolean(),
  saveFault: v.optional(v.string()),
  warnings: described("Those that belong to no one row", Texts),
  consequences: described("What the last correction did to later turns", Texts),
  lines: v.array(SheetLineSchema),
  step: StepSchema,
});

const DrawnMoveSchema = v.object({ label: v.string(), placements: Placements });

const LineStepSchema = v.object({
  ...DrawnMoveSchema.entries,
  rack: described("Before the move", Texts),
  unseen: described("By its player", v.array(TileCountSchema)),
  totals: described(
    "After it and any final count; first that of the line's first mover",
    two(Integer),
  ),
  left: described("Both racks after it, in the same order", two(v.string())),
});

/** Before any search, a candidate has no chance and no spread. */
export const CandidateSchema = v.object({
  ...v.partial(AnalysedSchema).entries,
  ...MoveSchema.entries,
  ...DrawnMoveSchema.entries,
  rank: v.optional(described("Absent if it is behind all that were asked for", Count)),
  steps: v.optional(described("An endgame's line", v.array(LineStepSchema))),
  replies: v.optional(
    described("The tiles of each reply in its why", v.record(v.string(), Placements)),
  ),
  draws: v.optional(described(
    "In a pre-endgame, by what the mover draws",
    v.array(v.object({ tiles: v.string(), chance: Chance, win: Chance, spread: v.number() })),
  )),
});

export const ReviewRowSchema = v.object({
  turn: Count,
  at: Count,
  player: Seat,
  label: v.string(),
  verdict: v.string(),
  skipped: v.optional(v.string()),
  win: v.optional(described("The first player's chance after it", Chance)),
  best: v.optional(DrawnMoveSchema),
  mistake: v.optional(v.picklist(["small", "medium", "large"])),
  uncertain: v.optional(described("The mistake is within the error of the search", v.boolean())),
  cost: v.optional(described(
    "Of a mistake",
    v.object({
      rank: described("From 1, the costliest", Count),
      words: described("In chances or, where those are level, in points", v.string()),
    }),
  )),
});

export type StudyView = Infer<typeof StudyViewSchema>;
export type SheetLine = Infer<typeof SheetLineSchema>;
export type Row = Infer<typeof RowSchema>;
export type StepView = Infer<typeof StepSchema>;
export type TileCount = Infer<typeof TileCountSchema>;
export type Candidate = Infer<typeof CandidateSchema>;
export type ReviewRow = Infer<typeof ReviewRowSchema>;
