// The board, the scores and the rack as a PNG, always in light colours.
import { isBlankLetter } from "../../../page/board.tsx";
import type { StudyView } from "../../view_schema.ts";
import type { DrawnTile } from "./drawn.ts";

const [CELL, GAP, MARGIN, FOOT] = [60, 3, 44, 150];
const COLOURS: Record<string, string> = {
  "": "#ece8de",
  "2L": "#c5e0ee",
  "3L": "#6aa6c9",
  "4L": "#8f89d6",
  "2W": "#f6cfc6",
  "3W": "#e07f70",
  "4W": "#c470a0",
  tile: "#fbe0a0",
  last: "#ffcf5e",
  played: "#cfdcff",
  reply: "#ffc2dc",
  withdrawn: "#ffd9d4",
  preview: "#a6ecd9",
  pending: "#a6ecd9",
};

export function pictureOf(
  { step, names, lexicon }: StudyView,
  drawn: readonly DrawnTile[],
): Promise<Blob> {
  const { board: { size, start, tiles, premiums, marked, points }, rack, totals, onTurn } = step;
  const width = size * CELL + 2 * MARGIN;
  const canvas = new OffscreenCanvas(width, width + FOOT);
  const pen = canvas.getContext("2d")!;
  const write = (
    text: string,
    x: number,
    y: number,
    height: number,
    room: number,
    ink = "#2b2114",
  ): void => {
    Object.assign(pen, { font: `600 ${height}px system-ui, sans-serif`, fillStyle: ink });
    pen.fillText(text, x, y, room);
  };
  const drawSquare = (x: number, y: number, look: string, letter: string, label = ""): void => {
    pen.fillStyle = COLOURS[look] ?? COLOURS[""];
    pen.beginPath();
    pen.roundRect(x + GAP / 2, y + GAP / 2, CELL - GAP, CELL - GAP, 7);
    pen.fill();
    if (!letter) return write(label, x + CELL / 2, y + CELL / 2, 17, CELL, "#0009");
    const ink = isBlankLetter(letter) ? "#b3362b" : undefined;
    write(letter.toUpperCase(), x + CELL / 2 - 2, y + CELL / 2, 34, CELL - 18, ink);
    write(`${points[letter] ?? ""}`, x + CELL - 12, y + CELL - 12, 13, 18);
  };
  Object.assign(pen, { fillStyle: "#fffefb", textAlign: "center", textBaseline: "middle" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (let line = 0; line < size; line++) {
    const middle = MARGIN + (line + 0.5) * CELL;
    write(String.fromCharCode(65 + line), middle, MARGIN / 2 + 4, 18, CELL, "#606a6c");
    write(`${line + 1}`, MARGIN / 2, middle, 18, CELL, "#606a6c");
  }
  for (const [square, tile] of tiles.entries()) {
    const laid = drawn.find((placement) => placement.square === square);
    const look = laid?.kind ??
      (!tile ? premiums[square] : marked.includes(square) ? "last" : "tile");
    const [x, y] = [square % size, Math.floor(square / size)].map((line) => MARGIN + line * CELL);
    drawSquare(x, y, look, laid?.letter ?? tile, square === start ? "★" : premiums[square]);
  }
  for (const [at, tile] of rack.entries()) {
    drawSquare((width - rack.length * CELL) / 2 + at * CELL, width - MARGIN / 2, "tile", tile);
  }
  for (const [seat, name] of names.entries()) {
    const text = `${seat === onTurn && rack.length > 0 ? "▸ " : ""}${name}  ${totals[seat]}`;
    write(text, width * (0.25 + seat / 2), width + FOOT - 72, 28, width / 2 - MARGIN);
  }
  write(`Lexicon ${lexicon.summary}`, width / 2, width + FOOT - 28, 18, width - MARGIN, "#606a6c");
  return canvas.convertToBlob();
}
