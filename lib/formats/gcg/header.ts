// The pragmas that describe a whole game.
import { InputError, quote } from "../../base/errors.ts";
import type { GameHeader, PlayerRecord, Warning } from "../transcript.ts";
import { GcgError, type GcgLine } from "./split.ts";

export const TEXT_PRAGMAS = [
  ["title", "title"],
  ["description", "description"],
  ["id", "sourceId"],
  ["lexicon", "lexicon"],
  ["game-type", "variant"],
  ["board-layout", "board"],
  ["tile-distribution", "tiles"],
] as const;

/** Other programs write these, and nothing depends on them. */
const IGNORED_PRAGMAS = ["tile", "tile-set", "game-board"];

/** These belong to a place among the events. */
const BODY_PRAGMAS = ["note", "-", "rack1", "rack2", "incomplete"];

/** Other readers refuse totals that do not add up, so a handicap is told in the description. */
const HANDICAP = / ?\[Starting scores (-?\d{1,5}) and (-?\d{1,5}), not in the totals\]$/;

export function describeHandicap([first, second]: readonly number[]): string {
  return `[Starting scores ${first} and ${second}, not in the totals]`;
}

export function splitPragma(text: string): { name: string; value: string } {
  const [, name, value] = /^#(\S*)\s*(.*)$/s.exec(text)!;
  return { name, value };
}

export function isKnownPragma(text: string): boolean {
  const name = splitPragma(text).name.toLowerCase();
  return /^(player\d+|character-encoding)$/.test(name) || IGNORED_PRAGMAS.includes(name) ||
    BODY_PRAGMAS.includes(name) || TEXT_PRAGMAS.some(([pragma]) => pragma === name);
}

export function parseHeader(
  lines: readonly GcgLine[],
  id: string,
  warnings: Warning[],
): GameHeader {
  const players: PlayerRecord[] = [];
  const header = { id } as GameHeader;
  let hasEvents = false;
  for (const [index, { number: line, text }] of lines.entries()) {
    const warn = (message: string): void => void warnings.push({ line, message });
    if (text.includes("\ufffd")) {
      warn("Some bytes are not UTF-8; name the encoding with --encoding");
    }
    hasEvents ||= text[0] === ">";
    if (text[0] !== "#") continue;
    const { name: written, value } = splitPragma(text);
    const name = written.toLowerCase();
    const field = TEXT_PRAGMAS.find(([pragma]) => pragma === name)?.[1];
    if (hasEvents && (field || name.startsWith("player"))) warn(`#${name} comes after a move`);
    if (field) {
      if (header[field] !== undefined) warn(`A second #${name} replaces the first`);
      if (value !== "") header[field] = value;
    } else if (/^player\d+$/.test(name)) addPlayer(players, Number(name.slice(6)), value, line);
    else if (name === "character-encoding") {
      if (index > 0) warn("#character-encoding counts only on the first line");
      else if (/ascii/i.test(value)) warn("A GCG is UTF-8 or ISO-8859-1; ASCII is read as UTF-8");
    } else if (!isKnownPragma(text)) {
      warn(`Unknown pragma ${quote(`#${written}`)}`);
      (header.pragmas ??= []).push(text);
    }
  }
  if (!players[0] || !players[1]) {
    if (lines.length === 0) throw new InputError("The GCG is empty");
    throw new GcgError(`The game has no #player${players[0] ? 2 : 1} line`, lines[0].number);
  }
  if (players[0].name === players[1].name) {
    const line = lines.findLast(({ text }) => /^#player/i.test(text))!.number;
    warnings.push({ line, message: `Both players are named ${quote(players[0].name)}` });
  }
  header.players = [players[0], players[1]];
  takeHandicap(header);
  return header;
}

function addPlayer(players: PlayerRecord[], number: number, value: string, line: number): void {
  const [, nick, name] = /^(\S*)\s*(.*)$/s.exec(value)!;
  const fault = number !== 1 && number !== 2
    ? "Only games of two players can be read"
    : nick === ""
    ? `#player${number} needs a nickname`
    : players[number - 1]
    ? `A second #player${number}`
    : players.some((other) => other.nick === nick) &&
      `Both players have the nickname ${quote(nick)}`;
  if (fault) throw new GcgError(fault, line);
  players[number - 1] = { name: name || nick, nick };
}

function takeHandicap(header: GameHeader): void {
  const match = HANDICAP.exec(header.description ?? "");
  if (!match) return;
  header.startingScores = [Number(match[1]), Number(match[2])];
  header.description = header.description!.slice(0, match.index);
  if (header.description === "") delete header.description;
}
