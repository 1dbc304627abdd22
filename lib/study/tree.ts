// The lines of a study, and places on them.
import { InputError } from "../base/errors.ts";
import { type Edited, type Entry, type Line, MAIN_LINE, type Place, type Study } from "./study.ts";

export const MOST_VARIATIONS = 100;

export function lineOf({ lines }: Study, id: number): Line {
  return lines.find((line) => line.id === id) ?? lines[MAIN_LINE];
}

/** Every entry from the start of the game to the end of the line. */
export function pathOf(study: Study, { parent, from, entries }: Line): Entry[] {
  if (parent === undefined) return entries;
  return [...pathOf(study, lineOf(study, parent)).slice(0, from), ...entries];
}

/** The nearest place that exists, on the line that it belongs to. */
export function settled(study: Study, { line: id, at }: Place): Place {
  const { id: line, parent, from, entries } = lineOf(study, id);
  return at < from
    ? settled(study, { line: parent!, at })
    : { line, at: Math.min(at, from + entries.length) };
}

export function withLine(study: Study, line: Line): Study {
  return { ...study, lines: study.lines.map((other) => other.id === line.id ? line : other) };
}

/** Adds an empty variation that leaves the line at this place. */
export function branched(study: Study, { line, at }: Place, racks: Line["racks"]): Edited {
  if (study.lines.length > MOST_VARIATIONS) {
    throw new InputError(`A game has at most ${MOST_VARIATIONS} variations; delete one first`);
  }
  const id = study.lines.at(-1)!.id + 1;
  const lines = [...study.lines, { id, parent: line, from: at, entries: [], racks }];
  return { study: { ...study, lines }, place: { line: id, at } };
}

/** Removes the variations that `isDoomed` picks, and all that grow from them. */
export function pruned(study: Study, isDoomed: (line: Line) => boolean): Study {
  const lines = [study.lines[MAIN_LINE]];
  for (const line of study.lines.slice(1)) {
    if (!isDoomed(line) && lines.some(({ id }) => id === line.parent)) lines.push(line);
  }
  return { ...study, lines };
}

/** Replaces entries of a line. Variations after them keep to the moves that they leave from. */
export function spliced(study: Study, place: Place, removed: number, added: Entry[]): Study {
  const line = lineOf(study, place.line);
  const entries = line.entries.toSpliced(place.at - line.from, removed, ...added);
  const shifts = new Map<number, number>();
  const lines = study.lines.map((other): Line => {
    if (other.id === line.id) return { ...line, entries };
    const isAfter = other.parent === line.id && other.from >= place.at;
    const from = !isAfter
      ? other.from + (shifts.get(other.parent!) ?? 0)
      : other.from >= place.at + Math.max(1, removed)
      ? other.from + added.length - removed
      : Math.min(other.from, place.at + added.length);
    shifts.set(other.id, from - other.from);
    return { ...other, from };
  });
  return { ...study, lines };
}
