// The board and the rack, and every way of moving tiles between them.
import type { Placement, SessionView } from "../../../session/view_types.ts";
import { Board, Tile } from "../../page/board.tsx";
import { type JSX, useLayoutEffect, useState } from "../../page/preact.ts";
import { BlankChooser } from "./dialogs.tsx";
import * as drafts from "./draft.ts";
import { useDrag } from "./drag.ts";

const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface TableProps {
  state: SessionView;
  draft: drafts.Draft;
  change(update: (draft: drafts.Draft) => drafts.Draft): void;
  preview?: readonly Placement[];
  onEnter(): void;
}

/** What a key does to the draft, if anything. */
function keyAction(
  state: SessionView,
  event: KeyboardEvent,
): ((draft: drafts.Draft) => drafts.Draft) | undefined {
  const { key, shiftKey } = event;
  const slot = (event.target as HTMLElement).dataset.slot;
  if (slot !== undefined && shiftKey && ARROWS[key]?.[1]) {
    return (draft) =>
      drafts.reorder(
        draft,
        +slot,
        draft.order[draft.order.indexOf(+slot) + ARROWS[key][1]] ?? +slot,
      );
  }
  if (key in ARROWS) return (draft) => drafts.moveCursor(state, draft, ...ARROWS[key]);
  if (key === "Backspace") return (draft) => drafts.takeBack(draft, draft.placed.at(-1));
  if (key === "Escape") return (draft) => ({ ...draft, placed: [] });
  if (key === " ") {
    return (draft) => drafts.pointAt(draft, draft.cursor?.square ?? state.board.start);
  }
  if (!Object.hasOwn(state.board.points, key.toUpperCase())) return undefined;
  return (draft) =>
    drafts.typeLetter(
      state,
      draft,
      key.toUpperCase(),
      shiftKey && drafts.unplaced(draft).some((at) => state.rack[at] === drafts.BLANK),
    );
}

export function Table({ state, draft, change, preview, onEnter }: TableProps): JSX.Element {
  const { rack, board } = state;
  const { ghost, startDrag } = useDrag();
  const [blank, setBlank] = useState<{ slot: number; square: number }>();
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      const isPress = (event.key === "Enter" || event.key === " ") &&
        target.closest("button, a, input");
      if (
        isPress || target.closest("dialog, .scroll") || event.ctrlKey || event.metaKey ||
        event.altKey
      ) return;
      const action = keyAction(state, event);
      if (event.key === "Enter") onEnter();
      if (!action) return;
      event.preventDefault();
      change(action);
      if (!target.dataset.slot) {
        document.querySelector<HTMLElement>(".board")!.focus({ preventScroll: true });
      }
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  const put = (slot: number, square: number | undefined, letter: string = rack[slot]): void => {
    if (square === undefined || !drafts.isFree(state, draft, square)) return;
    if (letter === drafts.BLANK) setBlank({ slot, square });
    else change((draft) => drafts.place(state, draft, { slot, square, letter }));
  };
  const drag = (event: PointerEvent, slot: number, letter: string, click: () => void): void =>
    startDrag(event, letter, {
      click,
      drop({ square, slot: target = slot }): void {
        if (square !== undefined) put(slot, +square, letter);
        else change((draft) => drafts.reorder(draft, slot, +target));
      },
    });
  const onSquare = (square: number, event: PointerEvent): void => {
    const tile = draft.placed.find((tile) => tile.square === square);
    if (tile) {
      drag(event, tile.slot, tile.letter, () => change((draft) => drafts.takeBack(draft, tile)));
    } else change((draft) => drafts.pointAt(draft, square));
  };
  const drawSlot = (slot: number): JSX.Element => {
    const isHere = drafts.unplaced(draft).includes(slot);
    const putAtCursor = (): void => put(slot, isHere ? drafts.nextFree(state, draft) : undefined);
    return (
      <button
        key={slot}
        type="button"
        class="slot"
        data-slot={slot}
        aria-label={!isHere ? "empty" : rack[slot] === drafts.BLANK ? "blank" : rack[slot]}
        onPointerDown={(event) => isHere && drag(event, slot, rack[slot], putAtCursor)}
        onClick={({ detail }) => detail === 0 && putAtCursor()}
      >
        {isHere && <Tile letter={rack[slot]} points={board.points} />}
      </button>
    );
  };
  const nameBlank = (letter: string): void => {
    put(blank!.slot, blank!.square, letter.toLowerCase());
    setBlank(undefined);
  };
  return (
    <>
      <Board
        view={board}
        placements={preview ?? draft.placed}
        kind={preview ? "preview" : "pending"}
        cursor={draft.cursor}
        onSquare={onSquare}
      />
      <div class="rack" role="group" aria-label="Rack">
        {draft.order.map(drawSlot)}
        <button
          type="button"
          class="quiet"
          aria-label="Shuffle"
          title="Shuffle"
          onClick={() => change(drafts.shuffle)}
        >
          ⇄
        </button>
      </div>
      {ghost && (
        <div class="slot ghost" style={{ left: `${ghost.x}px`, top: `${ghost.y}px` }}>
          <Tile letter={ghost.letter} points={board.points} />
        </div>
      )}
      {blank && (
        <BlankChooser
          state={state}
          onChoose={nameBlank}
          onClose={() => setBlank(undefined)}
        />
      )}
    </>
  );
}
