// One game of a GCG, replayed and rescored. No lexicon is needed.
import { ByteSource } from "../../base/byte_source.ts";
import { InputError } from "../../base/errors.ts";
import { Scorekeeper } from "../../game/scorekeeper.ts";
import { type Overrides, rulesOf, settingOf } from "../../game/setting.ts";
import { type GameHeader, isTurn, type Transcript, type Warning } from "../../game/transcript.ts";
import { otherSeat, type Seat } from "../../rules/ending.ts";
import type { Rules } from "../../rules/rules.ts";
import { tileSetOfLexicon, tileSetsSpelling } from "../../rules/tile_sets.ts";
import { parseAction, parseKnownRack } from "../action.ts";
import { type EventLine, seatByOrder, splitEventLine } from "./event_line.ts";
import { parseHeader, splitPragma, takeSecondRack } from "./header.ts";
import { GcgError, type GcgLine, splitGames } from "./split.ts";

function onLine<T>({ number }: GcgLine, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new GcgError(error.message, number) : error;
  }
}

/** Every game of a GCG that is all in memory. */
export async function readGcg(
  gcg: string | Uint8Array,
  overrides: Overrides = {},
  encoding: string | undefined = typeof gcg === "string" ? "utf-8" : undefined,
): Promise<Transcript[]> {
  const source = new ByteSource([typeof gcg === "string" ? new TextEncoder().encode(gcg) : gcg]);
  return (await Array.fromAsync(splitGames(source, encoding))).map((lines) =>
    parseGcg(lines, "game", overrides)
  );
}

export function parseGcg(
  lines: readonly GcgLine[],
  id: string,
  overrides: Overrides = {},
): Transcript {
  const warnings: Warning[] = [];
  const { lexicon, tiles, board, variant, ...header } = parseHeader(lines, id, warnings);
  const events = lines.map((line) =>
    line.text[0] === ">" ? onLine(line, () => splitEventLine(line.text, header.players)) : undefined
  );
  if (header.players[0].nick === header.players[1].nick) {
    seatByOrder(events);
    header.players.forEach((player, seat) => player.nick += `${seat + 1}`);
  }
  const isNamed = overrides.tiles ?? tiles ?? tileSetOfLexicon(overrides.lexicon ?? lexicon ?? "");
  const setting = {
    lexicon,
    board,
    variant,
    tiles: isNamed ? tiles : guessTiles(lines, events, warnings),
  };
  const rules = onLine(lines[0], () => rulesOf(setting, overrides));
  const outside = header.startingScores ?? [0, 0];
  header.startingScores ??= handicapInTotals(lines, events, warnings);
  if (!header.startingScores) delete header.startingScores;
  const keeper = new Scorekeeper(rules, header.startingScores);
  for (const { line, message } of warnings) keeper.warn(message, line);
  const body = new Body(rules, header, keeper, outside);
  const secondRack = takeSecondRack(header);
  if (secondRack) body.text({ number: lines[0].number, text: secondRack });
  for (let index = 0; index < lines.length; index++) {
    const event = events[index];
    onLine(lines[index], () => event ? body.event(event, lines[index]) : body.text(lines[index]));
  }
  body.showLastRacks();
  return keeper.finish({ ...header, ...settingOf(rules, overrides.lexicon ?? lexicon) });
}

/** A file that names no tile set is English, unless its letters fit exactly one other set. */
function guessTiles(
  lines: readonly GcgLine[],
  events: readonly (EventLine | undefined)[],
  warnings: Warning[],
): string | undefined {
  const lettersOf = (event?: EventLine): string => `${event?.rack ?? ""}${event?.action[1] ?? ""}`;
  const first = lines.findIndex(({ text }, index) =>
    /[^ -~]/.test(text) && /[^ -~]/.test(lettersOf(events[index]))
  );
  if (first < 0) return undefined;
  const sets = tileSetsSpelling(events.map(lettersOf).join(""));
  const line = lines[first].number;
  if (sets.length !== 1) {
    throw new GcgError("These tiles are not English; name their set with --tiles", line);
  }
  const message = `No tile set is named; read as ${sets[0].name}, the only one with these letters`;
  warnings.push({ line, message });
  return sets[0].name;
}

