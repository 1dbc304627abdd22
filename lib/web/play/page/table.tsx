// The board and the rack, and every way of moving tiles between them.
import type { Placement, SessionView } from "../../../session/view_types.ts";
import { Board, Tile } from "../../page/board.tsx";
import {
  type ComponentChildren,
  type JSX,
  useLayoutEffect,
  useRef,
  useState,
} from "../../page/preact.ts";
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
  /** No tile can be moved. */
  isIdle: boolean;
  onEnter(): void;
  overBoard: ComponentChildren;
  /** In the rack's place. */
  overRack: ComponentChildren;
  /** Under the rack. */
  children: ComponentChildren;
}

export function focusBoard(scrolls: boolean = false): void {
  const board = document.querySelector<HTMLElement>(".board")!;
  board.focus({ preventScroll: true });
  if (scrolls && board.getBoundingClientRect().top < 0) scrollTo({ top: 0 });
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
  if (key === "Escape") return drafts.recall;
  if (key === " ") {
    return (draft) => drafts.pointAt(draft, draft.cursor?.square ?? state.board.start);
  }
  if (!Object.hasOwn(state.board.points, key.toUpperCase())) return undefined;
  return (draft) =>
    drafts.typeLetter(
      state,
      drafts.withCursor(state, draft),
      key.toUpperCase(),
      shiftKey && drafts.unplaced(draft).some((at) => state.rack[at] === drafts.BLANK),
    );
}

function useKeys({ state, draft, change, isIdle, onEnter }: TableProps): void {
  // A button keeps the focus after a click, but only Tab means that the next key is for it.
  const hasTabbed = useRef(true);
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const [{ key }, target] = [event, event.target as HTMLElement];
      hasTabbed.current ||= key === "Tab";
      const isPress = (key === "Enter" || key === " ") && target.closest("button, a") &&
        !target.matches(".slot:empty") && (hasTabbed.current || draft.placed.length === 0);
      const isScrolling = target.matches(".scroll") && hasTabbed.current;
      if (isIdle || isPress || isScrolling || target.closest("dialog, input")) return;
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const action = keyAction(state, event);
      if (key !== "Enter" && !action) return;
      event.preventDefault();
      if (action) change(action);
      else onEnter();
      if (!target.dataset.slot || !event.shiftKey) focusBoard();
    };
    const listening = new AbortController();
    addEventListener("keydown", onKey, listening);
    addEventListener("pointerdown", () => hasTabbed.current = false, listening);
    return () => listening.abort();
  });
}

export function Table(props: TableProps): JSX.Element {
  const { state, draft, change, preview, isIdle } = props;
  const { rack, board } = state;
  const { ghost, startDrag } = useDrag();
  const [blank, setBlank] = useState<{ slot: number; square: number }>();
  useKeys(props);
  const put = (slot: number, square: number, letter: string = rack[slot]): void => {
    if (!drafts.isFree(state, draft, square)) return;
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
    if (isIdle || event.button !== 0) return;
    const tile = draft.placed.find((tile) => tile.square === square);
    const click = (): void => {
      if (tile) change((draft) => drafts.takeBack(draft, tile));
      else if (draft.lifted !== undefined) put(draft.lifted, square);
      else change((draft) => drafts.pointAt(draft, square));
    };
    if (tile) drag(event, tile.slot, tile.letter, click);
    // A finger that comes down on the board may mean to scroll.
    else if (event.pointerType === "touch") startDrag(event, "", { click });
    else click();
  };
  const drawSlot = (slot: number): JSX.Element => {
    const isHere = !isIdle && drafts.unplaced(draft).includes(slot);
    const click = (): void => {
      const square = drafts.nextFree(state, draft);
      if (square === undefined) change((draft) => drafts.lift(draft, slot));
      else put(slot, square);
    };
    return (
      <button
        key={slot}
        type="button"
        class="slot"
        data-slot={slot}
        aria-label={!isHere ? "empty" : rack[slot] === drafts.BLANK ? "blank" : rack[slot]}
        aria-pressed={draft.lifted === slot}
        onPointerDown={(event) =>
          isHere && event.button === 0 && drag(event, slot, rack[slot], click)}
        onClick={({ detail }) => isHere && detail === 0 && click()}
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
      <section class="stage">
        <Board
          view={board}
          placements={isIdle ? [] : preview ?? draft.placed}
          kind={preview ? "preview" : "pending"}
          cursor={isIdle ? undefined : draft.cursor}
          onSquare={onSquare}
        />
        {props.overBoard}
      </section>
      <section class="dock">
        {props.overRack || (
          <div class="rack" role="group" aria-label="Rack">{draft.order.map(drawSlot)}</div>
        )}
        {props.children}
      </section>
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
