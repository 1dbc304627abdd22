import { printable } from "../base/errors.ts";
import { sum } from "../base/numbers.ts";
import { styled } from "./style.ts";
import { screenWidth, shortened, wrapped } from "./width.ts";

const GAP = "  ";
const REMARK_INDENT = "      ";
/** No column of text is squeezed below this. */
const NARROWEST = 8;
const LONGEST_NAME = 20;

type Rows = readonly (readonly string[])[];

interface Column {
  width: number;
  readonly isNumeric: boolean;
}

function columnsOf(headings: readonly string[], cells: Rows): Column[] {
  return headings.map((heading, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column].length), heading.length),
    isNumeric: cells.every((row) => /^([+±-]?[\d.,]+[%×s]?( ± [\d.]+%?)?)?$/.test(row[column])),
  }));
}

function lineOf(columns: readonly Column[], row: readonly string[]): string {
  return columns.map(({ width, isNumeric }, column) =>
    isNumeric ? row[column].padStart(width) : row[column].padEnd(width)
  ).join(GAP).trimEnd();
}

/** Rows under their headings. A column that holds only numbers is set flush right. */
export function drawTable(headings: readonly string[], rows: Rows): string[] {
  const cells = rows.map((row) => row.map(printable));
  const columns = columnsOf(headings, cells);
  return [styled("bold", lineOf(columns, headings)), ...cells.map((row) => lineOf(columns, row))];
}

function widthOf(columns: readonly Column[]): number {
  return sum(columns.map(({ width }) => width && width + GAP.length)) - GAP.length;
}

export function fitsScreen(headings: readonly string[], rows: Rows): boolean {
  return widthOf(columnsOf(headings, rows.map((row) => row.map(printable)))) <= screenWidth();
}

export interface Slack {
  /** The column of names or paths, which may be cut short. */
  readonly names?: number;
  /** The last column is of remarks, which may go under their rows. */
  readonly hasRemarks?: boolean;
}

/** A table that is too wide gets shorter names, then headings of several lines, and then narrower columns of text. */
export function drawFittedTable(
  headings: readonly string[],
  rows: Rows,
  { names, hasRemarks }: Slack = {},
): string[] {
  if (fitsScreen(headings, rows)) return drawTable(headings, rows);
  const room = screenWidth();
  const cells = rows.map((row) =>
    row.map((cell, column) =>
      shortened(printable(cell), column === names ? LONGEST_NAME : Infinity)
    )
  );
  if (fitsScreen(headings, cells)) return drawTable(headings, cells);
  const tight = columnsOf(headings.map(longestWord), cells);
  const isBelow = hasRemarks && (tight.at(-1)!.width > NARROWEST || widthOf(tight) > room);
  const kept = isBelow ? headings.slice(0, -1) : headings;
  const columns = fitsScreen(kept, cells) ? columnsOf(kept, cells) : tight.slice(0, kept.length);
  while (widthOf(columns) > room) {
    const loose = columns.filter(({ width, isNumeric }) => !isNumeric && width > NARROWEST);
    if (loose.length === 0) break;
    (loose.find((column) => column === columns[names ?? -1]) ??
      loose.sort((a, b) => b.width - a.width)[0]).width--;
  }
  const linesOf = (row: readonly string[], isHeading = false): string[] => {
    const parts = columns.map(({ width }, column) =>
      row[column].length <= width
        ? [row[column]]
        : column === names && !isHeading
        ? [shortened(row[column], width)]
        : wrapped(row[column], width)
    );
    const height = Math.max(...parts.map(({ length }) => length));
    return Array.from(
      { length: height },
      (_, line) =>
        lineOf(
          columns,
          parts.map((part) => part[isHeading ? line + part.length - height : line] ?? ""),
        ),
    );
  };
  const remarksOf = (row: readonly string[]): string[] =>
    wrapped(row.at(-1)!, room - REMARK_INDENT.length).map((line) => REMARK_INDENT + line);
  return [
    ...linesOf(headings, true).map((line) => styled("bold", line)),
    ...cells.flatMap((row) => [...linesOf(row), ...isBelow ? remarksOf(row) : []]),
  ];
}

function longestWord(heading: string): string {
  return heading.split(" ").sort((a, b) => b.length - a.length)[0];
}
