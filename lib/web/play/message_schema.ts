// The WebSocket's messages, by their `type`. docs/protocol.md describes them.
import { AnalysisSchema } from "../../analysis/record_schema.ts";
import { ReviewedTurnSchema } from "../../analysis/review/record_schema.ts";
import { Chance, Count, described, type Infer, Integer, two, v } from "../../base/schema.ts";
import { WarningSchema } from "../../formats/game_schema.ts";
import { LexiconSourceSchema } from "../../lexicon/record_schema.ts";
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

const POSITION = {
  gcg: v.optional(described("A game to analyse in place of the client's own", v.string())),
  turn: v.nullish(described("Of that game, from 1", Numeral)),
};

/** A request's fields beside `type` and `id`. */
export const REQUEST_SCHEMAS = {
  play: v.object(MOVE),
  exchange: v.object({ tiles: v.string() }),
  pass: v.object({}),
  challenge: v.object({}),
  undo: v.object({}),
  new: v.object({}),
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
