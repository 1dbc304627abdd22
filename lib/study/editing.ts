// What an edit is made on, and the remarks that any line takes: notes and the opponent's tiles.
import { InputError } from "../base/errors.ts";
import { plainText } from "../base/text.ts";
import type { Overrides } from "../game/setting.ts";
import { otherSeat } from "../rules/ending.ts";
import type { WordJudge } from "../rules/legality.ts";
import { checkTileCounts } from "../rules/position.ts";
import { formatRack, parseRack } from "../rules/rack.ts";
import type { Course } from "./course.ts";
import { turnAt } from "./read_move.ts";
import type { Edited, Entry, Place, Study } from "./study.ts";
import { lineOf, settled, spliced, withLine } from "./tree.ts";

export interface Located {
  readonly study: Study;
  readonly place: Place;
  /** Of the place's line. */
  readonly course: Course;
}

export interface Editing extends Located {
  readonly overrides: Overrides;
  readonly isWord: WordJudge;
}

/** Changes the entry at this place. */
export function amended({ study, course }: Editing, at: Place, change: Partial<Entry>): Study {
  return spliced(study, settled(study, at), 1, [{ ...course.entries[at.at], ...change }]);
}

/** On the event at the place or, at the end of the line, on the last one. */
export function withNote(editing: Editing, text: string, adds: boolean): Edited {
  const { study, place, course: { entries } } = editing;
  const at = Math.min(place.at, entries.length - 1);
  if (at < lineOf(study, place.line).from) throw new InputError("A note needs a move to go with");
  const note = [adds ? entries[at].note : "", plainText(text).trim()].filter(Boolean).join("\n");
  return { study: amended(editing, { ...place, at }, { note: note || undefined }), place };
}

/** With no tiles, analysis goes back to what the mover could know. */
export function withTheirTiles(editing: Editing, text: string): Edited {
  const { study, place, course } = editing;
  const step = course.steps[place.at];
  const { position, player } = turnAt(step);
  const opponentRack = parseRack(position.rules.tiles, text);
  const size = step.rackSizes[otherSeat(player)];
  if (opponentRack.length > size) throw new InputError(`The opponent has only ${size} tiles`);
  checkTileCounts({ ...position, opponentRack });
  const theirs = formatRack(position.rules.tiles, opponentRack) || undefined;
  return {
    study: place.at < course.entries.length
      ? amended(editing, place, { theirs })
      : withLine(study, { ...lineOf(study, place.line), theirs }),
    place,
  };
}
