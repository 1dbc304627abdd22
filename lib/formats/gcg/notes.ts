// Users' text on a GCG line, and an event's note.
import { plainLine, plainText } from "../../base/text.ts";

/** Of several #note lines Quackle keeps only the last, so a note's lines share one, with this between. */
const LINE_BREAK = " ↵ ";

/** Macondo and our own reader refuse lines of 64 KiB, and a character takes up to three bytes. */
const MAX_NOTE_LINE = 20_000;

const STAND_INS = /^#note \[Rack unknown; (\S{1,50}) stands in\]/;

/** Text for one line. Macondo finds an event anywhere in a line, so what looks like one is spaced. */
export function lineText(text: string): string {
  const line = plainLine(text);
  return /:\s/.test(line) && /[+-]\d+\s+-?\d/.test(line) ? line.replace(/>(?=\S)/g, "> ") : line;
}

export function textLines(text: string): string[] {
  return plainText(text).split("\n").map((line) => line.trim()).filter((line) => line !== "");
}

/** The lines that follow an event. `standIns` are tiles of its rack that are not known to be there. */
export function formatNote(note: string, standIns: string): string[] {
  const parts = textLines(note);
  if (standIns !== "") parts.unshift(`[Rack unknown; ${standIns} stands in]`);
  const lines: string[] = [];
  for (const part of parts) {
    const fits = lines.length > 0 && lines.at(-1)!.length + part.length < MAX_NOTE_LINE;
    lines.push(fits ? lines.pop() + LINE_BREAK + part : part);
  }
  return lines.map((line) => `#note ${lineText(line)}`);
}

/** The tiles that this line says were made up for the rack of the event before it. */
export function standInsOf(line: string): string | undefined {
  return line[0] === "#" ? STAND_INS.exec(line)?.[1] : undefined;
}

/** What follows "#note", as it was before `formatNote`. */
export function parseNote(text: string): string {
  const lines = text.split(LINE_BREAK);
  const own = STAND_INS.exec(`#note ${lines[0]}`);
  if (own) lines[0] = `#note ${lines[0]}`.slice(own[0].length).trim();
  return lines.filter((line) => line !== "").join("\n");
}
