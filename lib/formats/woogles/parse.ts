// A Woogles or Macondo JSON game, replayed and rescored to what its GCG would give.
import { at, InputError, quote } from "../../base/errors.ts";
import { parsedBy } from "../../base/schema.ts";
import { plainLine, plainText } from "../../base/text.ts";
import { LOST_CHALLENGE } from "../../game/lost_challenge.ts";
import { Scorekeeper, type WrittenEvent } from "../../game/scorekeeper.ts";
import { type Overrides, rulesOf, settingOf } from "../../game/setting.ts";
import type { Action, GameHeader, PlayerRecord, Transcript } from "../../game/transcript.ts";
import { otherSeat, type Seat } from "../../rules/ending.ts";
import { PASS } from "../../rules/move.ts";
import { parseCoordinate } from "../../rules/notation.ts";
import type { TileSet } from "../../rules/tiles.ts";
import { parseAction, parseKnownRack } from "../action.ts";
import { describeEnding } from "../concession.ts";
import { type WooglesEvent, type WooglesGame, WooglesGameSchema } from "./schema.ts";
import { isDocument, type Speller, spellerOf } from "./tiles.ts";

/** In its warnings, a "line" is an entry of `events`. */
export function parseWooglesGame(json: unknown, id: string, overrides: Overrides = {}): Transcript {
  const game = parsedBy(WooglesGameSchema, json, "The game");
  if (game.startingCgp) {
    throw new InputError('A game that starts from a position ("startingCgp") cannot be read');
  }
  const lexicon = game.lexicon.trim() || undefined;
  const rules = rulesOf({
    lexicon,
    tiles: game.letterDistribution.trim() || undefined,
    board: game.boardLayout.trim() || undefined,
    variant: game.variant.trim() || undefined,
  }, overrides);
  const keeper = new Scorekeeper(rules);
  const reader = new EventReader(game, rules.tiles, keeper);
  for (const index of game.events.keys()) at(`Event ${index + 1}`, () => reader.add(index));
  at("The last racks", () => reader.showLastRacks());
  const header = { ...headerOf(game, id), ...settingOf(rules, overrides.lexicon ?? lexicon) };
  return withResult(keeper.finish(header), game);
}

/** A list by player, in the order of their first moves. */
function bySeat<T>({ secondWentFirst }: WooglesGame, listed: readonly T[]): [T, T] {
  return secondWentFirst ? [listed[1], listed[0]] : [listed[0], listed[1]];
}

function headerOf(game: WooglesGame, id: string): GameHeader {
  const players = bySeat(game, game.players).map(({ nickname, realName }, seat): PlayerRecord => {
    const nick = plainLine(nickname) || plainLine(realName) || `player${seat + 1}`;
    return { name: plainLine(realName) || nick, nick };
  });
  const header: GameHeader = { id, players: [players[0], players[1]] };
  if (game.title) header.title = plainLine(game.title);
  if (game.description) header.description = plainLine(game.description);
  if (game.uid) header.sourceId = plainLine(`${game.idAuth || "io.woogles"} ${game.uid}`);
  return header;
}

/** Holds the stated scores to the events, and says how a game ended that was not played out. */
function withResult(transcript: Transcript, game: WooglesGame): Transcript {
  const { header, scores, end } = transcript;
  const isOver = game.playState === "GAME_OVER";
  const stated = game.currentScores ?? (isOver ? game.finalScores : undefined) ?? [];
  // Whoever loses on time is charged for it with no count of leftover tiles.
  const warnings = transcript.warnings.filter(({ message }) =>
    !(isOver && end === "unfinished" && /time penalty/i.test(message))
  );
  if (stated.length > 0 && `${bySeat(game, stated)}` !== `${scores}`) {
    const [said, made] = [bySeat(game, stated), scores].map((both) => both.join(" and "));
    const message = `The scores are given as ${said}, but the events make ${made}`;
    warnings.push({ line: game.events.length, message });
  }
  if (isOver && end === "unfinished") {
    const why = game.events.findLast(({ type }) => type === "RESIGNED" || type === "TIMED_OUT");
    const cause = !why ? "early" : why.type === "RESIGNED" ? "resigned" : "time";
    const winner = stated.length > 0 ? bySeat(game, header.players)[game.winner] : undefined;
    const ending = describeEnding(cause, winner?.name);
    header.description = `${header.description ?? ""} ${ending}`.trim();
  }
  return { ...transcript, warnings };
}

class EventReader {
  readonly #game: WooglesGame;
  readonly #tiles: TileSet;
  readonly #keeper: Scorekeeper;
  readonly #spell: Speller;
  readonly #isDocument: boolean;

