import { printable, styled } from "./style.ts";

/** Rows under their headings. A column that holds only numbers is set flush right. */
export function drawTable(headings: readonly string[], rows: readonly string[][]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const columns = headings.map((heading, column) => ({
    width: cells.reduce((widest, row) => Math.max(widest, row[column].length), heading.length),
    numeric: cells.every((row) => /^([+±-]?[\d.,]+[%×s]?( ± [\d.]+%?)?)?$/.test(row[column])),
  }));
  const line = (row: readonly string[]): string =>
    columns.map(({ width, numeric }, column) =>
      numeric ? row[column].padStart(width) : row[column].padEnd(width)
    ).join("  ").trimEnd();
  return [styled("bold", line(headings)), ...cells.map(line)];
}
