// ">NICK: [RACK] ACTION SCORE [TOTAL] [anything]", cut into its fields.
import { InputError, quote } from "../../base/errors.ts";
import type { Seat } from "../../rules/ending.ts";
import { parseCoordinate } from "../../rules/notation.ts";
import { startsAction } from "../action.ts";
import type { PlayerRecord } from "../transcript.ts";

export interface EventLine {
  readonly player: Seat;
  /** Absent if the line has no such field. */
  readonly rack?: string;
  readonly action: string[];
  readonly score?: number;
  readonly total?: number;
}

export function splitEventLine(text: string, players: readonly PlayerRecord[]): EventLine {
  const player = seatOf(text, players);
  const words = text.slice(text.indexOf(":", players[player].nick!.length + 1) + 1).trim()
    .split(/\s+/);
  const start = startsAction(words[0]) ? 0 : 1;
  if (words.length <= start) throw new InputError("The event has no move");
  const end = start + (parseCoordinate(words[start]) ? 2 : 1);
  return {
    player,
    rack: start === 0 ? undefined : words[0],
    action: words.slice(start, end),
    score: numberOf(words[end], "score"),
    // Cross-words may follow a score that has no total.
    total: /^\p{L}/u.test(words[end + 1] ?? "") ? undefined : numberOf(words[end + 1], "total"),
  };
}

function seatOf(text: string, players: readonly PlayerRecord[]): Seat {
  for (const seat of [0, 1] as const) {
    if (text.startsWith(`${players[seat].nick}: `, 1)) return seat;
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
