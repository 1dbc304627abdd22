// Playing on from any place. The main line is never changed here.
import { InputError } from "../base/errors.ts";
import type { Random } from "../base/random.ts";
import { parseKnownRack } from "../formats/action.ts";
import { isTurn, MAX_EVENTS } from "../game/transcript.ts";
import { refill } from "../rules/bag.ts";
import { otherSeat } from "../rules/ending.ts";
import { leaveAfter, type Move, sameMove } from "../rules/move.ts";
import { type Rack, rackOf, rackWithout } from "../rules/rack.ts";
import { courseOf, possibleOf } from "./course.ts";
import type { Editing, Located } from "./editing.ts";
import { withEnding } from "./ending.ts";
import { entryOf, rackTexts } from "./entries.ts";
import { type ReadMove, readRack, turnAt } from "./read_move.ts";
import { type Edited, type Line, MAIN_LINE, type Study } from "./study.ts";
import { branched, lineOf, pruned, spliced, withLine } from "./tree.ts";

/** What the waiting player holds: the tiles given them, else those of their next turn. */
export function waitingRack({ study, place, course }: Located): Rack {
  const step = course.steps[place.at];
  const { position, player } = turnAt(step);
  const seat = otherSeat(player);
  const next = course.transcript.events.find((event, at) =>
    at > place.at && event.player === seat && isTurn(event.action)
  );
  const last = parseKnownRack(position.rules.tiles, lineOf(study, place.line).racks[seat]);
  const given = position.opponentRack;
  const recorded = rackWithout(next?.rack ?? last, given).slice(
    0,
    step.rackSizes[seat] - given.length,
  );
  return possibleOf(rackOf([...given, ...recorded]), rackWithout(step.offBoard, position.rack));
}

function racksWith(editing: Located, rack: Rack): Line["racks"] {
  const { position, player } = turnAt(editing.course.steps[editing.place.at]);
  const racks = [rack, waitingRack(editing)];
  return rackTexts(position.rules.tiles, player === 0 ? racks : racks.toReversed());
}

function isOpenEnd({ place, course }: Editing): boolean {
  return place.line !== MAIN_LINE && place.at === course.entries.length;
}

/** A move that some line makes here already is followed. Tiles that nobody knows are drawn. */
export function played(editing: Editing, read: ReadMove, random: Random): Edited {
  const { study, place, course, overrides } = editing;
  const { position, player, event, isWithdrawn } = turnAt(course.steps[place.at]);
  const { rules: { tiles } } = position;
  const { action, rack, score } = read;
  const entry = entryOf(tiles, { player, rack, action, score });
  const isSameRack = `${rack}` === `${position.rack}`;
  if (event && !isWithdrawn && isSameRack && sameMove(event.action as Move, action)) {
    return { study, place: { ...place, at: place.at + 1 } };
  }
  const known = study.lines.find(({ parent, from, entries: [first] }) =>
    parent === place.line && from === place.at && first?.move === entry.move &&
    first.rack === entry.rack
  );
  if (known) return { study, place: { line: known.id, at: place.at + 1 } };
  if (place.at + 3 > MAX_EVENTS) throw new InputError(`A line has at most ${MAX_EVENTS} events`);

  const branch = isOpenEnd(editing) ? editing : branched(study, place, ["", ""]);
  const { theirs } = course.entries[place.at] ?? lineOf(study, place.line);
  const grown = spliced(branch.study, branch.place, 0, [{ ...entry, theirs }]);
  const line = lineOf(grown, branch.place.line);
  const { steps } = courseOf(grown, { ...line, racks: ["", ""], theirs: undefined }, overrides);
  const { offBoard, rackSizes } = steps.at(-1)!;
  const leave = leaveAfter(rack, action);
  const pool = rackWithout(offBoard, action.kind === "exchange" ? rack : leave);
  const waiting = possibleOf(waitingRack(editing), pool);
  const bag = random.shuffle(rackWithout(pool, waiting));
  const racks = [
    refill([...waiting], bag, rackSizes[otherSeat(player)]),
    refill(leave, bag, rackSizes[player]),
  ];
  const texts = rackTexts(tiles, player === 0 ? racks.reverse() : racks);
  const ended = withEnding(
    withLine(grown, { ...line, racks: texts, theirs: undefined }),
    line.id,
    overrides,
  );
  return {
    study: ended,
    place: { line: line.id, at: line.from + lineOf(ended, line.id).entries.length },
  };
}

/** Other tiles for the mover. Where a move was made from the old ones, a variation begins. */
export function withOtherRack(editing: Editing, text: string): Edited {
  const { study, place, course } = editing;
  const step = course.steps[place.at];
  const rack = readRack(step, text);
  const turn = turnAt(step);
  const position = { ...turn.position, rack, opponentRack: [] };
  const steps = course.steps.with(place.at, { ...step, turn: { ...turn, position } });
  const holding = { ...editing, course: { ...course, steps } };
  const racks = racksWith(holding, rack);
  if (place.at === course.entries.length) {
    return { study: withLine(study, { ...lineOf(study, place.line), racks }), place };
  }
  return branched(study, place, racks);
}

/** Cuts a variation short at the place or, at its end, by its last move. An empty one goes. */
export function cutBack({ study, place, course }: Editing): Edited {
  const line = lineOf(study, place.line);
  if (line.parent === undefined) {
    throw new InputError("The game's own moves are deleted under Edit");
  }
  const at = course.entries.findLastIndex((entry, index) => index <= place.at && isTurn(entry));
  if (at <= line.from) return withoutVariation(study, line);
  const step = course.steps[at];
  const back = { study, course, place: { ...place, at } };
  const racks = step.turn ? racksWith(back, step.turn.position.rack) : line.racks;
  const kept = pruned(study, ({ parent, from }) => parent === line.id && from > at);
  const entries = line.entries.slice(0, at - line.from);
  return {
    study: withLine(kept, { ...line, entries, racks, theirs: course.entries[at].theirs }),
    place: back.place,
  };
}

export function withoutVariation(study: Study, line: Line): Edited {
  if (line.parent === undefined) throw new InputError("The main line is no variation");
  return {
    study: pruned(study, ({ id }) => id === line.id),
    place: { line: line.parent, at: line.from },
  };
}
