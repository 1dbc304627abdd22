// Views are plain text and numbers, so that a page or a script needs none of the engine.
import { AnalysedSchema } from "../analysis/record_schema.ts";
import { Count, described, Integer, v } from "../base/schema.ts";
import { GameEndSchema } from "../formats/game_schema.ts";
import { MoveSchema } from "../formats/move_schema.ts";
import { LexiconSourceSchema } from "../lexicon/record_schema.ts";
import { SimSchema } from "../search/sim/record_schema.ts";

const Texts = v.array(v.string());

export const BoardViewSchema = described(
  "Squares are numbered row * size + column",
  v.object({
    size: Count,
    start: Count,
    premiums: described('By square: "", or such as "2L" and "3W"', Texts),
    tiles: described('By square: "", a letter, or a letter in lower case for a blank', Texts),
    marked: described("The squares of the last play", v.array(Count)),
    points: described("By letter, in the order of the alphabet", v.record(v.string(), Count)),
  }),
);

export const PlacementSchema = v.object({
  square: Count,
  letter: described("Lower case for a blank", v.string()),
});

export const SheetLineSchema = v.object({
  player: Count,
  kind: v.string(),
  move: described("As in GCG. The other player's exchange shows only its count", v.string()),
  label: described("For people", v.string()),
  score: Integer,
  total: Integer,
  rack: v.optional(v.string()),
});

export const SessionViewSchema = v.object({
  type: v.literal("state"),
  version: described("Rises with every change", Count),
  lexicon: v.string(),
  lexiconSource: LexiconSourceSchema,
  terms: described("The lexicon, where it came from, and the rules, for people", v.string()),
  file: described("Where the game is saved", v.string()),
  challenge: v.string(),
  board: BoardViewSchema,
  cgp: described("From this seat's side", v.string()),
  seat: v.optional(described("Absent for a spectator. Seat 0 moves first", Count)),
  onTurn: Count,
  rack: Texts,
  players: v.array(
    v.object({
      name: v.string(),
      score: Integer,
      tiles: Count,
      human: v.boolean(),
      linked: described("This person plays through a link of their own", v.boolean()),
    }),
  ),
  bag: Count,
  unseen: described(
    "The bag and the other rack together",
    v.array(v.object({ letter: v.string(), count: Count })),
  ),
  turns: v.array(SheetLineSchema),
  end: v.picklist([...GameEndSchema.options, "conceded"]),
  result: v.optional(v.object({
    winner: v.optional(described("Absent in a draw", Count)),
    headline: v.string(),
    detail: v.string(),
  })),
  clock: v.optional(v.object({
    minutes: v.number(),
    increment: v.number(),
    left: described("Seconds by seat as this was sent, below 0 in overtime", v.array(v.number())),
    running: v.optional(described("The seat whose time runs", Count)),
    paused: v.boolean(),
  })),
  proposal: v.optional(
    described(
      "What waits for the other person's consent",
      v.object({ by: Count, text: v.string() }),
    ),
  ),
  atStake: described("The words of the play that may be challenged", Texts),
  thinking: v.boolean(),
  notice: v.string(),
  can: v.object({
    move: v.boolean(),
    exchange: v.boolean(),
    challenge: v.boolean(),
    undo: v.boolean(),
    resign: v.boolean(),
    lookUp: described("Whether the word judge and the anagram look-up answer", v.boolean()),
  }),
  noExchange: v.optional(described("Why the rules allow no exchange now", v.string())),
  gcg: v.optional(described("Once the game is over", v.string())),
});

export const ListedMoveSchema = v.object({
  ...v.partial(AnalysedSchema).entries,
  ...MoveSchema.entries,
  label: described("For people", v.string()),
  placements: v.array(PlacementSchema),
  exchanged: v.optional(described("The tiles of an exchange", Texts)),
  sim: v.optional(SimSchema),
});

/** One position of a game that is being studied. */
export const StudyStepSchema = v.object({
  turn: Count,
  player: Count,
  rack: Texts,
  scores: v.array(Integer),
  board: BoardViewSchema,
  played: v.optional(v.string()),
  placements: v.array(PlacementSchema),
});
