// Tiles that the user is laying on the board.
import type { Placement } from "../../../../session/view_types.ts";
import { type Cursor, isBlankLetter } from "../../../page/board.tsx";
import type { StudyView } from "../../view_schema.ts";
import { advanced, clicked, letterOfKey, steered } from "./cursor.ts";
import { subjectOf, useStateAbout } from "./subject.ts";

interface Laid {
  readonly cursor?: Cursor;
  readonly placements: readonly Placement[];
}

export interface Draft extends Laid {
  /** For each tile of the rack, whether it is on the board. */
  readonly spent: readonly boolean[];
  point(square: number): void;
  lay(letter: string): void;
  clear(): void;
  /** Says whether the key was the board's. */
  press(event: KeyboardEvent): boolean;
}

export function spentOf(rack: readonly string[], placements: readonly Placement[]): boolean[] {
  const spent = rack.map(() => false);
  for (const { letter } of placements) {
    const tile = isBlankLetter(letter) ? "?" : letter;
    const at = rack.findIndex((held, at) => held === tile && !spent[at]);
    if (at >= 0) spent[at] = true;
  }
  return spent;
}

export function useDraft(view: StudyView): Draft {
  const { board: { size, start, tiles, points }, rack, turn } = view.step;
  const [laid, change] = useStateAbout<Laid>(subjectOf(view), { placements: [] });
  const { cursor, placements } = laid;
  const spent = spentOf(rack, placements);
  const unspent = (tile: string): number =>
    rack.findIndex((held, at) => held === tile && !spent[at]);
  const free = (from: Cursor | undefined): Cursor | undefined =>
    from && (tiles[from.square] || placements.some(({ square }) => square === from.square))
      ? free(advanced(from, size))
      : from;
  const lay = (typed: string): void => {
    const at = free(cursor);
    if (!at) return;
    const letter = unspent(typed) < 0 && unspent("?") >= 0 ? typed.toLowerCase() : typed;
    change({
      placements: [...placements, { square: at.square, letter }],
      cursor: free(advanced(at, size)) ?? at,
    });
  };
  const lift = (square: number): void =>
    change({
      placements: placements.filter((placed) => placed.square !== square),
      cursor: { square, down: cursor?.down ?? false },
    });
  const clear = (): void => change({ placements: [], cursor: undefined });
  return {
    ...laid,
    spent,
    lay,
    clear,
    point(square): void {
      if (turn === undefined) return;
      if (placements.some((placed) => placed.square === square)) lift(square);
      else change({ cursor: clicked(cursor, square) });
    },
    press(event): boolean {
      const { key } = event;
      if (!cursor) {
        if (key === " " && turn !== undefined) change({ cursor: { square: start, down: false } });
        return key === " ";
      }
      const [moved, letter] = [steered(cursor, size, key), letterOfKey(event, points)];
      if (moved) change({ cursor: moved });
      else if (letter) lay(letter);
      else if (key === "Backspace" && placements.length > 0) lift(placements.at(-1)!.square);
      else return false;
      return true;
    },
  };
}
