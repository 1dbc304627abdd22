// A game as .slog stores it: the deal, and each move with the tiles drawn after it.
import { crc32 } from "../../base/crc32.ts";
import { InputError } from "../../base/errors.ts";
import type { Transcript } from "../../game/transcript.ts";
import { STANDARD_LAYOUT } from "../../rules/layout.ts";
import { leaveAfter, type Move, PASS, placedCount } from "../../rules/move.ts";
import { type Rack, RACK_SIZE, rackWithout } from "../../rules/rack.ts";
import type { Rules } from "../../rules/rules.ts";
import { ENGLISH } from "../../rules/tile_sets.ts";
import { MOVE_BYTES, RACK_BYTES, writeMove, writeRack } from "./moves.ts";

export const DEAL_BYTES = 2 * RACK_BYTES;
export const TURN_BYTES = MOVE_BYTES + RACK_BYTES;
const MAX_ELIGIBLE_END = 255;

/** A sound game that the format cannot hold. The message is the reason, the same for each kind. */
export class Unstorable extends InputError {}

export interface SlogEntry {
  readonly turns: number;
  readonly sampledTurn: number;
  readonly scores: readonly number[];
  readonly startingScores: readonly number[];
  /** The turns fit for training. */
  readonly eligibleStart: number;
  readonly eligibleEnd: number;
}

/** Plain data, so it can cross from a worker. */
export interface SlogGame extends SlogEntry {
  readonly flags: number;
  readonly body: Uint8Array;
}

interface StoredTurn {
  rack: Rack;
  move: Move;
  score: number;
}

export function isStorable({ tiles, layout, variant }: Rules): boolean {
  return tiles.name === ENGLISH.name && layout.name === STANDARD_LAYOUT.name &&
    variant === "classic";
}

export function encodeGame(transcript: Transcript): SlogGame {
  const { header, rules, events } = transcript;
  if (!isStorable(rules)) throw new Unstorable("not classic English on the standard board");
  const turns = storedTurns(transcript);
  // The format has no seats: whoever moves first is first.
  const seats = events[0]?.player === 1 ? [1, 0] : [0, 1];
  const rackBefore = (turn: number): Rack => turns[turn]?.rack ?? transcript.racks[seats[turn % 2]];
  const body = new Uint8Array(DEAL_BYTES + turns.length * TURN_BYTES);
  const spare = [...ENGLISH.counts];
  const draw = (at: number, rack: Rack, kept: Rack, count: number): void => {
    const drawn = rackWithout(rack, kept);
    if (rack.length < kept.length + count) throw new Unstorable("a rack is not fully known");
    if (drawn.length !== count || drawn.some((tile) => --spare[tile] < 0)) {
      throw new Unstorable("a rack does not follow from the one before");
    }
    writeRack(body, at, drawn);
  };
  draw(0, rackBefore(0), [], RACK_SIZE);
  draw(RACK_BYTES, rackBefore(1), [], RACK_SIZE);
  let bag = ENGLISH.total - 2 * RACK_SIZE;
  let turnsWithBag = 0;
  for (const [index, { rack, move, score }] of turns.entries()) {
    const at = DEAL_BYTES + index * TURN_BYTES;
    const kept = leaveAfter(rack, move);
    const count = Math.min(bag, rack.length - kept.length);
    if (bag > 0) turnsWithBag++;
    writeMove(body, at, move, score);
    draw(at + MOVE_BYTES, rackBefore(index + 2), kept, count);
    if (move.kind === "exchange") move.tiles.forEach((tile) => spare[tile]++);
    else bag -= count;
  }
  const eligibleStart = Math.max(0, (header.randomPlies ?? 0) - 1);
  const eligibleEnd = Math.min(turnsWithBag, MAX_ELIGIBLE_END);
  if (eligibleStart >= eligibleEnd) throw new Unstorable("no turn is fit for training");
  const scores = seats.map((seat) => transcript.scores[seat]);
  const startingScores = seats.map((seat) => header.startingScores?.[seat] ?? 0);
  if ([...scores, ...startingScores].some((score) => Math.abs(score) >= 2 ** 15)) {
    throw new Unstorable("a score is out of range");
  }
  const kept = header.slog?.sampledTurn ?? -1;
  const sampledTurn = kept >= eligibleStart && kept < eligibleEnd
    ? kept
    : eligibleStart + crc32(body) % (eligibleEnd - eligibleStart);
  const flags = header.slog?.flags ?? 0;
  const entry = { turns: turns.length, sampledTurn, scores, startingScores };
  return { ...entry, eligibleStart, eligibleEnd, flags, body };
}

/** A withdrawn play becomes a pass, and a challenge bonus joins the score of its play. */
function storedTurns({ events, end }: Transcript): StoredTurn[] {
  if (end === "unfinished") throw new Unstorable("the game is unfinished");
  const turns: StoredTurn[] = [];
  let mover: number | undefined;
  for (const { player, rack, action, score } of events) {
    const last = turns.at(-1)!;
    if (action.kind === "withdrawn") Object.assign(last, { move: PASS, score: 0 });
    else if (action.kind === "challenge" && player === mover) last.score += score;
    else if (action.kind === "play" || action.kind === "exchange" || action.kind === "pass") {
      if (player === mover) throw new Unstorable("the players do not alternate");
      if (action.kind === "exchange" && action.tiles.length === 0) {
        throw new Unstorable("an exchange's tiles are unknown");
      }
      if (action.kind === "play" && placedCount(action) > RACK_SIZE) {
        throw new Unstorable("a play has too many tiles");
      }
      turns.push({ rack, move: action, score });
      mover = player;
    }
  }
  // Some programs record a pass between the last play and the final count.
  while (end === "out" && turns.at(-1)?.move.kind === "pass") turns.pop();
  if (turns.some(({ score }) => score < 0 || score >= 2 ** 16)) {
    throw new Unstorable("a score is out of range");
  }
  return turns;
}
