// The WebSocket's messages, by their `type`. docs/protocol.md describes them.
import { AnalysisSchema } from "../../analysis/record_schema.ts";
import { ReviewedTurnSchema } from "../../analysis/review/record_schema.ts";
import { Chance, Count, described, type Infer, Integer, Seat, two, v } from "../../base/schema.ts";
import { WarningSchema } from "../../formats/game_schema.ts";
import { LexiconSourceSchema } from "../../lexicon/record_schema.ts";
import { GameChoiceSchema, GameMenuSchema, SavedGameSchema } from "../../session/choice_schema.ts";
import {
  ListedMoveSchema,
  PlacementSchema,
  SessionViewSchema,
  StudyStepSchema,
} from "../../session/view_schema.ts";

const Texts = v.array(v.string());
const Numeral = v.union([v.number(), v.string()]);
const Gcg = described("The text of a game", v.string());

const MOVE = {
  move: v.nullish(described("As typed in the terminal, or in GCG notation", v.string())),
  placements: v.optional(
    described("In place of a move", v.union([v.array(PlacementSchema), PlacementSchema])),
  ),
};

const CHANGE = {
  version: v.optional(described("Of the state that this answers; any other refuses it", Count)),
  confirm: v.optional(described("Asks for `done` after the new state", v.boolean())),
};

const File = described("As `games` lists it", v.string());

const POSITION = {
  gcg: v.optional(described("A game to analyse in place of the client's own", v.string())),
  turn: v.nullish(described("Of that game, from 1", Numeral)),
};

/** A request's fields beside `type` and `id`. */
export const REQUEST_SCHEMAS = {
  play: v.object({ ...MOVE, ...CHANGE }),
  exchange: v.object({ tiles: v.string(), ...CHANGE }),
  pass: v.object(CHANGE),
  challenge: v.object(CHANGE),
  undo: v.object(CHANGE),
  resign: v.object(CHANGE),
  pause: v.object({ paused: v.boolean(), ...CHANGE }),
  new: v.object({
    choice: v.optional(
      described("Without it, the same players and rules", v.partial(GameChoiceSchema)),
    ),
    ...CHANGE,
  }),
  resume: v.object({ file: File, ...CHANGE }),
  answer: v.object({ agrees: v.boolean(), ...CHANGE }),
  link: v.object({
    seat: Seat,
    keys: v.optional(described("For a seat that is taken, its key must be among these", Texts)),
  }),
  unlink: v.object(CHANGE),
  menu: v.object({}),
  games: v.object({ skip: v.optional(Count) }),
  saved: v.object({ file: File }),
  judge: v.object({ words: described("Parted by spaces or commas", v.string()) }),
  anagram: v.object({ letters: described('"?" is a blank', v.string()) }),
  check: v.object(MOVE),
  hint: v.object(POSITION),
  moves: v.object({
    ...POSITION,
    sort: v.nullish(described('"equity" or "score"', v.string())),
    top: v.nullish(described("How many to list", Numeral)),
  }),
  sim: v.object(POSITION),
  analyse: v.object({
    ...POSITION,
    time: v.optional(
      described("Seconds, at most", v.pipe(v.number(), v.minValue(0.001), v.maxValue(600))),
    ),
    top: v.optional(
      described("How many moves to rank", v.pipe(Count, v.minValue(1), v.maxValue(50))),
    ),
    moves: v.optional(described("More moves to rank", v.pipe(Texts, v.maxLength(20)))),
  }),
  cancel: v.object({
    request: v.optional(
      described("The id of a request; without it, all of the client's", v.unknown()),
    ),
  }),
  open: v.object({ gcg: Gcg }),
  review: v.object({ gcg: Gcg }),
};

const LEXICON = { lexicon: v.string(), lexiconSource: LexiconSourceSchema };

const REMARKS = { remarks: described("For people", v.string()) };

/** A reply's fields beside `type` and the `id` of its request. */
export const REPLY_SCHEMAS = {
  state: v.omit(SessionViewSchema, ["type"]),
  error: v.object({ message: v.string() }),
  done: v.object({}),
  link: v.object({ key: v.string(), url: v.string() }),
  menu: GameMenuSchema,
  games: v.object({
    games: v.array(v.object({ ...SavedGameSchema.entries, onTable: v.boolean() })),
    total: Count,
  }),
  saved: v.object({ gcg: Gcg }),
  judge: v.object({
    ...LEXICON,
    words: v.array(v.object({ word: v.string(), valid: v.boolean() })),
  }),
  anagram: v.object({
    ...LEXICON,
    words: described("Within the letters, the longest first", Texts),
    total: described("How many there are, listed or not", Count),
  }),
  check: v.object({ legal: v.boolean(), reason: v.optional(v.string()), score: Integer }),
  moves: v.object({
    moves: v.array(ListedMoveSchema),
    total: described("How many there are, listed or not", Count),
    analysis: v.optional(AnalysisSchema),
  }),
  analysis: v.object({
    moves: v.array(ListedMoveSchema),
    analysis: AnalysisSchema,
    done: described("Until it is, a better answer with the same id will follow", v.boolean()),
  }),
  study: v.object({
    ...LEXICON,
    names: Texts,
    scores: two(Integer),
    steps: v.array(StudyStepSchema),
    warnings: v.array(WarningSchema),
  }),
  review: v.object({
    ...LEXICON,
    turns: v.array(v.union([
      v.object({ ...ReviewedTurnSchema.options[0].entries, ...REMARKS }),
      v.object({ ...ReviewedTurnSchema.options[1].entries, ...REMARKS }),
    ])),
    summary: v.object({ headings: Texts, rows: v.array(Texts) }),
    curve: described(
      "The first player's chance after each turn",
      v.array(v.object({ turn: Count, win: Chance })),
    ),
  }),
};

export type RequestType = keyof typeof REQUEST_SCHEMAS;
export type Request<Type extends RequestType> = Infer<typeof REQUEST_SCHEMAS[Type]>;

export type ReplyType = keyof typeof REPLY_SCHEMAS;
export type Reply<Type extends ReplyType = ReplyType> = Type extends unknown
  ? { type: Type } & Infer<typeof REPLY_SCHEMAS[Type]>
  : never;