  constructor(game: WooglesGame, tiles: TileSet, keeper: Scorekeeper) {
    this.#game = game;
    this.#tiles = tiles;
    this.#keeper = keeper;
    this.#spell = spellerOf(game, tiles);
    this.#isDocument = isDocument(game);
  }

  add(index: number): void {
    const event = this.#game.events[index];
    const written = this.#written(event, index);
    const kept = written ? this.#keeper.add(written, index + 1) : this.#keeper.events.at(-1);
    const isLostTurn = written && event.type === "UNSUCCESSFUL_CHALLENGE_TURN_LOSS";
    const notes = [kept?.note, isLostTurn && LOST_CHALLENGE, plainText(event.note).trim()];
    if (kept && notes.some(Boolean)) kept.note = notes.filter(Boolean).join("\n");
  }

  showLastRacks(): void {
    if (this.#keeper.events.some(({ action }) => action.kind.startsWith("end"))) return;
    const { racks, lastKnownRacks, events } = this.#game;
    for (const [seat, text] of bySeat(this.#game, racks ?? lastKnownRacks ?? []).entries()) {
      if (!text) continue;
      const rack = parseKnownRack(this.#tiles, this.#spell(text, "?"));
      this.#keeper.showRack(seat as Seat, rack, events.length);
    }
  }

  /** Nothing for an event that a score sheet has no line for. */
  #written(event: WooglesEvent, index: number): WrittenEvent | undefined {
    const player = this.#seatOf(event);
    const rack = parseKnownRack(this.#tiles, this.#spell(event.rack, "?"));
    const lost = event.lostScore === undefined ? undefined : 0 - Math.abs(event.lostScore);
    const line = (action: Action, score?: number, own = rack): WrittenEvent => (
      { player, rack: own, action, score, total: event.cumulative }
    );
    switch (event.type) {
      case "TILE_PLACEMENT_MOVE": {
        const word = this.#spell(event.playedTiles, ".");
        if (word === "") throw new InputError('The play has no "playedTiles"');
        return line(this.#action(this.#coordinate(event, index), word), event.score);
      }
      case "EXCHANGE": {
        const tiles = this.#spell(event.exchanged, "?");
        if (tiles === "") throw new InputError('The exchange has no "exchanged"');
        return line(this.#action(`-${tiles}`));
      }
      case "PASS":
      case "UNSUCCESSFUL_CHALLENGE_TURN_LOSS":
        // The last play is accepted by a pass, which is no turn.
        return this.#game.events[index + 1]?.type === "END_RACK_PTS" ? undefined : line(PASS);
      case "PHONY_TILES_RETURNED":
        return line({ kind: "withdrawn" }, lost);
      case "CHALLENGE_BONUS":
        // In a document this rack may be a random filling; the player's next turn has the true one.
        return line({ kind: "challenge" }, event.bonus ?? 0, this.#isDocument ? [] : rack);
      case "TIME_PENALTY":
        return line({ kind: "time" }, lost ?? 0);
      case "END_RACK_PTS":
        return line({ kind: "end-bonus", tiles: rack }, event.endRackPoints, []);
      case "END_RACK_PENALTY":
        return line({ kind: "end-penalty", tiles: rack }, lost);
      case "CHALLENGE":
      case "TIMED_OUT":
      case "RESIGNED":
        return undefined;
    }
  }

  #action(...words: string[]): Action {
    return parseAction(this.#tiles, words, undefined, true);
  }

  #seatOf({ playerIndex, nickname }: WooglesEvent): Seat {
    const { players, secondWentFirst } = this.#game;
    const named = players.findIndex((player) => player.nickname === nickname);
    // A writer that prints every field gives an old event a `playerIndex` of 0.
    const listed = playerIndex || (nickname === "" ? 0 : named);
    if (listed < 0) throw new InputError(`No player has the nickname ${quote(nickname)}`);
    return secondWentFirst ? otherSeat(listed as Seat) : listed as Seat;
  }

  /** Macondo goes by the row, column and direction; `position` says the same for people. */
  #coordinate({ position, row, column, direction }: WooglesEvent, index: number): string {
    const isWritten = parseCoordinate(position) !== undefined;
    if (isWritten && row === undefined && column === undefined) return position;
    const [number, letter] = [(row ?? 0) + 1, String.fromCharCode(65 + (column ?? 0))];
    const coordinate = direction === "VERTICAL" ? `${letter}${number}` : `${number}${letter}`;
    if (position !== "" && position.toUpperCase() !== coordinate) {
      const message = `The position is ${
        quote(position)
      }, but the row and column are ${coordinate}`;
      this.#keeper.warn(message, index + 1);
    }
    return coordinate;
  }
}
