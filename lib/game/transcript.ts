// What a record says happened in a game. Unlike a `Game`, it may be partial, or break the rules.
import type { Infer } from "../base/schema.ts";
import type { LexiconSourceSchema } from "../lexicon/record_schema.ts";
import type { GameEnd, Seat } from "../rules/ending.ts";
import type { Game } from "../rules/game.ts";
import type { Pass, Play } from "../rules/move.ts";
import type { Rack } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import type { Setting } from "./setting.ts";

export const MAX_EVENTS = 1000;

/** Luck is given in whole parts of a win, so that its sums are exact. */
export const LUCK_PLACES = 3;

/** How the description of a game starts that was saved at our own table. */
export const SAVED_GAME = "Played with tilepipe:";

/** Plays, exchanges and passes are turns. The others change a score between or after turns. */
export type Action =
  | Play
  | Pass
  /** `tiles` is empty if only their count is known. */
  | { readonly kind: "exchange"; readonly tiles: Rack; readonly count?: number }
  | { readonly kind: "withdrawn" }
  | { readonly kind: "challenge" | "time" }
  | { readonly kind: "end-bonus" | "end-penalty"; readonly tiles: Rack };

export type EventKind = Action["kind"];

/** One line of a score sheet. */
export interface GameEvent {
  /** Whose score it changes. */
  readonly player: Seat;
  /** Before the action, as far as it is known. */
  readonly rack: Rack;
  /** What was done. */
  readonly action: Action;
  /** As recorded. */
  readonly score: number;
  /** The player's score after it, as recorded. */
  readonly total: number;
  /** What the board gives, if that is another score. */
  readonly computedScore?: number;
  /** The annotator's comment. */
  note?: string;
}

/** A place where a record contradicts itself or the rules. */
export interface Warning {
  /** Of the file; in JSON, an entry of the turns. */
  readonly line: number;
  /** One line for people. */
  readonly message: string;
}

/** Who sat in a seat. */
export interface PlayerRecord {
  /** In full. */
  name: string;
  /** What a GCG's events call the player. */
  nick?: string;
}

/** @internal */
type LexiconSource = Infer<typeof LexiconSourceSchema>;

/** What a record says of a game besides its moves. */
export interface GameHeader extends Setting {
  /** From its file's name, or its match's seed and its number. */
  id: string;
  /** By seat. */
  players: [PlayerRecord, PlayerRecord];
  /** In a record that a command has judged: where its lexicon came from. */
  lexiconSource?: LexiconSource;
  /** A GCG's `#title`. */
  title?: string;
  /** A GCG's `#description`. */
  description?: string;
  /** A GCG's `#id`: an authority, then its name for the game. */
  sourceId?: string;
  /** Lines of a GCG that mean nothing to us, kept to be written back. */
  pragmas?: string[];
  /** A handicap: the scores before the first turn, which totals include. */
  startingScores?: [number, number];
  /** Self-play: the seat that the first `--player` took. */
  firstPlayerSeat?: Seat;
  /** Self-play: the same for the two games that were dealt one bag. */
  pair?: string;
  /** How many opening turns were random. */
  randomPlies?: number;
  /** Self-play from a position: how many turns only lead up to it. */
  givenTurns?: number;
  /** Self-play with `--luck`: what each seat's draws added to its chance of winning. */
  luck?: [number, number];
  /** What else a .slog held, so that it can be written again as it was. */
  slog?: { sampledTurn: number; flags: number };
}

/** A game as it was recorded. Unlike a `Game`, it may be partial, or break the rules. */
export interface Transcript {
  /** Who played, and with which lexicon. */
  readonly header: GameHeader;
  /** What it was read under. */
  readonly rules: Rules;
  /** In order. */
  readonly events: readonly GameEvent[];
  /** By seat, after the last event. */
  readonly scores: [number, number];
  /** How it ended, or `"unfinished"`. */
  readonly end: GameEnd;
  /** After the last event, where they are known. */
  readonly racks: readonly [Rack, Rack];
  /** Where it does not add up. */
  readonly warnings: readonly Warning[];
}

export function isTurn({ kind }: { kind: EventKind }): boolean {
  return kind === "play" || kind === "exchange" || kind === "pass";
}

export function exchangeCount(action: Action & { kind: "exchange" }): number {
  return action.count ?? action.tiles.length;
}

export function transcriptOfGame(game: Game, header: GameHeader): Transcript {
  const { rules, scores, end, racks } = game;
  const events: GameEvent[] = game.turns.map(({ player, rack, move, score, total }) => (
    { player, rack, action: move, score, total }
  ));
  events.push(...finalCount(game));
  return { header, rules, events, scores, end, racks, warnings: [] };
}

export function finalCount({ adjustments, racks, scores }: Game): GameEvent[] {
  return adjustments.map(({ kind, player, tiles, score }) => (
    { player, rack: racks[player], action: { kind, tiles }, score, total: scores[player] }
  ));
}
