// Rewrites the tables of docs/encoding.md from the lists that the code works from.
import { FEATURE_RUNS } from "../lib/evaluation/columns.ts";
import { planeRuns } from "../lib/evaluation/planes.ts";
import { TENSORS } from "../lib/rows/tensors.ts";
import { ENGLISH } from "../lib/rules/tile_sets.ts";

export const PAGE = new URL("../docs/encoding.md", import.meta.url);

function rowOfRun({ name, start, width, meaning }: Run): string[] {
  return [width === 1 ? `${start}` : `${start}–${start + width - 1}`, `\`${name}\``, meaning];
}

interface Run {
  readonly name: string;
  readonly start: number;
  readonly width: number;
  readonly meaning: string;
}

/** Each is found on the page by its first heading. */
const TABLES = [
  [
    ["Tensor", "Type", "Shape", "Holds"],
    ...Object.entries(TENSORS).map(([name, [dtype, shape, meaning]]) => [
      `\`${name}\``,
      dtype,
      `[${["rows", ...shape].join(", ")}]`,
      meaning,
    ]),
  ],
  [["Columns", "Name", "Holds"], ...FEATURE_RUNS.map(rowOfRun)],
  [["Planes", "Name", "Holds"], ...planeRuns(ENGLISH.letters.length - 1).map(rowOfRun)],
];

/** As `deno fmt` lays it out. */
function formatTable([headings, ...rows]: string[][]): string {
  const widths = headings.map((_, at) =>
    Math.max(...[headings, ...rows].map((row) => row[at].length))
  );
  return [headings, widths.map((width) => "-".repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, at) => cell.padEnd(widths[at])).join(" | ")} |\n`).join("");
}

export function withTables(page: string): string {
  return TABLES.reduce((text, table) => {
    const old = new RegExp(`^\\| ${table[0][0]} .*\n(\\|.*\n)*`, "m");
    if (!old.test(text)) throw new Error(`The page has no table of ${table[0][0]}`);
    return text.replace(old, () => formatTable(table));
  }, page);
}

if (import.meta.main) await Deno.writeTextFile(PAGE, withTables(await Deno.readTextFile(PAGE)));
