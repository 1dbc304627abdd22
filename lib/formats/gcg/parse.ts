// One game of a GCG, replayed and rescored. No lexicon is needed.
import { ByteSource } from "../../base/byte_source.ts";
import { InputError } from "../../base/errors.ts";
import { Scorekeeper } from "../../game/scorekeeper.ts";
import { type Overrides, rulesOf, type Setting, settingOf } from "../../game/setting.ts";
import {
  type GameHeader,
  SAVED_GAME,
  type Transcript,
  type Warning,
} from "../../game/transcript.ts";
import { lexiconNameOf } from "../../lexicon/locate.ts";
import type { Rules } from "../../rules/rules.ts";
import {
  ENGLISH,
  ENGLISH_SUPER,
  tileSetOfLexicon,
  tileSetsSpelling,
} from "../../rules/tile_sets.ts";
import { joinLetters, type TileSet } from "../../rules/tiles.ts";
import { Body, onLine } from "./body.ts";
import { type EventLine, seatByOrder, splitEventLine } from "./event_line.ts";
import { lineOfField, parseHeader, takeSecondRack } from "./header.ts";
import { GcgError, type GcgLine, splitGames } from "./split.ts";
import { tableSetting } from "./table_settings.ts";

/** By line; nothing for a line that is no event. */
type EventLines = readonly (EventLine | undefined)[];

const JOINED =
  "Pairs of letters without square brackets are read as one tile, which fits the game better";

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
    passLimit: tableSetting(header.description, "passLimit") as number | undefined,
    tiles: isNamed ? tiles : guessTiles(lines, events, warnings, overrides),
  };
  const rules = rulesOfPragmas(lines, setting, overrides);
  const read = (rules: Rules, events: EventLines, more: Warning[] = []): Transcript => {
    const named = settingOf(rules, overrides.lexicon ?? lexicon);
    return replayLines(lines, events, { ...header }, named, rules, [...warnings, ...more]);
  };
  const readings = [() => read(rules, events)];
  if (rules.tiles === ENGLISH_SUPER && !(overrides.tiles ?? tiles)) {
    // Our stored games on the large board have the ordinary tiles, and do not say so.
    const ordinary = (): Transcript => read({ ...rules, tiles: ENGLISH }, events);
    if (header.description?.startsWith(SAVED_GAME)) return ordinary();
    // A whole game that fits them was not played with twice as many.
    const isOver = events.some((event) => /^\((?!challenge|time)/.test(event?.action[0] ?? ""));
    if (isOver && !/_super$/i.test(variant ?? "")) readings.unshift(ordinary);
    else readings.push(ordinary);
  }
  const joined = joinedLetters(rules.tiles, lines, events);
  if (joined) readings.push(() => read(rules, joined.events, [joined.warning]));
  return readings.length === 1 ? readings[0]() : soundest(readings);
}

/** A fault is told at the pragma that has it. */
function rulesOfPragmas(lines: readonly GcgLine[], setting: Setting, overrides: Overrides): Rules {
  try {
    return rulesOf(setting, overrides);
  } catch (error) {
    for (const field of ["tiles", "board", "variant"] as const) {
      onLine(lineOfField(lines, field), () => rulesOf({ [field]: setting[field] }, overrides));
    }
    throw error;
  }
}

function replayLines(
  lines: readonly GcgLine[],
  events: EventLines,
  header: GameHeader,
  setting: Setting,
  rules: Rules,
  warnings: Warning[],
): Transcript {
  const outside = header.startingScores ?? [0, 0];
  header.startingScores ??= handicapInTotals(lines, events, warnings);
  if (!header.startingScores) delete header.startingScores;
  const keeper = new Scorekeeper(rules, header.startingScores);
  for (const { line, message } of warnings) keeper.warn(message, line);
  const body = new Body(rules, header, keeper, outside);
  const secondRack = takeSecondRack(header);
  if (secondRack) body.text({ ...lineOfField(lines, "description"), text: secondRack });
  for (let index = 0; index < lines.length; index++) {
    const [line, event] = [lines[index], events[index]];
    onLine(line, () => event ? body.event(event, line, lines[index + 1]) : body.text(line));
  }
  body.showLastRacks();
  return keeper.finish({ ...header, ...setting });
}

/** The reading with the fewest warnings, and of equals the first. If all fail, the first error. */
function soundest(readings: readonly (() => Transcript)[]): Transcript {
  let best: Transcript | undefined;
  let firstError: InputError | undefined;
  for (const read of readings) {
    try {
      const transcript = read();
      if (!best || faultCount(transcript) < faultCount(best)) best = transcript;
      if (best.warnings.length === 0) break;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      firstError ??= error;
    }
  }
  if (!best) throw firstError;
  return best;
}

function faultCount({ warnings }: Transcript): number {
  return warnings.filter(({ message }) => message !== JOINED).length;
}

/** The events with each bare CH as one tile, if there is any, as in a game written by hand. */
function joinedLetters(
  set: TileSet,
  lines: readonly GcgLine[],
  written: EventLines,
): { events: EventLines; warning: Warning } | undefined {
  if (set.letters.every((letter) => letter.length === 1)) return undefined;
  const join = (word: string): string =>
    /^\(challenge\)$/i.test(word) ? word : joinLetters(set, word);
  const events = written.map((event) =>
    event && { ...event, rack: event.rack && join(event.rack), action: event.action.map(join) }
  );
  const first = events.findIndex((event, at) =>
    JSON.stringify(event) !== JSON.stringify(written[at])
  );
  return first < 0
    ? undefined
    : { events, warning: { line: lines[first].number, message: JOINED } };
}

/** A file that names no tile set is English, unless its letters fit exactly one other set. */
function guessTiles(
  lines: readonly GcgLine[],
  events: EventLines,
  warnings: Warning[],
  { defaultLexicon = "" }: Overrides,
): string | undefined {
  const lettersOf = (event?: EventLine): string => `${event?.rack ?? ""}${event?.action[1] ?? ""}`;
  const first = lines.findIndex(({ text }, index) =>
    /[^ -~]/.test(text) && /[^ -~]/.test(lettersOf(events[index]))
  );
  if (first < 0) return undefined;
  const letters = events.map(lettersOf).join("");
  // Bytes of another encoding are no clue, and are refused where they stand.
  if (letters.includes("\ufffd")) return undefined;
  const sets = tileSetsSpelling(letters);
  const usual = tileSetOfLexicon(lexiconNameOf(defaultLexicon));
  if (usual && sets.includes(usual)) return usual.name;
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
  events: EventLines,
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
