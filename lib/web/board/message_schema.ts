// The analysis board's messages, by their `type`. docs/analysis-board.md describes them.
import { AnalysisSchema } from "../../analysis/record_schema.ts";
import { Count, described, type Infer, Integer, two, v } from "../../base/schema.ts";
import { InferenceSchema } from "../../search/infer/record_schema.ts";
import { OPPONENTS } from "../../search/solve/opponents.ts";
import { BoardViewSchema, PlacementSchema } from "../../session/view_schema.ts";
import {
  EditSchema,
  MoveFilterSchema,
  Name,
  SetupSchema,
  Typed,
} from "../../study/input_schema.ts";
import { ListedStudySchema, StudyIdSchema } from "../../study/kept.ts";
import { PlaceSchema } from "../../study/study.ts";
import { MOST_FILES, MOST_LISTED, MOST_NAMED, MOST_SECONDS } from "./limits.ts";
import {
  CandidateSchema,
  Placements,
  ReviewRowSchema,
  StudyViewSchema,
  Texts,
  TileCountSchema,
} from "./view_schema.ts";

const STUDY = { study: StudyIdSchema };
const SPOT = { ...STUDY, place: PlaceSchema };
const FileName = v.pipe(v.string(), v.maxLength(1000));

/** A request's fields beside `type` and `id`. */
export const REQUEST_SCHEMAS = {
  library: v.object({}),
  open: v.object({
    files: v.pipe(
      v.array(v.union([
        v.object({ name: FileName, text: v.string() }),
        v.object({ name: FileName, base64: v.string() }),
      ])),
      v.minLength(1),
      v.maxLength(MOST_FILES),
    ),
  }),
  create: v.object({ names: two(Name), title: v.optional(Name), lexicon: v.optional(Name) }),
  setup: v.object({
    from: v.optional(described("Its position, rules and names are the start", v.object(SPOT))),
    setup: v.optional(SetupSchema),
    lexicon: v.optional(Name),
    opens: v.optional(described("Make a study of it, if it has no faults", v.boolean())),
  }),
  forget: v.object(STUDY),
  show: v.object({ ...STUDY, place: v.optional(described("Else the last one", PlaceSchema)) }),
  edit: v.object({ ...SPOT, version: described("Of the view", Count), edit: EditSchema }),
  undo: v.object(STUDY),
  redo: v.object(STUDY),
  check: v.object({
    ...SPOT,
    kind: described("The edit that would take it", v.picklist(["enter", "try"])),
    text: v.optional(Typed),
    placements: v.optional(v.pipe(v.array(PlacementSchema), v.maxLength(30))),
  }),
  gcg: v.object(SPOT),
  analyse: v.object({
    ...SPOT,
    moves: v.optional(described("More to rank", v.pipe(v.array(Name), v.maxLength(MOST_NAMED)))),
    seconds: v.pipe(v.number(), v.minValue(0.001), v.maxValue(MOST_SECONDS)),
    infers: v.optional(v.boolean()),
    opponent: v.optional(described("For a pre-endgame; else by the bag", v.picklist(OPPONENTS))),
  }),
  moves: v.object({
    ...SPOT,
    filter: v.optional(MoveFilterSchema),
    top: v.pipe(Count, v.maxValue(MOST_LISTED)),
  }),
  infer: v.object(SPOT),
  attempt: v.object({ ...SPOT, text: Name }),
  watchReview: v.object(STUDY),
  startReview: v.object(STUDY),
  stopReview: v.object(STUDY),
  cancel: v.object({ request: described("Its id", v.unknown()) }),
};

const More = v.optional(described("Another answer with this id will follow", v.boolean()));

/** A reply's fields beside `type` and the `id` of its request. */
export const REPLY_SCHEMAS = {
  error: v.object({ message: v.string() }),
  done: v.object({}),
  library: v.object({
    offered: described("Of the files that were last read", v.array(ListedStudySchema)),
    leftOut: Texts,
    recent: v.array(ListedStudySchema),
    lexica: Texts,
  }),
  opened: v.object({ study: v.optional(described("Absent if there is a list", v.string())) }),
  setup: v.object({
    setup: SetupSchema,
    board: BoardViewSchema,
    names: two(v.string()),
    lexicon: v.string(),
    lexica: Texts,
    spare: described("Below 0, there are too many", v.array(TileCountSchema)),
    faults: Texts,
    study: v.optional(v.string()),
  }),
  view: StudyViewSchema,
  check: v.object({
    move: v.optional(described("In GCG notation; absent if the line is no move", v.string())),
    label: v.optional(v.string()),
    score: v.optional(Integer),
    placements: Placements,
    phonies: v.optional(Texts),
    isOfRack: described("The known tiles make it, so it can be ranked", v.boolean()),
  }),
  gcg: v.object({ text: v.string() }),
  analysis: v.object({
    moves: v.array(CandidateSchema),
    top: described("So many have a rank", Count),
    analysis: v.optional(
      described("Absent from the first answer, by equity alone", AnalysisSchema),
    ),
    solves: described("The position is for a solver", v.boolean()),
    more: More,
  }),
  moves: v.object({ moves: v.array(CandidateSchema), found: Count, total: Count }),
  inference: v.object({ inference: v.optional(v.omit(InferenceSchema, ["turns"])) }),
  attempt: v.object({ isSolved: v.boolean(), verdict: v.string() }),
  review: v.object({
    rows: v.array(ReviewRowSchema),
    total: described("Turns in the game", Count),
    isRunning: v.boolean(),
    summary: v.optional(v.object({ headings: Texts, rows: v.array(Texts) })),
    fault: v.optional(v.string()),
    more: More,
  }),
};

export type RequestType = keyof typeof REQUEST_SCHEMAS;
export type Request<Type extends RequestType> = Infer<typeof REQUEST_SCHEMAS[Type]>;

export type ReplyType = keyof typeof REPLY_SCHEMAS;
export type Reply<Type extends ReplyType = ReplyType> = Type extends unknown
  ? { type: Type } & Infer<typeof REPLY_SCHEMAS[Type]>
  : never;

interface ReplyTypes extends Record<RequestType, ReplyType> {
  library: "library";
  open: "opened";
  create: "opened";
  setup: "setup";
  forget: "done";
  show: "view";
  edit: "view";
  undo: "view";
  redo: "view";
  check: "check";
  gcg: "gcg";
  analyse: "analysis";
  moves: "moves";
  infer: "inference";
  attempt: "attempt";
  watchReview: "review";
  startReview: "done";
  stopReview: "done";
  cancel: "done";
}

export type ReplyTo<Type extends RequestType> = Reply<ReplyTypes[Type]>;
