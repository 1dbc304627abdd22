// The play being put together: which rack tiles lie where, and where the next one goes.
import type { Placement, SessionView } from "../../../session/view_types.ts";
import { type Cursor, isBlankLetter } from "../../page/board.tsx";

export const BLANK = "?";

export interface Placed extends Placement {
  /** The tile's index in the state's rack. */
  readonly slot: number;
}

export interface Draft {
  /** The rack's slots, as the player has arranged them. */
  readonly order: readonly number[];
  /** In the order of placing. */
  readonly placed: readonly Placed[];
  /** Only the player sets one, so that without it a tapped tile waits for its square. */
  readonly cursor?: Cursor;
  /** The slot of that waiting tile. */
  readonly lifted?: number;
}

export function freshDraft({ rack }: SessionView): Draft {
  return { order: [...rack.keys()], placed: [] };
}

export function isFree({ board }: SessionView, { placed }: Draft, square: number): boolean {
  return board.tiles[square] === "" && !placed.some((tile) => tile.square === square);
}

export function unplaced({ order, placed }: Draft): number[] {
  return order.filter((slot) => !placed.some((tile) => tile.slot === slot));
}

/** The first free square from the cursor on, if its line has one. */
export function nextFree(state: SessionView, draft: Draft): number | undefined {
  if (!draft.cursor) return undefined;
  const { size } = state.board;
  const { square: from, down } = draft.cursor;
  const end = down ? size * size : from - from % size + size;
  for (let square = from; square < end; square += down ? size : 1) {
    if (isFree(state, draft, square)) return square;
  }
}

/** Any cursor goes on to the next free square. */
export function place(state: SessionView, draft: Draft, tile: Placed): Draft {
  const placed = [...draft.placed.filter(({ slot }) => slot !== tile.slot), tile];
  const { order } = draft;
  if (!draft.cursor) return { order, placed };
  const cursor = { ...draft.cursor, square: tile.square };
  const square = nextFree(state, { order, placed, cursor }) ?? tile.square;
  return { order, placed, cursor: { ...cursor, square } };
}

/** With the letter's own tile if there is one, else with a blank. */
export function typeLetter(
  state: SessionView,
  draft: Draft,
  letter: string,
  asBlank: boolean = false,
): Draft {
  const slotOf = (wanted: string): number | undefined =>
    unplaced(draft).find((slot) => state.rack[slot] === wanted);
  const own = asBlank ? undefined : slotOf(letter);
  const [slot, square] = [own ?? slotOf(BLANK), nextFree(state, draft)];
  if (slot === undefined || square === undefined) return draft;
  return place(state, draft, {
    slot,
    square,
    letter: own === undefined ? letter.toLowerCase() : letter,
  });
}

/** A listed move's tiles, in place of any that lie on the board. */
export function layOut(state: SessionView, draft: Draft, placements: readonly Placement[]): Draft {
  const laid = placements.reduce(
    (so: Draft, { square, letter }) =>
      typeLetter(
        state,
        { ...so, cursor: { square, down: false } },
        letter.toUpperCase(),
        isBlankLetter(letter),
      ),
    recall(draft),
  );
  return { ...laid, cursor: undefined };
}

export function recall({ order }: Draft): Draft {
  return { order, placed: [] };
}

/** Lifting the same tile again puts it down. */
export function lift(draft: Draft, slot: number): Draft {
  return { ...draft, cursor: undefined, lifted: draft.lifted === slot ? undefined : slot };
}

/** For typing: it follows the tiles on the board, or else starts at the centre. */
export function withCursor({ board: { size, start } }: SessionView, draft: Draft): Draft {
  if (draft.cursor) return draft;
  const [first, last] = [draft.placed[0]?.square, draft.placed.at(-1)?.square ?? start];
  return {
    ...draft,
    cursor: { square: last, down: first !== last && (last - first) % size === 0 },
  };
}

export function takeBack(draft: Draft, tile: Placed | undefined): Draft {
  if (!tile) return draft;
  const cursor = draft.cursor && { ...draft.cursor, square: tile.square };
  return { ...draft, placed: draft.placed.filter(({ slot }) => slot !== tile.slot), cursor };
}

/** Pointing at the cursor's own square turns it. */
export function pointAt(draft: Draft, square: number): Draft {
  const { cursor } = draft;
  return {
    ...draft,
    cursor: { square, down: cursor?.square === square ? !cursor.down : cursor?.down ?? false },
  };
}

export function moveCursor(
  { board: { size, start } }: SessionView,
  draft: Draft,
  rows: number,
  columns: number,
): Draft {
  if (!draft.cursor) return pointAt(draft, start);
  const within = (line: number): number => Math.max(0, Math.min(size - 1, line));
  const { square, down } = draft.cursor;
  return {
    ...draft,
    cursor: {
      square: within(Math.floor(square / size) + rows) * size + within(square % size + columns),
      down,
    },
  };
}

/** Puts a tile on the rack where `target` is. */
export function reorder(draft: Draft, slot: number, target: number): Draft {
  const order = draft.order.filter((other) => other !== slot).toSpliced(
    draft.order.indexOf(target),
    0,
    slot,
  );
  return { ...draft, order, placed: draft.placed.filter((tile) => tile.slot !== slot) };
}

export function shuffle(draft: Draft): Draft {
  const keys = draft.order.map(() => Math.random());
  return { ...draft, order: draft.order.toSorted((a, b) => keys[a] - keys[b]) };
}
