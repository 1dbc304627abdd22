// Entering a game from its score sheet, and correcting it. Only these change the main line.
import { InputError } from "../base/errors.ts";
import { LOST_CHALLENGE } from "../game/lost_challenge.ts";
import { readSpelledMove } from "../game/named_move.ts";
import { isTurn, MAX_EVENTS } from "../game/transcript.ts";
import { type Move, tilesUsed } from "../rules/move.ts";
import { formatRack, parseRack, type Rack, rackWithout } from "../rules/rack.ts";
import { pointsOf } from "../rules/tiles.ts";
import { amended, type Editing, withNote, withTheirTiles } from "./editing.ts";
import { withEnding } from "./ending.ts";
import { entryOf, isCount } from "./entries.ts";
import { type ReadMove, readMove, readRack, turnAt } from "./read_move.ts";
import { type Edited, type Entry, MAIN_LINE, type Study } from "./study.ts";
import { spliced, withLine } from "./tree.ts";
import type { TypedLine, TypedMove } from "./typed_line.ts";

export function entered(editing: Editing, typed: TypedLine): Edited {
  const { study, place } = editing;
  if (typed.kind === "note") return withNote(editing, typed.text, true);
  if (typed.kind === "theirs") return withTheirTiles(editing, typed.tiles);
  if (study.start) throw new InputError("A set-up position has no score sheet");
  if (place.line !== MAIN_LINE) throw new InputError("This is a variation; go back to the game");
  const after = changed(editing, typed);
  const { entries } = after.lines[MAIN_LINE];
  if (entries.length > MAX_EVENTS) throw new InputError(`A game has at most ${MAX_EVENTS} events`);
  const isAtEnd = place.at === editing.course.entries.length;
  return {
    study: { ...after, original: study.original ?? study.lines[MAIN_LINE] },
    place: { ...place, at: isAtEnd ? entries.length : place.at },
  };
}

function changed(editing: Editing, typed: TypedLine): Study {
  const { place, course: { entries, transcript: { rules, end } } } = editing;
  switch (typed.kind) {
    case "move":
      return withMove(editing, typed);
    case "withdrawn":
    case "challenge":
      return withChallenge(editing, typed.kind === "challenge" ? typed.score : undefined);
    case "delete": {
      const last = entries.findLastIndex((entry) => !isCount(entry) || end === "stalemate");
      const at = place.at < entries.length ? place.at : last;
      if (at < 0) throw new InputError("There is nothing to delete");
      return rewritten(editing, at, 1 + challengesOf(entries, at), []);
    }
    case "time":
    case "leftover": {
      const { player } = typed;
      const at = entries.findIndex((entry) =>
        entry.player === player && (typed.kind === "time" ? entry.kind === "time" : isCount(entry))
      );
      const write = (entry: Entry): Study =>
        rewritten(editing, at < 0 ? entries.length : at, at < 0 ? 0 : 1, [entry]);
      if (typed.kind === "time") {
        return write({ player, rack: "", move: "(time)", kind: "time", score: typed.score });
      }
      if (end !== "stalemate") {
        throw new InputError("Leftover tiles are typed only when scoreless turns end the game");
      }
      const tiles = parseRack(rules.tiles, typed.tiles);
      const action = { kind: "end-penalty", tiles } as const;
      const score = 0 - pointsOf(rules.tiles, tiles);
      return write(entryOf(rules.tiles, { player, rack: tiles, action, score }));
    }
    default:
      return withRack(editing, "tiles" in typed ? typed.tiles : "");
  }
}

/** How many entries after this one are challenges of it. */
function challengesOf(entries: readonly Entry[], at: number): number {
  let count = 0;
  while (/withdrawn|challenge/.test(entries[at + 1 + count]?.kind)) count++;
  return entries[at].kind === "play" ? count : 0;
}

/** What follows is scored anew, but a score that the sheet had wrong stays as it was written. */
function rewritten(editing: Editing, at: number, removed: number, added: Entry[]): Study {
  const { study, overrides, course: { transcript: { events } } } = editing;
  const main = study.lines[MAIN_LINE];
  const entries = main.entries.map((entry, index) => {
    if (index < at) return entry;
    const isDerived = /play|withdrawn/.test(entry.kind) && index < events.length &&
      events[index].computedScore === undefined;
    return { ...entry, total: undefined, score: isDerived ? undefined : entry.score };
  });
  const place = { line: MAIN_LINE, at };
  return withEnding(
    spliced(withLine(study, { ...main, entries }), place, removed, added),
    MAIN_LINE,
    overrides,
  );
}

