// Dragging by mouse, finger or pen alike.
import { useState } from "../../page/preact.ts";

/** A pointer that moves less than this has clicked. */
const SLACK_PIXELS = 8;

export interface Ghost {
  readonly letter: string;
  readonly x: number;
  readonly y: number;
}

interface Outcomes {
  click(): void;
  /** The data of the square or rack slot under the pointer, if any. */
  drop?(target: { square?: string; slot?: string }): void;
}

export function useDrag(): {
  ghost?: Ghost;
  startDrag(event: PointerEvent, letter: string, outcomes: Outcomes): void;
} {
  const [ghost, setGhost] = useState<Ghost>();
  const startDrag = (start: PointerEvent, letter: string, { click, drop }: Outcomes): void => {
    const listening = new AbortController();
    let hasMoved = false;
    const listen = (
      type: "pointermove" | "pointerup" | "pointercancel",
      act: (event: PointerEvent) => void,
    ): void => addEventListener(type, act, { signal: listening.signal });
    const finish = (): void => {
      listening.abort();
      setGhost(undefined);
    };
    listen("pointermove", ({ clientX: x, clientY: y }) => {
      hasMoved ||= Math.hypot(x - start.clientX, y - start.clientY) > SLACK_PIXELS;
      if (hasMoved && drop) setGhost({ letter, x, y });
    });
    listen("pointercancel", finish);
    listen("pointerup", ({ clientX, clientY }) => {
      finish();
      if (!hasMoved) return click();
      drop?.(
        document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(
          "[data-square], [data-slot]",
        )?.dataset ?? {},
      );
    });
  };
  return { ghost, startDrag };
}
