// One line as it is typed from a score sheet, cut into its parts.
import { InputError, quote } from "../base/errors.ts";
import { startsAction } from "../formats/action.ts";
import type { PlayerRecord } from "../game/transcript.ts";
import type { Seat } from "../rules/ending.ts";
import { parseCoordinate } from "../rules/notation.ts";

export interface TypedMove {
  readonly kind: "move";
  readonly move: string;
  readonly rack?: string;
  /** As the sheet has it, right or wrong. */
  readonly score?: number;
  /** It goes before the current event, and not in its place. */
  readonly inserts?: boolean;
  /** The pass is a turn lost to a failed challenge. */
  readonly isLost?: boolean;
}

export type TypedLine =
  | TypedMove
  | { readonly kind: "rack" | "theirs"; readonly tiles: string }
  | { readonly kind: "note"; readonly text: string }
  | { readonly kind: "withdrawn" }
  | { readonly kind: "delete" }
  | { readonly kind: "challenge"; readonly score: number }
  | { readonly kind: "time"; readonly score: number; readonly player: Seat }
  | { readonly kind: "leftover"; readonly tiles: string; readonly player: Seat };

const MOVE_WORD = /^(x|ex|exch|exchange|pass)$/i;
const LOST = /(?<=^|\s)(lost|failed) (a )?challenge$/i;

export function parseTypedLine(typed: string, players: readonly PlayerRecord[]): TypedLine {
  const text = typed.trim();
  if (text[0] === "#") return { kind: "note", text: text.replace(/^#(note\b)?\s*/i, "") };
  if (LOST.test(text)) {
    return {
      ...parseMove(text.replace(LOST, "pass").replace(/^insert /i, "").split(/\s+/)),
      isLost: true,
      inserts: /^insert /i.test(text),
    };
  }
  const [first, ...rest] = text.split(/\s+/);
  const word = first.toLowerCase();
  if (/^(--|phony|challenged( off)?)$/i.test(text)) return { kind: "withdrawn" };
  if (/^\+\d{1,3}$/.test(text)) return { kind: "challenge", score: Number(text) };
  if (/^delete$/i.test(text)) return { kind: "delete" };
  if (word === "rack" || word === "opp") {
    return { kind: word === "opp" ? "theirs" : "rack", tiles: rest.join("") };
  }
  if (word === "time" && !rest.some((part) => parseCoordinate(part))) {
    const at = rest.findLastIndex((part) => /^-?\d{1,4}$/.test(part));
    if (at < 0) throw new InputError('Expected a player and points, such as "time 2 -10"');
    const player = seatNamed(rest.toSpliced(at, 1).join(" "), players);
    return { kind: "time", score: 0 - Math.abs(Number(rest[at])), player };
  }
  if (/^\(.+\)$/.test(first)) {
    const player = seatNamed(rest.join(" "), players);
    return { kind: "leftover", tiles: first.slice(1, -1), player };
  }
  if (word === "insert" && rest.length > 0) return { ...parseMove(rest), inserts: true };
  const isMove = rest.length > 0 || startsAction(first || "?") || word === "pass";
  return isMove ? parseMove([first, ...rest]) : { kind: "rack", tiles: first };
}

/** "[RACK] MOVE [SCORE]". */
function parseMove(words: readonly string[]): TypedMove {
  const starts = (word: string = "?"): boolean => startsAction(word) || MOVE_WORD.test(word);
  const isWordFirst = words.length === 2 && parseCoordinate(words[1]) !== undefined;
  const hasRack = !isWordFirst && !startsAction(words[0]) && starts(words[1]) &&
    (!MOVE_WORD.test(words[0]) || parseCoordinate(words[1]) !== undefined);
  const move = words.slice(hasRack ? 1 : 0);
  const length = /^(-.*|pass)$/i.test(move[0]) ? 1 : 2;
  const hasScore = move.length === length + 1 && move[0] !== "-" &&
    /^\+?\d{1,4}$/.test(move[length]);
  const score = hasScore ? Number(move.pop()) : undefined;
  return { kind: "move", move: move.join(" "), rack: hasRack ? words[0] : undefined, score };
}

/** By 1 or 2, or by the start of any word of the name. */
function seatNamed(name: string, players: readonly PlayerRecord[]): Seat {
  if (name === "1" || name === "2") return name === "1" ? 0 : 1;
  const [first, second] = players.map((player) =>
    ` ${player.name} ${player.nick ?? ""}`.toLowerCase().includes(` ${name.toLowerCase()}`)
  );
  if (first !== second) return first ? 0 : 1;
  throw new InputError(
    `Name the player, or write 1 for ${quote(players[0].name)} or 2 for ${quote(players[1].name)}`,
  );
}