/** The move as the sheet would take it. A rack that only the old move showed goes with that move. */
export function readSheetMove({ place, course, isWord }: Editing, typed: TypedMove): ReadMove {
  const step = course.steps[place.at];
  if (!step.turn && place.at === course.entries.length) throw new InputError("The game is over");
  const { position, event } = turnAt(step);
  const stranded = event ? undefined : course.entries[place.at];
  const isShownByMove = event && tilesUsed(event.action as Move).length === position.rack.length;
  const written = typed.rack ?? stranded?.rack;
  const known: Rack = written !== undefined
    ? readRack(step, written)
    : typed.inserts || isShownByMove
    ? []
    : position.rack;
  return readMove(
    step,
    known,
    typed.move,
    (position, text) => readSpelledMove(position, text, isWord),
  );
}

function withMove(editing: Editing, typed: TypedMove): Study {
  const { study, place: { at }, course: { entries, steps, transcript: { rules } } } = editing;
  const { action, rack } = readSheetMove(editing, typed);
  const old = typed.inserts ? undefined : entries[at];
  const player = old?.player ?? steps[at].onTurn;
  const kept = old?.note?.split("\n").filter((line) => line !== LOST_CHALLENGE) ?? [];
  const note = [...typed.isLost ? [LOST_CHALLENGE] : [], ...kept].join("\n") || undefined;
  const entry = {
    ...old,
    ...entryOf(rules.tiles, { player, rack, action, score: typed.score, note }),
  };
  if (old) {
    const challenges = action.kind === "play" ? 0 : challengesOf(entries, at);
    const next = entries[at + 1];
    // A withdrawal names the rack of its play.
    const withdrawal = !challenges && next?.kind === "withdrawn"
      ? [{ ...next, rack: entry.rack, score: undefined, total: undefined }]
      : [];
    const added = [entry, ...withdrawal];
    return rewritten(editing, at, challenges + added.length, added);
  }
  if (at < entries.length) return rewritten(editing, at, 0, [entry]);
  const { theirs, ...main } = study.lines[MAIN_LINE];
  const racks: [string, string] = player === 0 ? ["", main.racks[1]] : [main.racks[0], ""];
  const drawn = withLine(study, { ...main, racks });
  return rewritten({ ...editing, study: drawn }, at, 0, [{ ...entry, theirs }]);
}

/** Of the play at the place, else of the last. Without a bonus, the play comes off. */
function withChallenge(editing: Editing, bonus: number | undefined): Study {
  const { place, course: { entries } } = editing;
  const at = entries.findLastIndex((entry, index) => index <= place.at && isTurn(entry));
  if (entries[at]?.kind !== "play") throw new InputError("Only a play can be challenged");
  const { player, rack } = entries[at];
  const entry: Entry = bonus === undefined
    ? { player, rack, move: "--", kind: "withdrawn" }
    : { player, rack: "", move: "(challenge)", kind: "challenge", score: bonus };
  return rewritten(editing, at + 1, challengesOf(entries, at), [entry]);
}

function withRack(editing: Editing, text: string): Study {
  const { study, place, course } = editing;
  const step = course.steps[place.at];
  const { position: { rules: { tiles } }, player, event } = turnAt(step);
  const rack = readRack(step, text);
  const written = formatRack(tiles, rack);
  if (place.at === course.entries.length) {
    const main = study.lines[MAIN_LINE];
    const racks: [string, string] = [...main.racks];
    racks[player] = written;
    return withLine(study, { ...main, racks });
  }
  const missing = event && rack.length > 0
    ? rackWithout(tilesUsed(event.action as Move), rack)
    : [];
  if (missing.length > 0) {
    throw new InputError(
      `The move needs ${formatRack(tiles, missing)} too; type the rack and a move to change both`,
    );
  }
  const after = amended(editing, place, { rack: written });
  return course.entries[place.at + 1]?.kind === "withdrawn"
    ? amended({ ...editing, study: after }, { ...place, at: place.at + 1 }, { rack: written })
    : after;
}
