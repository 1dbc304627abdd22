// ">NICK: [RACK] ACTION SCORE [TOTAL] [anything]", cut into its fields.
import { InputError, quote } from "../../base/errors.ts";
import type { PlayerRecord } from "../../game/transcript.ts";
import { otherSeat, type Seat } from "../../rules/ending.ts";
import { parseCoordinate } from "../../rules/notation.ts";
import { startsAction } from "../action.ts";

const [SPACE, NO_BREAK_SPACE] = [0x20, 0xa0];

export interface EventLine {
  player: Seat;
  /** Absent if the line has no such field. */
  readonly rack?: string;
  readonly action: string[];
  readonly score?: number;
  readonly total?: number;
}

export function splitEventLine(text: string, players: readonly PlayerRecord[]): EventLine {
  const player = seatOf(text, players);
  const words = wordsOf(text, text.indexOf(":", players[player].nick!.length + 1) + 1);
  const start = startsAction(words[0] ?? "") ? 0 : 1;
  if (words.length <= start) throw new InputError("The event has no move");
  const end = start + (parseCoordinate(words[start]) ? 2 : 1);
  return {
    player,
    rack: start === 0 ? undefined : words[0],
    action: words.slice(start, end),
    score: numberOf(words[end], "score"),
    // Cross-words may follow a score that has no total.
    total: words[end + 1] >= "A" ? undefined : numberOf(words[end + 1], "total"),
  };
}

/** As `split` would give them, several times faster. */
function wordsOf(text: string, from: number): string[] {
  const words: string[] = [];
  for (let start = from, at = from; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : SPACE;
    if (code > SPACE && code !== NO_BREAK_SPACE) continue;
    if (at > start) words.push(text.slice(start, at));
    start = at + 1;
  }
  return words;
}

function seatOf(text: string, players: readonly PlayerRecord[]): Seat {
  for (const seat of [0, 1] as const) {
    const nick = players[seat].nick!;
    if (text.startsWith(nick, 1) && text.startsWith(": ", 1 + nick.length)) return seat;
  }
  const nick = /^>\s*(.*?)\s*:/.exec(text)?.[1];
  if (nick === undefined) throw new InputError('An event starts with ">NICKNAME:"');
  const matches = players.map((player) => player.nick!.toLowerCase() === nick.toLowerCase());
  if (matches[0] !== matches[1]) return matches[0] ? 0 : 1;
  throw new InputError(`No #player has the nickname ${quote(nick)}`);
}

function numberOf(word: string | undefined, field: string): number | undefined {
  if (word === undefined) return undefined;
  // Quackle writes a penalty as "+-11".
  if (/^\+?-?\d{1,5}$/.test(word)) return Number(word[0] === "+" ? word.slice(1) : word) + 0;
  throw new InputError(`Expected a ${field}, not ${quote(word)}`);
}

/** Quackle may give both players one nickname. Turns then alternate, and totals place the rest. */
export function seatByOrder(events: readonly (EventLine | undefined)[]): void {
  const totals = [0, 0];
  let mover: Seat = 1;
  for (const event of events.filter((event) => event !== undefined)) {
    const { action: [first], score = 0, total } = event;
    if (first !== "--" && first[0] !== "(") mover = otherSeat(mover);
    const fitsOther = first[0] === "(" && totals[mover] + score !== total;
    event.player = fitsOther ? otherSeat(mover) : mover;
    totals[event.player] = total ?? totals[event.player] + score;
  }
}
