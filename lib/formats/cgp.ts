// CGP, a position on one line: BOARD RACKS SCORES ZEROS [opcode operands; …].
import { InputError, quote } from "../base/errors.ts";
import { type Board, EMPTY, emptyBoard } from "../rules/board.ts";
import type { Layout } from "../rules/layout.ts";
import { checkTileCounts, type Position } from "../rules/position.ts";
import { formatRack, parseRack } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import {
  asciiTilesOf,
  formatTiles,
  joinLetters,
  parseTiles,
  type Tile,
  type TileSet,
} from "../rules/tiles.ts";

const MAX_CGP_LENGTH = 8192;
const ZERO = "0".charCodeAt(0);

/** What a CGP says, before a tile set gives its letters meaning. */
export interface Cgp {
  /** From the top, as written. */
  readonly rows: readonly string[];
  /** The mover's first. */
  readonly racks: readonly [string, string];
  /** The mover's first. */
  readonly scores: readonly [number, number];
  /** In a row, up to now. */
  readonly scorelessTurns: number;
  /** Operands by lower-case opcode, unknown ones too. */
  readonly operations: ReadonlyMap<string, string>;
}

/** Splits a CGP into its fields. `positionOfCgp` then reads them. */
export function parseCgp(text: string): Cgp {
  if (text.length > MAX_CGP_LENGTH) {
    throw new InputError(`A CGP has at most ${MAX_CGP_LENGTH} characters`);
  }
  const [board, racks, scores, zeros, ...rest] = text.trim().replace(/^cgp\s+/i, "").split(/\s+/);
  if (zeros === undefined || !board.includes("/")) {
    throw new InputError(`Expected a CGP (board, racks, scores, zeros), not ${quote(text)}`);
  }
  const [mine, theirs] = field(/^([^/]*)\/([^/]*)$/, racks, 'two racks like "AEINRST/"');
  const points = field(/^([+-]?\d{1,6})\/([+-]?\d{1,6})$/, scores, 'two scores like "10/0"');
  const [scoreless] = field(/^(\d{1,3});?$/, zeros, "a count of scoreless turns");
  return {
    rows: board.split("/"),
    racks: [mine, theirs],
    scores: [Number(points[0]), Number(points[1])],
    scorelessTurns: Number(scoreless),
    operations: parseOperations(rest.join(" ")),
  };
}

function field(pattern: RegExp, text: string, expected: string): string[] {
  const match = pattern.exec(text);
  if (!match) throw new InputError(`Expected ${expected} in the CGP, not ${quote(text)}`);
  return match.slice(1);
}

/** Both `lex NWL23; bb 40;` and MAGPIE's `-lex NWL23 -bb 40`. */
function parseOperations(text: string): Map<string, string> {
  const parts = text.startsWith("-") ? text.split(/(?:^|[\s;])+-(?=[a-z])/i) : text.split(";");
  const operations = new Map<string, string>();
  for (const part of parts) {
    const [opcode, ...operands] = part.replace(/;\s*$/, "").trim().split(" ");
    if (opcode !== "") operations.set(opcode.toLowerCase(), operands.join(" "));
  }
  return operations;
}

/** Under these rules, whichever the CGP names. */
export function positionOfCgp(cgp: Cgp, rules: Rules): Position {
  const position: Position = {
    rules,
    board: parseBoard(cgp.rows, rules.tiles, rules.layout),
    rack: parseRack(rules.tiles, cgp.racks[0]),
    opponentRack: cgp.operations.has("oru") ? [] : parseRack(rules.tiles, cgp.racks[1]),
    scores: [...cgp.scores],
    scorelessTurns: cgp.scorelessTurns,
    history: [],
  };
  checkTileCounts(position);
  return position;
}

function parseBoard(rows: readonly string[], set: TileSet, layout: Layout): Board {
  const { size, name } = layout;
  if (rows.length !== size) {
    throw new InputError(`The CGP has ${rows.length} rows, and the board ${name} has ${size}`);
  }
  const quick = parseAsciiBoard(rows, set, layout);
  if (quick) return quick;
  const board = emptyBoard(layout);
  for (const [row, text] of rows.entries()) {
    if (text.includes("?")) {
      throw new InputError(`Write the blank in row ${row + 1} as its letter in lower case`);
    }
    const written = runsOf(text, set);
    // Only the row's width can tell that a bare CH is one tile.
    const runs = widthOf(written) > size ? runsOf(joinLetters(set, text), set) : written;
    if (widthOf(runs) !== size) {
      throw new InputError(
        `Row ${row + 1} of the CGP has ${widthOf(written)} squares, not ${size}`,
      );
    }
    let square = row * size;
    for (const { tiles, width } of runs) {
      board.squares.set(tiles, square);
      board.tileCount += tiles.length;
      square += width;
    }
  }
  return board;
}

/** The quick way through most boards: no fault, and one ASCII character a tile. Else nothing. */
function parseAsciiBoard(rows: readonly string[], set: TileSet, layout: Layout): Board | undefined {
  const [board, tiles] = [emptyBoard(layout), asciiTilesOf(set)];
  for (let row = 0; row < rows.length; row++) {
    let column = 0;
    let gap = 0;
    for (let at = 0; at < rows[row].length; at++) {
      const code = rows[row].charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) gap = 10 * gap + code - ZERO;
      else if (code < tiles.length && tiles[code] > 0) {
        column += gap;
        gap = 0;
        board.squares[row * layout.size + column++] = tiles[code];
        board.tileCount++;
      } else return undefined;
    }
    if (column + gap !== layout.size) return undefined;
  }
  return board;
}

/** Tiles side by side, or empty squares. */
interface Run {
  tiles: Tile[];
  width: number;
}

function runsOf(row: string, set: TileSet): Run[] {
  return (row.match(/\d+|\D+/g) ?? []).map((run) => {
    if (/^\d/.test(run)) return { tiles: [], width: Number(run) };
    const tiles = parseTiles(set, run);
    return { tiles, width: tiles.length };
  });
}

function widthOf(runs: readonly Run[]): number {
  return runs.reduce((sum, { width }) => sum + width, 0);
}

/** The position on one line, with operations such as `["lex", "NWL23"]`. */
export function formatCgp(position: Position, operations: Iterable<[string, string]> = []): string {
  const { rules: { tiles }, board: { squares, layout: { size } } } = position;
  const rows = Array.from(
    { length: size },
    (_, row) =>
      formatTiles(tiles, [...squares.subarray(row * size, (row + 1) * size)], `${EMPTY}`)
        .replace(/0+/g, (run) => `${run.length}`),
  );
  return [
    rows.join("/"),
    `${formatRack(tiles, position.rack)}/${formatRack(tiles, position.opponentRack)}`,
    position.scores.join("/"),
    position.scorelessTurns,
    ...formatOperations(operations),
  ].join(" ");
}

/** The same text, but for this one operation. */
export function withOperation(text: string, opcode: string, operand: string): string {
  const { operations } = parseCgp(text);
  if (operations.get(opcode) === operand) return text;
  const fields = text.trim().replace(/^cgp\s+/i, "").split(/\s+/).slice(0, 4).join(" ").replace(
    /;$/,
    "",
  );
  return [fields, ...formatOperations(new Map(operations).set(opcode, operand))].join(" ");
}

function formatOperations(operations: Iterable<[string, string]>): string[] {
  return [...operations].map((operation) => `${operation.join(" ").trim()};`);
}
