import { Count, described, Integer, Seat, two, v } from "../base/schema.ts";
import { LexiconSourceSchema } from "../lexicon/record_schema.ts";

const Score = v.pipe(v.number(), v.integer(), v.minValue(-999_999), v.maxValue(999_999));
const text = (description: string): v.OptionalSchema<v.StringSchema<undefined>, undefined> =>
  v.optional(described(description, v.string()));

export const GameEndSchema = v.picklist(["out", "stalemate", "unfinished"]);

export const ConcededSchema = v.object({
  seat: described("Who lost", Seat),
  cause: v.picklist(["resigned", "time", "challenge"]),
});

export const WarningSchema = v.object({
  line: described("Of the file that was read; in JSON, an entry of the turns", Count),
  message: v.string(),
});

export const TurnSchema = v.object({
  player: Seat,
  rack: described("Before the move, as far as it is known", v.string()),
  move: described(
    'As in GCG: "8D WO.D", "-ABC", "-3", "-", "--", "(challenge)", "(time)", "(QI)"',
    v.string(),
  ),
  kind: described(
    "The first three are turns proper; the others only change a score",
    v.picklist(
      ["play", "exchange", "pass", "withdrawn", "challenge", "time", "end-bonus", "end-penalty"],
    ),
  ),
  score: described("As recorded", Score),
  total: described("As recorded", Score),
  computedScore: v.optional(described("What the board gives, if that is another score", Integer)),
  note: v.optional(v.string()),
});

export const GameSchema = v.object({
  type: v.literal("game"),
  id: v.string(),
  players: two(v.object({ name: v.string(), nick: text("What a GCG's events call the player") })),
  turns: described("Every event", v.array(TurnSchema)),
  scores: two(Score),
  end: GameEndSchema,
  conceded: v.optional(
    described("It was lost whatever the score, as its description tells", ConcededSchema),
  ),
  lexicon: v.optional(v.string()),
  tiles: text("If not what the lexicon implies"),
  board: text("If not the standard board"),
  variant: text("If not the classic game"),
  bingoBonus: v.optional(Count),
  exchangeMinimum: v.optional(described("The fewest tiles in the bag for an exchange", Count)),
  scorelessLimit: v.optional(described("This many scoreless turns end the game", Count)),
  passLimit: v.optional(described("So do this many passes; 0 for no such limit", Count)),
  title: v.optional(v.string()),
  description: v.optional(v.string()),
  sourceId: text("An authority, then its name for the game"),
  lexiconSource: v.optional(LexiconSourceSchema),
  pragmas: v.optional(described("Lines of a GCG, kept to be written back", v.array(v.string()))),
  startingScores: v.optional(described("A handicap, which totals include", two(Score))),
  firstPlayerSeat: v.optional(described("Self-play: the seat of the first --player", Seat)),
  pair: text("Self-play: the same for the two games that were dealt one bag"),
  randomPlies: v.optional(described("How many opening turns were random", Count)),
  givenTurns: v.optional(described("Self-play: how many turns only lead up to its start", Count)),
  luck: v.optional(described(
    "Self-play: what each seat's draws added to its chance of winning",
    two(v.pipe(v.number(), v.minValue(-1000), v.maxValue(1000))),
  )),
  racks: v.optional(
    described("In an unfinished game, what is known now", v.pipe(v.array(v.string()), v.length(2))),
  ),
  slog: v.optional(
    described("What else a .slog held", v.object({ sampledTurn: Count, flags: Count })),
  ),
  warnings: v.optional(described("Where the game contradicts itself", v.array(WarningSchema))),
});
