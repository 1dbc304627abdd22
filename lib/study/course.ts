// A line of a study played through: the board, the totals and the position before each event.
import { InputError } from "../base/errors.ts";
import { parseAction, parseKnownRack } from "../formats/action.ts";
import { parseCgp } from "../formats/cgp.ts";
import { positionUnder } from "../formats/cgp_setting.ts";
import { historyReader } from "../formats/history.ts";
import { type GamePosition, positionsOfGame } from "../game/game_positions.ts";
import { Replay } from "../game/replay.ts";
import { Scorekeeper, type WrittenEvent } from "../game/scorekeeper.ts";
import { type Overrides, rulesOf } from "../game/setting.ts";
import { isTurn, type Transcript } from "../game/transcript.ts";
import { type Board, copyBoard } from "../rules/board.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import { isStalemate, lullOf } from "../rules/lull.ts";
import { bagSize, endgameOpponentRack, type Position, unseenCounts } from "../rules/position.ts";
import { type Rack, RACK_SIZE, rackWithout, tilesOfCounts } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import type { Entry, Line, Study } from "./study.ts";
import { pathOf } from "./tree.ts";

export interface Step {
  readonly board: Board;
  readonly totals: readonly [number, number];
  readonly onTurn: Seat;
  readonly rackSizes: readonly [number, number];
  readonly offBoard: Rack;
  /** Where a move is to be made. */
  turn?: GamePosition;
}

export interface Course {
  readonly entries: readonly Entry[];
  /** Of the entries that fit, and any end lines that they imply. A warning's line is an entry. */
  readonly transcript: Transcript;
  /** Before each entry that fits, and after the last of them. */
  readonly steps: readonly Step[];
  /** Why the next entry does not fit, after a correction. It and the rest wait for another. */
  readonly fault?: string;
}

export function courseOf(study: Study, line: Line, given: Overrides): Course {
  const overrides = { ...given, lexicon: study.lexicon ?? given.lexicon };
  const entries = pathOf(study, line);
  const course = (study.start ? fromPosition : fromEmptyBoard)(study, entries, line, overrides);
  for (const [at, step] of course.steps.entries()) {
    const { theirs } = entries[at] ?? line;
    if (!step.turn || theirs === undefined) continue;
    const { position } = step.turn;
    const opponentRack = possibleOf(
      parseKnownRack(position.rules.tiles, theirs),
      rackWithout(step.offBoard, position.rack),
    );
    step.turn = { ...step.turn, position: { ...position, opponentRack } };
  }
  return course;
}

/** Those of the tiles that the pool holds. */
export function possibleOf(tiles: Rack, pool: Rack): Rack {
  return rackWithout(tiles, rackWithout(tiles, pool));
}

function writtenOf({ tiles }: Rules, { player, rack, move, score, total }: Entry): WrittenEvent {
  const action = parseAction(tiles, move.split(" "), score, rack !== "");
  return { player, rack: parseKnownRack(tiles, rack), action, score, total };
}

function stepOf({ board, totals, onTurn, rackSizes, offBoard }: Replay): Step {
  return {
    board: copyBoard(board),
    totals: [...totals],
    onTurn,
    rackSizes: [...rackSizes],
    offBoard: tilesOfCounts(offBoard),
  };
}

function fromEmptyBoard(study: Study, entries: Entry[], line: Line, overrides: Overrides): Course {
  const { header } = study;
  const rules = rulesOf(header, overrides);
  const keeper = new Scorekeeper(rules, header.startingScores);
  let fault: string | undefined;
  try {
    for (const [at, entry] of entries.entries()) {
      keeper.add(writtenOf(rules, entry), at).note = entry.note;
    }
    for (const seat of [0, 1] as const) {
      const rack = parseKnownRack(rules.tiles, line.racks[seat]);
      if (rack.length > 0) keeper.showRack(seat, rack, entries.length);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    fault = error.message;
  }
  const events = [...keeper.events];
  const transcript = keeper.finish(header);
  const replay = new Replay(transcript.rules, header.startingScores);
  const steps = [stepOf(replay), ...events.map((event) => (replay.apply(event), stepOf(replay)))];
  for (const turn of positionsOfGame(transcript)) {
    steps[turn.event ? events.indexOf(turn.event) : events.length].turn = turn;
  }
  return { entries, transcript, steps, fault };
}

function replayFrom(start: Position, onTurn: Seat): Replay {
  const { rules, board, rack, scores: [mine, theirs] } = start;
  const replay = new Replay(rules, onTurn === 0 ? [mine, theirs] : [theirs, mine]);
  Object.assign(replay, { onTurn, ...lullOf(start) });
  Object.assign(replay.board, copyBoard(board));
  Object.assign(replay.offBoard, unseenCounts({ rules, board, rack: [] }));
  replay.history.push(...start.history);
  if (bagSize(start) === 0) {
    const left = rules.tiles.total - board.tileCount;
    const other = endgameOpponentRack(start).length || Math.min(RACK_SIZE, left - rack.length);
    replay.rackSizes[otherSeat(onTurn)] = other;
    replay.rackSizes[onTurn] = rack.length || Math.min(RACK_SIZE, left - other);
  }
  return replay;
}

/** Only variations follow a set-up position. Their entries were checked and scored when made. */
function fromPosition(study: Study, entries: Entry[], line: Line, overrides: Overrides): Course {
  const { header, start } = study;
  const first = positionUnder(
    parseCgp(start!.cgp),
    header,
    overrides,
    historyReader(start!.history),
  );
  const { rules } = first;
  const replay = replayFrom(first, start!.onTurn);
  const [a, b] = line.racks.map((rack) => parseKnownRack(rules.tiles, rack));
  const events: Transcript["events"][number][] = [];
  const steps: Step[] = [];
  const isOver = (): boolean => replay.isAnyoneOut || isStalemate(rules, replay);
  for (const entry of [...entries, undefined]) {
    const written = entry && writtenOf(rules, entry);
    const score = written?.score ?? 0;
    const event = written &&
      { ...written, score, total: replay.totals[written.player] + score, note: entry.note };
    const step = stepOf(replay);
    steps.push(step);
    if (event ? isTurn(event.action) : !isOver()) {
      const { board, totals, onTurn: player, rackSizes, offBoard } = step;
      const rack = event?.rack ?? [a, b][player];
      const rest = rackWithout(offBoard, rack);
      const isOpen = bagSize(replay) === 0 && rest.length === rackSizes[otherSeat(player)];
      const position: Position = {
        rules,
        board,
        rack,
        opponentRack: isOpen ? rest : [],
        scores: [totals[player], totals[otherSeat(player)]],
        scorelessTurns: replay.scorelessTurns,
        history: [...replay.history],
      };
      const isRackWhole = rack.length >= rackSizes[player];
      step.turn = { turn: steps.length, player, position, isRackWhole, event, isWithdrawn: false };
    }
    if (!event) break;
    replay.apply(event);
    events.push(event);
  }
  const end = !isOver() ? "unfinished" : replay.isAnyoneOut ? "out" : "stalemate";
  const scores = replay.totals;
  return {
    entries,
    steps,
    transcript: { header, rules, events, scores, end, racks: [a, b], warnings: [] },
  };
}
