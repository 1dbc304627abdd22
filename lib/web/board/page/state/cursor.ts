// The arrow on a board that typed tiles follow.
import type { Cursor } from "../../../page/board.tsx";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
};

/** Nothing off the board. */
export function advanced(
  { square, down }: Cursor,
  size: number,
  by: number = 1,
): Cursor | undefined {
  const along = (down ? Math.floor(square / size) : square % size) + by;
  return along >= 0 && along < size ? { square: square + by * (down ? size : 1), down } : undefined;
}

/** After an arrow key or Space, which turns it; nothing for another key. */
export function steered(cursor: Cursor, size: number, key: string): Cursor | undefined {
  if (key === " ") return { ...cursor, down: !cursor.down };
  if (!(key in ARROWS)) return undefined;
  const [rows, columns] = ARROWS[key];
  const moved = advanced({ ...cursor, down: rows !== 0 }, size, rows + columns);
  return { ...cursor, square: (moved ?? cursor).square };
}

/** A second click on a square turns it. */
export function clicked(cursor: Cursor | undefined, square: number): Cursor {
  return { square, down: cursor?.square === square && !cursor.down };
}

/** Shift makes a blank, which is written in lower case. */
export function letterOfKey({ key, shiftKey }: KeyboardEvent, points: object): string | undefined {
  const letter = key.toUpperCase();
  if ([...key].length !== 1 || !(letter in points)) return undefined;
  return shiftKey ? letter.toLowerCase() : letter;
}
