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
  kind?: string;
  /** What Enter and the main button do. */
  confirm?: { label: string; isDisabled?: boolean; act(): void };
  closeLabel?: string;
  fault?: string;
  onKey?(key: string): void;
  onClose(): void;
  children?: ComponentChildren;
}

export function Dialog(props: DialogProps): JSX.Element {
  const { title, kind = "", confirm, closeLabel = "Cancel", fault, onKey, onClose } = props;
  const dialog = useRef<HTMLDialogElement>(null);
  const isPressed = useRef(false);
  useLayoutEffect(() => {
    dialog.current!.showModal();
    dialog.current!.focus();
  }, []);
  // The tap that opened the dialog ends in a click on whatever has come under the finger.
  const dropStrayClick = (event: MouseEvent): void => {
    if (event.detail > 0 && !isPressed.current) {
      event.preventDefault();
      event.stopPropagation();
    }
    isPressed.current = true;
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key !== "Enter") return onKey?.(event.key.toUpperCase());
    if (!confirm || (event.target as Element).closest(".actions, select")) return;
    event.preventDefault();
    if (!confirm.isDisabled) confirm.act();
  };
  return (
    <dialog
      ref={dialog}
      class={`panel ${kind}`}
      tabIndex={-1}
      aria-label={title}
      onClose={onClose}
      onKeyDown={onKeyDown}
      onPointerDownCapture={() => isPressed.current = true}
      onClickCapture={dropStrayClick}
    >
      <h3>{title}</h3>
      <div class="content">{props.children}</div>
      {fault && <p role="alert" class="warning">{fault}</p>}
      <div class="actions">
        <button type="button" onClick={onClose}>{closeLabel}</button>
        {confirm && (
          <button type="button" class="primary" disabled={confirm.isDisabled} onClick={confirm.act}>
            {confirm.label}
          </button>
        )}
      </div>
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
            class="slot letter"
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
  { state: { rack, board }, suggested = [], onChoose, onClose }: ChooserProps & {
    suggested?: readonly string[];
  },
): JSX.Element {
  const withLetter = (slots: number[], letter: string): number[] => {
    const slot = rack.findIndex((held, slot) => held === letter && !slots.includes(slot));
    return slot < 0 ? slots : [...slots, slot];
  };
  const [chosen, setChosen] = useState(() => suggested.reduce(withLetter, []));
  const toggle = (slot: number): void =>
    setChosen((slots) =>
      slots.includes(slot) ? slots.filter((other) => other !== slot) : [...slots, slot]
    );
  return (
    <Dialog
      title={suggested.length > 0 ? "Suggested: give these back" : "Choose the tiles to give back"}
      confirm={{
        label: `Exchange ${chosen.length}`,
        isDisabled: chosen.length === 0,
        act: () => onChoose(chosen.map((slot) => `[${rack[slot]}]`).join("")),
      }}
      onKey={(key) =>
        setChosen((slots) => key === "BACKSPACE" ? slots.slice(0, -1) : withLetter(slots, key))}
      onClose={onClose}
    >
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
    </Dialog>
  );
}
