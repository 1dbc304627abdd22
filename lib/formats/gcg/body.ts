// What follows a GCG's header.
import { InputError } from "../../base/errors.ts";
import type { Scorekeeper } from "../../game/scorekeeper.ts";
import { type GameHeader, isTurn } from "../../game/transcript.ts";
import { otherSeat, type Seat } from "../../rules/ending.ts";
import { rackWithout } from "../../rules/rack.ts";
import type { Rules } from "../../rules/rules.ts";
import { parseAction, parseKnownRack } from "../action.ts";
import type { EventLine } from "./event_line.ts";
import { splitPragma } from "./header.ts";
import { parseNote, standInsOf } from "./notes.ts";
import { GcgError, type GcgLine } from "./split.ts";

export function onLine<T>({ number }: GcgLine, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new GcgError(error.message, number) : error;
  }
}

/** The events, and the notes and racks between them. */
export class Body {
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

  event({ player, rack, action, score, total }: EventLine, line: GcgLine, next?: GcgLine): void {
    const { tiles } = this.#rules;
    const written = parseKnownRack(tiles, rack ?? "");
    const standIns = next && standInsOf(next.text);
    if (this.#lastRacks.length > 0) this.#forgetRacks(player);
    this.#inNote = false;
    this.#keeper.add({
      player,
      rack: standIns ? rackWithout(written, parseKnownRack(tiles, standIns)) : written,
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
    if (this.#inNote) return this.#note(parseNote(value));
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