/** Scribblez adds a handicap to a player's totals without saying so. */
function handicapInTotals(
  lines: readonly GcgLine[],
  events: readonly (EventLine | undefined)[],
  warnings: Warning[],
): [number, number] | undefined {
  const [first, second] = [0, 1].map((seat) => {
    const index = events.findIndex((event) => event?.player === seat);
    const { score, total } = events[index] ?? {};
    if (score === undefined || total === undefined || total <= score || score < 0) return 0;
    const message = `The first total is ${total - score} too high; taken as a starting score`;
    warnings.push({ line: lines[index].number, message });
    return total - score;
  });
  return first + second > 0 ? [first, second] : undefined;
}

/** The events, and the notes and racks between them. */
class Body {
  readonly #rules: Rules;
  readonly #header: GameHeader;
  readonly #keeper: Scorekeeper;
  /** Points that the written totals leave out. */
  readonly #outside: readonly number[];
  #lastRacks: { seat?: Seat; text: string; line: GcgLine; holdsUntil: "end" | "move" }[] = [];
  #inNote = false;

  constructor(rules: Rules, header: GameHeader, keeper: Scorekeeper, outside: readonly number[]) {
    this.#rules = rules;
    this.#header = header;
    this.#keeper = keeper;
    this.#outside = outside;
  }

  event({ player, rack, action, score, total }: EventLine, line: GcgLine): void {
    const { tiles } = this.#rules;
    if (this.#lastRacks.length > 0) this.#forgetRacks(player);
    this.#inNote = false;
    this.#keeper.add({
      player,
      rack: parseKnownRack(tiles, rack ?? ""),
      action: parseAction(tiles, action, score, rack !== undefined),
      score,
      total: total === undefined ? undefined : total + this.#outside[player],
    }, line.number);
  }

  text(line: GcgLine): void {
    const { name, value } = line.text[0] === "#"
      ? splitPragma(line.text)
      : { name: "-", value: line.text };
    if (name === "-" && !this.#inNote) {
      return this.#keeper.warn("Skipped a line that is no event, pragma or note", line.number);
    }
    this.#inNote = name === "-" || name.toLowerCase() === "note";
    if (this.#inNote) return this.#note(value);
    if (!/^(rack[12]|incomplete)$/i.test(name) || value === "") return;
    const seat = name.endsWith("1") ? 0 : name.endsWith("2") ? 1 : undefined;
    // In the header, Scribblez's capitalised form gives the rack at the last position.
    const isLast = name.startsWith("Rack") && this.#keeper.events.length === 0;
    this.#lastRacks.push({ seat, text: value, line, holdsUntil: isLast ? "end" : "move" });
  }

  showLastRacks(): void {
    const lastTurn = this.#keeper.events.findLast(({ action }) => isTurn(action));
    const isCounted = this.#keeper.events.some(({ action }) => action.kind.startsWith("end"));
    for (const { seat, text, line } of isCounted ? [] : this.#lastRacks) {
      const rack = onLine(line, () => parseKnownRack(this.#rules.tiles, text));
      this.#keeper.showRack(seat ?? otherSeat(lastTurn?.player ?? 1), rack, line.number);
    }
  }

  #forgetRacks(mover: Seat): void {
    this.#lastRacks = this.#lastRacks.filter(({ seat = mover, line, holdsUntil }) => {
      if (holdsUntil === "end" || seat !== mover) return true;
      if (line.text.startsWith("#rack") && this.#keeper.events.length > 0) {
        this.#keeper.warn("A #rack line belongs after the last move; ignored", line.number);
      }
      return false;
    });
  }

  /** Other readers refuse a note before the first event, so that one joins the description. */
  #note(text: string): void {
    const event = this.#keeper.events.at(-1);
    if (text === "") return;
    if (event) event.note = event.note === undefined ? text : `${event.note}\n${text}`;
    else this.#header.description = `${this.#header.description ?? ""} ${text}`.trim();
  }
}
