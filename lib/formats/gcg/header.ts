// The pragmas that describe a whole game.
import { InputError, quote } from "../../base/errors.ts";
import type { GameHeader, PlayerRecord, Warning } from "../../game/transcript.ts";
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

/** Other readers refuse an #id of one word, so this goes before it. */
export const NO_AUTHORITY = "unknown ";

/** Other readers refuse totals that do not add up, so a handicap is told in the description. */
const HANDICAP = / ?\[Starting scores (-?\d{1,5}) and (-?\d{1,5}), not in the totals\]$/;

export function describeHandicap([first, second]: readonly number[]): string {
  return `[Starting scores ${first} and ${second}, not in the totals]`;
}

/** MAGPIE refuses a second #rack line, so the waiting player's rack is told there too. */
const SECOND_RACK = / ?\[Rack ([12]) is (\S{1,200})\]$/;

export function describeRack(seat: number, rack: string): string {
  return `[Rack ${seat + 1} is ${rack}]`;
}

/** Takes that rack out of the description, as the pragma that would give it. */
export function takeSecondRack(header: Pick<GameHeader, "description">): string | undefined {
  const match = takeSuffix(header, SECOND_RACK);
  return match && `#Rack${match[1]} ${match[2]}`;
}

function takeSuffix(
  header: Pick<GameHeader, "description">,
  pattern: RegExp,
): RegExpExecArray | undefined {
  const match = pattern.exec(header.description ?? "") ?? undefined;
  if (match) header.description = header.description!.slice(0, match.index);
  if (header.description === "") delete header.description;
  return match;
}

export function splitPragma(text: string): { name: string; value: string } {
  const [, name, value] = /^#(\S*)\s*(.*)$/s.exec(text)!;
  return { name, value };
}

/** The line that gave this field of the header its value. */
export function lineOfField(lines: readonly GcgLine[], field: string): GcgLine {
  const [pragma] = TEXT_PRAGMAS.find(([, own]) => own === field)!;
  return lines.findLast(({ text }) => {
    if (text[0] !== "#") return false;
    const { name, value } = splitPragma(text);
    return name.toLowerCase() === pragma && value !== "";
  }) ?? lines[0];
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
  const garbled = lines.find(({ text }) => text.includes("\ufffd"));
  if (garbled) {
    const message =
      "Some bytes are not UTF-8; name the encoding with --encoding, such as windows-1252";
    warnings.push({ line: garbled.number, message });
  }
  let hasEvents = false;
  for (const [index, { number: line, text }] of lines.entries()) {
    hasEvents ||= text[0] === ">";
    if (text[0] !== "#") continue;
    const warn = (message: string): void => void warnings.push({ line, message });
    const { name: written, value } = splitPragma(text);
    const name = written.toLowerCase();
    const field = TEXT_PRAGMAS.find(([pragma]) => pragma === name)?.[1];
    if (hasEvents && (field || name.startsWith("player"))) warn(`#${name} comes after a move`);
    if (field === "description") {
      if (value !== "") {
        header.description = header.description ? `${header.description}\n${value}` : value;
      }
    } else if (field) {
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
  const message = likenessOf(players[0], players[1]);
  if (message) {
    warnings.push({ line: lines.findLast(({ text }) => /^#player/i.test(text))!.number, message });
  }
  header.players = [players[0], players[1]];
  takeHandicap(header);
  if (header.sourceId?.startsWith(NO_AUTHORITY)) {
    header.sourceId = header.sourceId.slice(NO_AUTHORITY.length);
  }
  return header;
}

function addPlayer(players: PlayerRecord[], number: number, value: string, line: number): void {
  const [, nick, name] = /^(\S*)\s*(.*)$/s.exec(value)!;
  if (number !== 1 && number !== 2) {
    throw new GcgError("Only games of two players can be read", line);
  }
  if (nick === "") throw new GcgError(`#player${number} needs a nickname`, line);
  if (players[number - 1]) throw new GcgError(`A second #player${number}`, line);
  players[number - 1] = { name: name || nick, nick };
}

function likenessOf(first: PlayerRecord, second: PlayerRecord): string | undefined {
  if (first.nick === second.nick) {
    return `Both players have the nickname ${quote(first.nick!)}; they are taken to alternate`;
  }
  // Two copies of one bot are numbered in their nicknames.
  const isNumbered = second.nick!.startsWith(first.name);
  if (first.name === second.name && !isNumbered) {
    return `Both players are named ${quote(first.name)}`;
  }
}

function takeHandicap(header: GameHeader): void {
  const match = takeSuffix(header, HANDICAP);
  if (match) header.startingScores = [Number(match[1]), Number(match[2])];
}
