import type { SessionView } from "../../../session/view_types.ts";
import { Tile } from "../../page/board.tsx";
import {
  type ComponentChildren,
  type JSX,
  useLayoutEffect,
  useRef,
  useState,
} from "../../page/preact.ts";

interface DialogProps {
  title: string;
  onKey?(key: string): void;
  onClose(): void;
  children: ComponentChildren;
}

export function Dialog({ title, onKey, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class="panel"
      aria-label={title}
      onClose={onClose}
      onKeyDown={({ key }) => onKey?.(key.toUpperCase())}
    >
      <h2>{title}</h2>
      {children}
      <button type="button" class="quiet" onClick={onClose}>Cancel</button>
    </dialog>
  );
}

interface ChooserProps {
  state: SessionView;
  onChoose(text: string): void;
  onClose(): void;
}

export function BlankChooser(
  { state: { board: { points } }, onChoose, onClose }: ChooserProps,
): JSX.Element {
  return (
    <Dialog
      title="The blank stands for"
      onKey={(key) => key in points && onChoose(key)}
      onClose={onClose}
    >
      <div class="choices">
        {Object.keys(points).map((letter) => (
          <button
            key={letter}
            type="button"
            class="slot"
            aria-label={letter}
            onClick={() => onChoose(letter)}
          >
            <Tile letter={letter} points={{}} />
          </button>
        ))}
      </div>
    </Dialog>
  );
}

export function ExchangeChooser(
  { state: { rack, board }, onChoose, onClose }: ChooserProps,
): JSX.Element {
  const [chosen, setChosen] = useState<number[]>([]);
  const toggle = (slot: number): void =>
    setChosen((slots) =>
      slots.includes(slot) ? slots.filter((other) => other !== slot) : [...slots, slot]
    );
  const onKey = (key: string): void => {
    const slot = rack.findIndex((letter, slot) => letter === key && !chosen.includes(slot));
    if (slot >= 0) toggle(slot);
  };
  const tiles = chosen.map((slot) => `[${rack[slot]}]`).join("");
  return (
    <Dialog title="Choose the tiles to give back" onKey={onKey} onClose={onClose}>
      <div class="choices">
        {rack.map((letter, slot) => (
          <button
            key={slot}
            type="button"
            class="slot"
            aria-label={letter}
            aria-pressed={chosen.includes(slot)}
            onClick={() => toggle(slot)}
          >
            <Tile
              letter={letter}
              points={board.points}
              kind={chosen.includes(slot) ? "preview" : ""}
            />
          </button>
        ))}
      </div>
      <button
        type="button"
        class="primary"
        disabled={chosen.length === 0}
        onClick={() => onChoose(tiles)}
      >
        {`Exchange ${chosen.length}`}
      </button>
    </Dialog>
  );
}
