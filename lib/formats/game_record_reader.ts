// Game records from outside, which may be of any shape.
import { at, InputError, quote } from "../base/errors.ts";
import { checked, Label, v } from "../base/schema.ts";
import { Scorekeeper } from "../game/scorekeeper.ts";
import { type Overrides, rulesOf } from "../game/setting.ts";
import { MAX_EVENTS, type Transcript } from "../game/transcript.ts";
import { parseAction, parseKnownRack } from "./action.ts";
import type { GameRecord } from "./game_record.ts";
import { GameSchema, TurnSchema } from "./game_schema.ts";

const RuleNumber = v.nullish(v.union([v.number(), v.string()]));

const GivenTurnSchema = v.object({
  ...v.partial(TurnSchema, ["rack", "score", "total"]).entries,
  kind: v.optional(Label),
  computedScore: v.optional(Label),
});

/** A game from outside may leave out whatever a replay works out. */
const GivenGameSchema = v.object({
  ...v.partial(v.omit(GameSchema, ["warnings"]), ["type", "end"]).entries,
  id: v.optional(Label),
  turns: v.pipe(v.array(GivenTurnSchema), v.maxLength(MAX_EVENTS)),
  bingoBonus: RuleNumber,
  exchangeMinimum: RuleNumber,
  scorelessLimit: RuleNumber,
  passLimit: RuleNumber,
  slog: v.nullish(GameSchema.entries.slog),
});

export function isGameRecord(record: Record<string, unknown>): boolean {
  return record.type === "game" || (record.type === undefined && "turns" in record);
}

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
  const { type: _, turns, scores, end, racks, warnings: _warnings, ...header } = record;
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
  return { ...keeper.finish({ ...header, id: `${header.id ?? ""}` }, end), scores };
}
