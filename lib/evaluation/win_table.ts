// The chance of winning for the player on turn, by spread and unseen tiles. The file is MAGPIE's
// winpct.csv: line u has a count of games G, then 2 × wins + ties for each spread from -max to max.
import { InputError } from "../base/errors.ts";
import { clamp } from "../base/numbers.ts";
import { SILENT } from "../base/reporter.ts";
import { cached } from "../host/cache.ts";
import { checksumOf } from "../host/checksum.ts";
import { readFile } from "../host/files.ts";
import { readMaybeGzipped } from "../host/gzip.ts";
import { fileURLToPath } from "../host/paths.ts";

const SHIPPED = new URL("../../lexica/win_table.csv.gz", import.meta.url);
const MAX_FILE_BYTES = 32 * 2 ** 20;
/** Part of the cache key. Raise it when the same file would give another table. */
const TABLE_VERSION = 1;

/** Beyond the table, each so many points make a comeback e times less likely. */
const TAIL_POINTS = 30;

/** Plain data, so it can cross to a worker. */
export interface WinTable {
  /** Each row runs from this many points behind to as many ahead. */
  readonly maxSpread: number;
  /** The count of rows. */
  readonly maxUnseen: number;
  /** A row for each count of unseen tiles from 1. A draw counts half. */
  readonly chances: Float32Array;
}

/** `unseen` is the bag and the opponent's rack. A spread between two whole numbers is interpolated. */
export function winChance(table: WinTable, spread: number, unseen: number): number {
  const { maxSpread, maxUnseen, chances } = table;
  const place = clamp(spread + maxSpread, 0, 2 * maxSpread);
  const below = Math.min(Math.floor(place), 2 * maxSpread - 1);
  const at = (clamp(unseen, 1, maxUnseen) - 1) * (2 * maxSpread + 1) + below;
  const chance = chances[at] + (place - below) * (chances[at + 1] - chances[at]);
  if (Math.abs(spread) <= maxSpread) return chance;
  const fading = Math.exp((maxSpread - Math.abs(spread)) / TAIL_POINTS);
  return spread < 0 ? chance * fading : 1 - (1 - chance) * fading;
}

export function parseWinTable(text: string, path: string): WinTable {
  const rows = text.split(/\r\n?|\n/).map((line, index) => ({
    line: line.trim(),
    number: index + 1,
  }))
    .filter(({ line }) => line !== "")
    .map(({ line, number }) => ({ cells: line.split(/[\s,;]+/).map(Number), number }));
  const width = (rows.find(({ cells }) => cells[0] > 0)?.cells.length ?? 0) - 1;
  if (width < 3 || width % 2 === 0) {
    throw new InputError(
      `${path}: Not a win table: a line is a count of games, then one for each spread`,
    );
  }
  const chances = new Float32Array(rows.length * width);
  let model = rows.find(({ cells }) => cells[0] > 0)!;
  for (const [index, row] of rows.entries()) {
    // A line without games stands for the nearest earlier one that has some.
    if (row.cells[0] !== 0) model = row;
    const [games, ...points] = model.cells;
    if (points.length !== width || !points.every((value) => value >= 0 && value <= 2 * games)) {
      throw new InputError(
        `${path}:${model.number}: Expected ${width} numbers from 0 to twice the first`,
      );
    }
    for (let at = 0; at < width; at++) chances[index * width + at] = points[at] / (2 * games);
  }
  return { maxSpread: (width - 1) / 2, maxUnseen: rows.length, chances };
}

let own: Promise<WinTable> | undefined;

/** Our own table, unless a path is given. */
export function openWinTable(path?: string): Promise<WinTable> {
  return path === undefined ? own ??= readOwnTable() : readWinTable(path);
}

/** Parsing takes as long as a dozen games, so the cache keeps its two sizes and then its chances. */
async function readOwnTable(): Promise<WinTable> {
  const path = fileURLToPath(SHIPPED);
  const name = `win-table-${TABLE_VERSION}-${await checksumOf(await readFile(path, Infinity))}`;
  const entry = await cached(name, async () => {
    const { maxSpread, maxUnseen, chances } = await readWinTable(path);
    const numbers = new Float32Array(2 + chances.length);
    numbers.set([maxSpread, maxUnseen]);
    numbers.set(chances, 2);
    return new Uint8Array(numbers.buffer);
  }, SILENT);
  const numbers = new Float32Array(entry.buffer);
  return { maxSpread: numbers[0], maxUnseen: numbers[1], chances: numbers.subarray(2) };
}

async function readWinTable(path: string): Promise<WinTable> {
  return parseWinTable(
    new TextDecoder().decode(await readMaybeGzipped(path, MAX_FILE_BYTES)),
    path,
  );
}
