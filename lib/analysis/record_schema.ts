import { Chance, Count, described, Integer, v } from "../base/schema.ts";
import { OPPONENTS } from "../search/solve/opponents.ts";

const ReplySchema = v.object({
  move: described('In GCG notation; an exchange is its count, such as "-3"', v.string()),
  label: described("For people", v.string()),
  score: Integer,
  chance: described("Its share of the deals", Chance),
  win: described("The candidate's chance after it", Chance),
});

export const WhySchema = v.object({
  deals: described("How many the replies and the heat map rest on", Count),
  likeliest: described("The opponent's commonest replies", v.array(ReplySchema)),
  dangerous: described(
    "The places where high replies cost the most, each with its highest; chance and win are of all the high replies there",
    v.array(v.object({ ...ReplySchema.entries, meanScore: v.number() })),
  ),
  plies: described(
    "By ply after the candidate, the opponent's first",
    v.array(v.object({ meanScore: v.number(), scoreDeviation: v.number(), bingoRate: Chance })),
  ),
  heat: described(
    "By row and column, the share of deals in which the reply puts a tile there",
    v.array(v.array(Chance)),
  ),
});

/** What `analyse` adds to a move. */
export const AnalysedSchema = v.object({
  label: described("For people", v.string()),
  win: described("A draw is half", Chance),
  winError: v.optional(
    described("A standard error; absent where the chance is proved, or only rated", v.number()),
  ),
  spread: described("The mover's expected lead at the end of the game", v.number()),
  spreadError: v.optional(described("Of a pre-endgame's spread that is not proved", v.number())),
  drawSummary: v.optional(
    described('In a pre-endgame, the draws in words: "wins unless the bag holds B"', v.string()),
  ),
  rollouts: v.optional(Count),
  played: v.optional(described("It was the move made in the game", v.literal(true))),
  phonies: v.optional(described("Its words that are not in the lexicon", v.array(v.string()))),
  withdrawn: v.optional(
    described("It was challenged off, so it is worth what a pass is", v.literal(true)),
  ),
  line: v.optional(
    described("In an endgame, the move and the best play after it", v.array(v.string())),
  ),
  lineLabels: v.optional(described("The same for people", v.array(v.string()))),
  why: v.optional(WhySchema),
});

/** What `analyse` adds to a position. */
export const AnalysisSchema = v.object({
  method: described(
    "A rating has had no search",
    v.picklist(["rating", "sim", "pre-endgame", "endgame"]),
  ),
  exact: described("Every figure is proved, and that no move is better", v.boolean()),
  winProved: v.optional(
    described("The first move's chance is proved, and that none is higher", v.boolean()),
  ),
  opponent: v.optional(
    described("In a pre-endgame, what is assumed of the opponent", v.picklist(OPPONENTS)),
  ),
  judge: v.optional(
    described("What rated positions short of the end", v.picklist(["network", "win-table"])),
  ),
  inferred: v.optional(
    described("The opponent's tiles were dealt by what their moves suggest", v.boolean()),
  ),
  rollouts: v.optional(Count),
  trap: v.optional(described(
    "In a lost endgame, a line that wins if each reply is the best by static equity",
    v.object({
      line: described("In GCG notation, from the mover's move", v.array(v.string())),
      spread: described("The mover's lead at its end", Integer),
    }),
  )),
  summary: described(
    "One line for people: how sure the answer is, and what it rests on",
    v.string(),
  ),
});
