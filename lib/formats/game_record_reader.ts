// Game records from outside, which may be of any shape.
import { at, InputError } from "../base/errors.ts";
import { Scorekeeper } from "../game/scorekeeper.ts";
import { type Overrides, rulesOf } from "../game/setting.ts";
import { MAX_EVENTS, type Transcript } from "../game/transcript.ts";
import { parseAction, parseKnownRack } from "./action.ts";
import type { GameRecord } from "./game_record.ts";

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === "string";
const isSeat: Check = (value) => value === 0 || value === 1;
const isScore: Check = (value) => Number.isInteger(value) && Math.abs(value as number) < 1e6;
const optional = (check: Check): Check => (value) => value === undefined || check(value);
const two = (check: Check): Check => (value) =>
  Array.isArray(value) && value.length === 2 && value.every(check);
const isPlayer: Check = (value) =>
  isText(Object(value).name) && optional(isText)(Object(value).nick);

const GAME_FIELDS = Object.entries({
  players: two(isPlayer),
  turns: (value: unknown) => Array.isArray(value) && value.length <= MAX_EVENTS,
  scores: two(isScore),
  end: optional((value) => ["out", "stalemate", "unfinished"].includes(value as string)),
  startingScores: optional(two(isScore)),
  firstPlayerSeat: optional(isSeat),
  randomPlies: optional(isScore),
  racks: optional(two(isText)),
  pragmas: optional((value) => Array.isArray(value) && value.every(isText)),
  ...Object.fromEntries(
    ["lexicon", "tiles", "board", "variant", "title", "description", "sourceId", "pair"]
      .map((field) => [field, optional(isText)]),
  ),
});

const TURN_FIELDS = Object.entries({
  player: isSeat,
  move: isText,
  rack: optional(isText),
  score: optional(isScore),
  total: optional(isScore),
  note: optional(isText),
});

export function isGameRecord(record: Record<string, unknown>): boolean {
  return record.type === "game" || (record.type === undefined && "turns" in record);
}

/** The record, if its fields have the types of a game's. */
export function checkGameRecord(record: Record<string, unknown>): GameRecord {
  if (!isGameRecord(record)) {
    throw new InputError(
      `Expected a game, not a ${isText(record.type) ? record.type : "bare"} record`,
    );
  }
  for (const [field, check] of GAME_FIELDS) {
    if (!check(record[field])) {
      throw new InputError(`The game's "${field}" is missing or malformed`);
    }
  }
  for (const [index, turn] of (record.turns as (Record<string, unknown> | null)[]).entries()) {
    for (const [field, check] of TURN_FIELDS) {
      if (check(turn?.[field])) continue;
      throw new InputError(`Turn ${index + 1}: "${field}" is missing or malformed`);
    }
  }
  return record as unknown as GameRecord;
}

/** Replays the record. In its warnings, a "line" is an entry of `turns`. */
export function transcriptOfRecord(record: GameRecord, overrides: Overrides = {}): Transcript {
  const { type: _, turns, scores, end: _end, racks, warnings: _warnings, ...header } = record;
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
  return { ...keeper.finish({ ...header, id: `${header.id ?? ""}` }), scores };
}
