import type { BoardView, Placement } from "../../session/view_types.ts";
import type { JSX } from "./preact.ts";

export interface Cursor {
  readonly square: number;
  readonly down: boolean;
}

export function isBlankLetter(letter: string): boolean {
  return letter !== letter.toUpperCase();
}

/** `letter` is "?" for a blank on the rack, and in lower case for one that stands for a letter. */
export function Tile(
  { letter, points, kind = "" }: { letter: string; points: BoardView["points"]; kind?: string },
): JSX.Element {
  return (
    <span
      class={`tile ${kind} ${isBlankLetter(letter) ? "blank" : ""} ${
        letter.length > 1 ? "wide" : ""
      }`}
    >
      {letter === "?" ? "" : letter.toUpperCase()}
      {letter in points && <sub>{points[letter]}</sub>}
    </span>
  );
}

export function squareName(square: number, size: number): string {
  return String.fromCharCode(65 + square % size) + (Math.floor(square / size) + 1);
}

interface BoardProps {
  view: BoardView;
  /** Tiles that are not on the board yet. */
  placements?: readonly (Placement & { kind?: string })[];
  /** How those look that have no kind of their own: "pending" or "preview". */
  kind?: string;
  /** By square, from 0 to 1. */
  heat?: readonly number[];
  label?: string;
  cursor?: Cursor;
  onSquare?(square: number, event: PointerEvent): void;
}

export function Board(
  { view, placements = [], kind = "preview", heat, label = "Board", cursor, onSquare }: BoardProps,
): JSX.Element {
  const { size, start, premiums, tiles, marked, points } = view;
  const lines = Array.from({ length: size }, (_, line) => line);
  const hottest = Math.max(...heat ?? []);
  const drawSquare = (square: number): JSX.Element => {
    const placed = placements.find((placement) => placement.square === square);
    const letter = placed?.letter ?? tiles[square];
    const share = !letter && heat?.[square] ? heat[square] : undefined;
    const arrow = cursor?.square === square ? (cursor.down ? "cursor down" : "cursor") : "";
    return (
      <div
        key={square}
        id={`square-${square}`}
        role="gridcell"
        aria-label={`${squareName(square, size)} ${letter || premiums[square]}`}
        data-square={square}
        data-premium={premiums[square]}
        class={`square ${arrow} ${share ? "hot" : ""}`}
        style={share ? { "--heat": share / hottest } : undefined}
        onPointerDown={(event) => onSquare?.(square, event)}
      >
        {letter
          ? (
            <Tile
              letter={letter}
              points={points}
              kind={placed ? placed.kind ?? kind : marked.includes(square) ? "last" : ""}
            />
          )
          : arrow
          ? ""
          : share && share >= 0.005
          ? Math.round(100 * share)
          : heat
          ? ""
          : square === start
          ? "★"
          : premiums[square]}
      </div>
    );
  };
  return (
    <div class="board-frame">
      <div
        class={heat ? "board heated" : "board"}
        role="grid"
        aria-label={label}
        aria-activedescendant={cursor && `square-${cursor.square}`}
        tabIndex={onSquare && 0}
        style={{ "--size": size }}
      >
        <span />
        {lines.map((column) => (
          <span key={column} class="edge" aria-hidden>{String.fromCharCode(65 + column)}</span>
        ))}
        {lines.map((row) => (
          <div key={`row${row}`} role="row">
            <span class="edge" aria-hidden>{row + 1}</span>
            {lines.map((column) => drawSquare(row * size + column))}
          </div>
        ))}
      </div>
    </div>
  );
}
