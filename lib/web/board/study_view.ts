// A study as the page shows it at one place.
import { formatCgp } from "../../formats/cgp.ts";
import { cgpOperations } from "../../formats/cgp_setting.ts";
import { describeLexicon, STAND_IN_WARNING } from "../../game/lexicon_choice.ts";
import { settingOf } from "../../game/setting.ts";
import { lexiconNameOf } from "../../lexicon/locate.ts";
import { bagSize, unseenCounts } from "../../rules/position.ts";
import { formatRack } from "../../rules/rack.ts";
import type { TileSet } from "../../rules/tiles.ts";
import { boardView, placementsOf } from "../../session/board_view.ts";
import type { Desk } from "../../study/desk.ts";
import type { OpenStudy } from "../../study/open_study.ts";
import type { Spot } from "../../study/reading.ts";
import { MAIN_LINE } from "../../study/study.ts";
import { lineOf } from "../../study/tree.ts";
import { waitingRack } from "../../study/variations.ts";
import type { Reply } from "./message_schema.ts";
import { sheetLineOf } from "./sheet_view.ts";
import type { StepView, TileCount } from "./view_schema.ts";

export function tileCounts(set: TileSet, counts: readonly number[]): TileCount[] {
  return counts.map((count, tile) => ({
    letter: set.letters[tile],
    count,
    isVowel: set.vowels[tile],
  }));
}

/** Why the position at this place cannot be analysed. */
export function obstacleAt({ course, place, fault }: Spot): string | undefined {
  const { turn, offBoard } = course.steps[place.at];
  if (!turn) return "No move is made here";
  const { position } = turn;
  if (position.rack.length === 0) return "The rack is unknown; type its tiles to analyse";
  if (unseenCounts(position).some((count) => count < 0)) return "The position has too many tiles";
  if (offBoard.length <= position.rack.length) return "The opponent has no tiles left";
  return fault;
}

function stepView(spot: Spot): StepView {
  const { study, place: { line, at }, course, reading } = spot;
  const { rules, events } = course.transcript;
  const { tiles } = rules;
  const { board, totals, onTurn, rackSizes, turn } = course.steps[at];
  const [last, next] = [events[at - 1]?.action, course.steps[at + 1] && events[at].action];
  const lastPlay = events.findLast(({ action }, index) =>
    index < at && /play|exchange|pass|withdrawn/.test(action.kind)
  )?.action;
  const drawn = next?.kind === "withdrawn" ? last : next;
  const player = turn?.player ?? (next && events[at].player) ?? onTurn;
  const rack = turn?.position.rack ?? [];
  const operations = cgpOperations(settingOf(rules, reading.choice.lexicon));
  return {
    board: boardView(tiles, board, lastPlay?.kind === "play" ? lastPlay : undefined),
    totals: [...totals],
    onTurn: player,
    turn: turn?.turn,
    rack: rack.map((tile) => tiles.letters[tile]),
    rackSize: turn ? Math.max(0, rackSizes[player]) : 0,
    theirs: formatRack(tiles, turn?.position.opponentRack ?? []),
    isAssumed: (course.entries[at] ?? lineOf(study, line)).theirs !== undefined,
    recorded: formatRack(tiles, turn ? waitingRack(spot) : []),
    bag: bagSize({ rules, board }),
    unseen: tileCounts(tiles, unseenCounts({ rules, board, rack })),
    placements: drawn?.kind === "play" ? placementsOf(tiles, board, drawn) : [],
    obstacle: obstacleAt(spot),
    cgp: turn && formatCgp(turn.position, operations),
  };
}

export function studyView({ lexica }: Desk, open: OpenStudy, spot: Spot): Reply<"view"> {
  const { id, version, source } = open.kept;
  const { study, place, reading, fault } = spot;
  const { header: { title, description, players }, lines, start, original } = study;
  const { lexicon, source: lexiconSource, isStandIn } = reading.choice;
  const afterLast = reading.course(MAIN_LINE).transcript.warnings
    .filter(({ line }) => line >= lines[MAIN_LINE].entries.length);
  return {
    type: "view",
    study: id,
    version,
    place,
    source,
    title,
    description,
    names: [players[0].name, players[1].name],
    lexicon: {
      name: lexiconNameOf(lexicon),
      source: lexiconSource,
      summary: describeLexicon(lexicon, lexiconSource),
      isChosen: study.lexicon !== undefined,
      warning: isStandIn ? STAND_IN_WARNING : undefined,
      fault,
      choices: lexica.names(),
    },
    isPosition: start !== undefined,
    isCorrected: original !== undefined && original.entries.length > 0,
    canUndo: open.canUndo,
    canRedo: open.canRedo,
    saveFault: open.saveFault,
    warnings: [...study.warnings, ...afterLast.map(({ message }) => message)],
    consequences: [...open.consequences],
    lines: lines.map((line) => sheetLineOf(spot, line)),
    step: stepView(spot),
  };
}
