// The fields that we read of Macondo's GameHistory and Woogles' GameDocument. Both are protocol
// buffers as JSON: a field that is zero or empty may be absent, and an enum is a name or a number.
import { type Infer, Seat, v } from "../../base/schema.ts";
import { MAX_EVENTS } from "../../game/transcript.ts";

/** In the order of their numbers. */
const EVENT_TYPES = [
  "TILE_PLACEMENT_MOVE",
  "PHONY_TILES_RETURNED",
  "PASS",
  "CHALLENGE_BONUS",
  "EXCHANGE",
  "END_RACK_PTS",
  "TIME_PENALTY",
  "END_RACK_PENALTY",
  "UNSUCCESSFUL_CHALLENGE_TURN_LOSS",
  "CHALLENGE",
  "TIMED_OUT",
  "RESIGNED",
] as const;

const PLAY_STATES = ["PLAYING", "WAITING_FOR_FINAL_PASS", "GAME_OVER", "UNSTARTED"] as const;

function enumOf<Name extends string>(names: readonly Name[]): v.GenericSchema<unknown, Name> {
  return v.pipe(
    v.union([v.number(), v.string()]),
    v.transform((value) =>
      /^\d+$/.test(`${value}`) ? names[+value] ?? value : `${value}`.trim().toUpperCase()
    ),
    v.picklist(names),
  ) as v.GenericSchema<unknown, Name>;
}

/** The format lets any whole number be written as a string. */
function numeral<Schema extends v.GenericSchema>(
  schema: Schema,
): v.GenericSchema<unknown, Infer<Schema>> {
  const read = (value: unknown): unknown =>
    typeof value === "string" && /^-?\d+$/.test(value) ? Number(value) : value;
  return v.pipe(v.unknown(), v.transform(read), schema);
}

const AnyObject = v.custom<Record<string, unknown>>(
  (value) => typeof value === "object" && value !== null && !Array.isArray(value),
  "an object",
);

/** Names in camel case, and no nulls. */
function normalised(value: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(value).filter(([, field]) => field !== null).map((
      [name, field],
    ) => [name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase()), field]),
  );
}

function message<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, Infer<v.ObjectSchema<Entries, undefined>>> {
  return v.pipe(AnyObject, v.transform(normalised), v.object(entries)) as v.GenericSchema<
    unknown,
    Infer<v.ObjectSchema<Entries, undefined>>
  >;
}

const Whole = numeral(v.pipe(v.number(), v.integer(), v.minValue(-999_999), v.maxValue(999_999)));
const Coordinate = numeral(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(25)));
const Text = v.optional(v.string(), "");

const EventSchema = message({
  type: v.optional(enumOf(EVENT_TYPES), 0),
  playerIndex: v.optional(numeral(Seat)),
  /** What older histories have in place of `playerIndex`. */
  nickname: Text,
  rack: Text,
  position: Text,
  row: v.optional(Coordinate),
  column: v.optional(Coordinate),
  direction: v.optional(enumOf(["HORIZONTAL", "VERTICAL"]), 0),
  playedTiles: Text,
  exchanged: Text,
  score: v.optional(Whole),
  bonus: v.optional(Whole),
  endRackPoints: v.optional(Whole),
  lostScore: v.optional(Whole),
  cumulative: v.optional(Whole),
  note: Text,
});

export const WooglesGameSchema = message({
  players: v.pipe(v.array(message({ nickname: Text, realName: Text })), v.length(2)),
  events: v.optional(
    v.pipe(v.array(v.unknown()), v.maxLength(MAX_EVENTS), v.array(EventSchema)),
    [],
  ),
  version: v.optional(Whole),
  lexicon: Text,
  variant: Text,
  boardLayout: Text,
  letterDistribution: Text,
  uid: Text,
  description: Text,
  playState: v.optional(enumOf(PLAY_STATES), 0),
  winner: v.optional(Whole, 0),
  // A history's.
  idAuth: Text,
  title: Text,
  startingCgp: Text,
  secondWentFirst: v.optional(v.boolean(), false),
  lastKnownRacks: v.optional(v.array(v.string())),
  finalScores: v.optional(v.array(Whole)),
  // A document's.
  racks: v.optional(v.array(v.nullable(v.string(), ""))),
  currentScores: v.optional(v.array(Whole)),
  board: v.optional(v.unknown()),
  bag: v.optional(v.unknown()),
});

export type WooglesEvent = Infer<typeof EventSchema>;
export type WooglesGame = Infer<typeof WooglesGameSchema>;
