// The second half of a double click or tap on a button lands on whatever the first half brought:
// the next turn, a dialog, or the board behind one. It is dropped before anything sees it.

const GUARDED = "button:not(.slot, .small, .repeats), .slot.letter, .choice";
const [ECHO_MILLISECONDS, ECHO_PIXELS] = [500, 24];

export function ignoreDoublePresses(): void {
  let last: MouseEvent | undefined;
  let isEcho = false;
  const drop = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerdown", (event) => {
    isEcho = !!last && event.timeStamp - last.timeStamp < ECHO_MILLISECONDS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < ECHO_PIXELS;
    if (isEcho) drop(event);
    else if (event.pointerType !== "mouse") last = undefined;
  }, true);
  addEventListener("click", (event) => {
    // A mouse's double click may be set slower than ours.
    if (event.detail > 0 && (isEcho || (last && event.detail > 1))) return drop(event);
    last = event.detail > 0 && (event.target as Element).closest(GUARDED) ? event : undefined;
  }, true);
  addEventListener("keydown", (event) => {
    last = undefined;
    if (event.repeat && event.key === "Enter") drop(event);
  }, true);
}
