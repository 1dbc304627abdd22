import builtIn from "../../lexica/boards.json" with { type: "json" };
import { InputError, quote } from "../base/errors.ts";
import { suggestion } from "../base/suggest.ts";
import { isFile, readText } from "../host/files.ts";

const MIN_BOARD_SIZE = 3;
export const MAX_BOARD_SIZE = 21;
const MAX_FILE_BYTES = 64 * 1024;

/** A square board's premiums. A square's index is `row * size + column`. */
export interface Layout {
  /** Such as "standard15". */
  readonly name: string;
  /** Squares along a side. */
  readonly size: number;
  /** By square; 1 where there is no premium. */
  readonly letterMultipliers: Uint8Array;
  /** By square; 1 where there is no premium. */
  readonly wordMultipliers: Uint8Array;
  /** The square that the first play must cover. */
  readonly start: number;
  /** Unchanged when rows and columns swap, so that each opening play down mirrors one across. */
  readonly symmetric: boolean;
}

// Each premium has our letter and the sign that MAGPIE and Macondo use.
const LETTER_PREMIUMS: Record<string, number> = { d: 2, t: 3, q: 4, "'": 2, '"': 3, "^": 4 };
const WORD_PREMIUMS: Record<string, number> = { D: 2, T: 3, Q: 4, "-": 2, "=": 3, "~": 4 };

function makeLayout(name: string, rows: readonly string[], start?: number): Layout {
  const size = rows.length;
  const letterMultipliers = new Uint8Array(size * size);
  const wordMultipliers = new Uint8Array(size * size);
  start ??= (size >> 1) * (size + 1);
  let symmetric = start % (size + 1) === 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const square = row * size + column;
      const mirror = column * size + row;
      letterMultipliers[square] = LETTER_PREMIUMS[rows[row][column]] ?? 1;
      wordMultipliers[square] = WORD_PREMIUMS[rows[row][column]] ?? 1;
      symmetric &&= column > row || (letterMultipliers[square] === letterMultipliers[mirror] &&
        wordMultipliers[square] === wordMultipliers[mirror]);
    }
  }
  return { name, size, letterMultipliers, wordMultipliers, start, symmetric };
}

function unfold<T>(half: readonly T[]): T[] {
  return [...half, ...half.toReversed().slice(1)];
}

const LAYOUTS = Object.entries(builtIn).map(([name, { aliases, topLeftQuarter }]) => ({
  names: [name, ...aliases].map((alias) => alias.toLowerCase()),
  layout: makeLayout(name, unfold(topLeftQuarter.map((row) => unfold([...row]).join("")))),
}));

export const STANDARD_LAYOUT: Layout = LAYOUTS[0].layout;

/** Super Scrabble's board, and what Macondo and Woogles call it. */
export const SUPER_LAYOUT: Layout = LAYOUTS[1].layout;
export const SUPER_LAYOUT_ALIAS = "SuperCrosswordGame";

function findLayout(name: string): Layout | undefined {
  return LAYOUTS.find(({ names }) => names.includes(name.toLowerCase()))?.layout;
}

/** A built-in board. Names inside users' records come here, so that they never open a file. */
export function layoutNamed(name: string): Layout {
  const layout = findLayout(name);
  if (layout) return layout;
  throw new InputError(`Unknown board ${quote(name)}${suggestion(name, Object.keys(builtIn))}`);
}

/** A built-in board, or the user's file. */
export async function openLayout(nameOrPath: string): Promise<Layout> {
  const isPath = /[./\\]/.test(nameOrPath) || (!findLayout(nameOrPath) && await isFile(nameOrPath));
  if (!isPath) return layoutNamed(nameOrPath);
  return parseLayout(await readText(nameOrPath, MAX_FILE_BYTES), nameOrPath);
}

/** An optional line `ROW, COLUMN` for the start square (from 0), then one line a row. */
export function parseLayout(text: string, path: string): Layout {
  const lines = text.split(/\r\n?|\n/)
    .map((line, index) => ({ row: line, place: `${path}:${index + 1}` }))
    .filter(({ row }) => row !== "");
  const start = /^\s*(\d+)\s*,\s*(\d+)\s*$/.exec(lines[0]?.row ?? "");
  const written = lines.slice(start ? 1 : 0);
  const width = written.reduce((most, { row }) => Math.max(most, row.length), 0);
  // A line of spaces is a plain row, unless there are too many rows with it.
  const rows = written.filter(({ row }) =>
    written.length <= width || row.trim() !== "" || row.length === width
  );
  const size = rows.length;
  if (size < MIN_BOARD_SIZE || size > MAX_BOARD_SIZE) {
    throw new InputError(
      `${path}: A board has ${MIN_BOARD_SIZE} to ${MAX_BOARD_SIZE} rows, not ${size}`,
    );
  }
  for (const { row, place } of rows) {
    const unknown = [...row].find((sign) =>
      !(sign in LETTER_PREMIUMS || sign in WORD_PREMIUMS || sign === " " || sign === ".")
    );
    if (unknown) throw new InputError(`${place}: Unknown square ${quote(unknown)}`);
    if (row.trimEnd().length > size) {
      throw new InputError(`${place}: The row is wider than the board's ${size} rows are high`);
    }
  }
  if (!rows.some(({ row }) => row.length >= size)) {
    throw new InputError(`${path}: No row has ${size} squares; write "." for a plain square`);
  }
  if (start && Math.max(+start[1], +start[2]) >= size) {
    throw new InputError(`${lines[0].place}: The start square is off the board`);
  }
  return makeLayout(
    path.replace(/^.*[/\\]|\.[^./\\]*$/g, ""),
    rows.map(({ row }) => row.trimEnd()),
    start ? +start[1] * size + +start[2] : undefined,
  );
}
