// Where a study comes from: a game, a position, or nothing yet.
import { plainLine, plainText } from "../base/text.ts";
import { formatCgp } from "../formats/cgp.ts";
import { formatHistory } from "../formats/history.ts";
import { type Overrides, settingOf } from "../game/setting.ts";
import type { Transcript } from "../game/transcript.ts";
import type { Seat } from "../rules/ending.ts";
import type { Position } from "../rules/position.ts";
import { formatRack } from "../rules/rack.ts";
import { courseOf } from "./course.ts";
import { entryOf, rackTexts } from "./entries.ts";
import { type Line, MAIN_LINE, type Study } from "./study.ts";

const MOST_WARNINGS = 100;
const EMPTY_LINE: Line = { id: MAIN_LINE, from: 0, entries: [], racks: ["", ""] };

function playersOf(names: readonly string[]): Study["header"]["players"] {
  const name = (seat: Seat): string => plainLine(names[seat] ?? "") || `Player ${seat + 1}`;
  return [{ name: name(0) }, { name: name(1) }];
}

export function newStudy(names: readonly string[], title: string = "", lexicon?: string): Study {
  const header = { id: "", players: playersOf(names), title: plainLine(title) || undefined };
  return { header, lexicon, lines: [EMPTY_LINE], warnings: [] };
}

export function studyOfGame(game: Transcript, overrides: Overrides): Study {
  const { header, rules: { tiles }, events, end, racks } = game;
  const [first, second] = playersOf(header.players.map(({ name }) => name))
    .map((player, seat) => ({ ...header.players[seat], ...player }));
  const main: Line = {
    ...EMPTY_LINE,
    entries: events.map((event) =>
      entryOf(tiles, { ...event, note: event.note && plainText(event.note) })
    ),
    racks: end === "unfinished" ? rackTexts(tiles, racks) : ["", ""],
  };
  const study: Study = {
    header: {
      ...header,
      id: "",
      players: [first, second],
      title: header.title && plainLine(header.title),
      description: header.description && plainText(header.description),
    },
    lines: [main],
    warnings: [],
  };
  const replayed = new Set(
    courseOf(study, main, overrides).transcript.warnings.map(({ message }) => message),
  );
  const warnings = game.warnings.filter(({ message }) => !replayed.has(message))
    .slice(0, MOST_WARNINGS).map(({ line, message }) => plainLine(`Line ${line}: ${message}`));
  return { ...study, warnings };
}

export interface Seating {
  readonly names?: readonly string[];
  readonly onTurn?: Seat;
  /** The one that the position names. */
  readonly lexicon?: string;
}

export function studyOfPosition(position: Position, seating: Seating = {}): Study {
  const { names = [], onTurn = 0, lexicon } = seating;
  const { rules, rack, opponentRack } = position;
  const racks = onTurn === 0 ? [rack, opponentRack] : [opponentRack, rack];
  const theirs = formatRack(rules.tiles, opponentRack) || undefined;
  return {
    header: { id: "", players: playersOf(names), ...settingOf(rules, lexicon) },
    start: { cgp: formatCgp(position), onTurn, history: formatHistory(position) },
    lines: [{ ...EMPTY_LINE, racks: rackTexts(rules.tiles, racks), theirs }],
    warnings: [],
  };
}
