// Small parts that several screens use.
import { type ComponentChildren, type JSX, useLayoutEffect, useRef } from "../../../page/preact.ts";

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-7 7 7 7",
  on: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 6h16M4 12h16M4 18h16",
};

type ButtonProps = Omit<JSX.ButtonHTMLAttributes<HTMLButtonElement>, "icon">;

export function IconButton(
  { icon, label, ...rest }: { icon: keyof typeof ICONS; label: string } & ButtonProps,
): JSX.Element {
  return (
    <button type="button" class="icon quiet" aria-label={label} title={label} {...rest}>
      <svg viewBox="0 0 24 24" aria-hidden>
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}

export function Dialog(
  { title, onClose, children }: { title: string; onClose(): void; children: ComponentChildren },
): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    return () => dialog.close();
  }, []);
  return (
    <dialog ref={ref} class="panel" aria-label={title} onCancel={onClose}>
      <h2>{title}</h2>
      {children}
      <IconButton icon="close" label="Close" onClick={onClose} />
    </dialog>
  );
}

/** For a form whose fields are read once, when it is sent. */
export function onFields(
  take: (field: (name: string) => string) => void,
): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement);
    take((name) => `${data.get(name) ?? ""}`);
  };
}

/** A ref for a list, which keeps the item that `selector` finds in view, and any focus on it, as `key` changes. */
export function useFollow<Box extends HTMLElement>(
  selector: string,
  key: string,
): { current: Box | null } {
  const ref = useRef<Box>(null);
  useLayoutEffect(() => {
    const item = ref.current?.querySelector<HTMLElement>(selector);
    item?.scrollIntoView({ block: "nearest" });
    if (ref.current?.contains(document.activeElement)) item?.focus({ preventScroll: true });
  }, [key]);
  return ref;
}

/** Tiles are no words for the browser to correct. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "none",
  autocorrect: "off",
  spellcheck: false,
} as const;
