// Game records from outside, which may be of any shape.
import { at, InputError, quote } from "../base/errors.ts";
import { checked, Label, v } from "../base/schema.ts";
import { Scorekeeper } from "../game/scorekeeper.ts";
import { type Overrides, rulesOf } from "../game/setting.ts";
import { MAX_EVENTS, type Transcript, type Warning } from "../game/transcript.ts";
import { parseAction, parseKnownRack } from "./action.ts";
import type { GameRecord } from "./game_record.ts";
import { GameSchema, TurnSchema } from "./game_schema.ts";
import { isGameRecord } from "./record_kinds.ts";

const GivenTurnSchema = v.object({
  ...v.partial(TurnSchema, ["rack", "score", "total"]).entries,
  kind: v.optional(Label),
  computedScore: v.optional(Label),
});

/** A game from outside may leave out whatever a replay works out. */
const GivenGameSchema = v.object({
  ...v.partial(v.omit(GameSchema, ["warnings", "conceded"]), ["type", "end"]).entries,
  id: v.optional(Label),
  turns: v.pipe(v.array(GivenTurnSchema), v.maxLength(MAX_EVENTS)),
  slog: v.nullish(GameSchema.entries.slog),
});

/** The record, if its fields have the types of a game's. */
export function checkGameRecord(record: Record<string, unknown>): GameRecord {
  if (!isGameRecord(record)) {
    const type = typeof record.type === "string" ? quote(record.type).slice(1, -1) : "bare";
    throw new InputError(`Expected a game, not a ${type} record`);
  }
  return checked(GivenGameSchema, record, "The game") as GameRecord;
}

/** Replays the record. In its warnings, a "line" is an entry of `turns`. */
export function transcriptOfRecord(record: GameRecord, overrides: Overrides = {}): Transcript {
  const {
    type: _,
    turns,
    scores,
    end,
    racks,
    warnings: _warnings,
    conceded: _conceded,
    ...header
  } = record;
  const rules = rulesOf(header, overrides);
  const keeper = new Scorekeeper(rules, header.startingScores);
  for (const [index, { player, rack = "", move, score, total, note }] of turns.entries()) {
    at(`Turn ${index + 1}`, () => {
      const known = parseKnownRack(rules.tiles, rack);
      const action = parseAction(rules.tiles, move.trim().split(/\s+/), score, rack !== "");
      keeper.add({ player, rack: known, action, score, total }, index + 1).note = note;
    });
  }
  racks?.forEach((rack, seat) => {
    keeper.showRack(seat === 0 ? 0 : 1, parseKnownRack(rules.tiles, rack), turns.length);
  });
  const replayed = keeper.finish({ ...header, id: `${header.id ?? ""}` }, end);
  const warnings = [...replayed.warnings, ...contradictions(record, replayed)];
  return { ...replayed, scores, warnings };
}

/** Where the fields that only repeat what the turns say do not. */
function contradictions(
  { turns, scores, end }: GameRecord,
  replayed: Pick<Transcript, "events" | "scores" | "end">,
): Warning[] {
  const found: Warning[] = [];
  const compare = (line: number, field: string, given: unknown, made: unknown): void => {
    if (given === undefined || given === null || `${given}` === `${made}`) return;
    const [said, right] = [given, made].map((value) => JSON.stringify(value).slice(0, 100));
    found.push({ line, message: `"${field}" is ${said}, but the moves make it ${right}` });
  };
  for (const [index, { kind }] of turns.entries()) {
    const made = replayed.events[index].action.kind;
    if (kind !== made) compare(index + 1, "kind", kind, made);
  }
  compare(turns.length, "scores", scores, replayed.scores);
  compare(turns.length, "end", end, replayed.end);
  return found;
}

/** Whether kinds, totals, scores and end agree, as far as can be told without a board. */
export function addsUp({ turns, scores, end, startingScores }: GameRecord): boolean {
  const totals = [...startingScores ?? [0, 0]];
  let counted: GameRecord["end"] = "unfinished";
  for (const { player, move, kind, score, total } of turns) {
    if ((totals[player] += score) !== total) return false;
    if (kind === "play" ? move[0] === "-" || move[0] === "(" : !isWrittenAs(kind, move)) {
      return false;
    }
    if (kind === "end-bonus") counted = "out";
    else if (kind === "end-penalty" && counted !== "out") counted = "stalemate";
  }
  return totals[0] === scores[0] && totals[1] === scores[1] && end === counted;
}

function isWrittenAs(kind: unknown, move: string): boolean {
  if (move[0] === "-") {
    return kind === (move === "-" ? "pass" : move === "--" ? "withdrawn" : "exchange");
  }
  if (move === "(challenge)" || move === "(time)") return move === `(${kind})`;
  return move[0] === "(" && (kind === "end-bonus" || kind === "end-penalty");
}
