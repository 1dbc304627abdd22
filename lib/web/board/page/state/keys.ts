// The keyboard. Letters and digits always go to the entry box, or to the board's arrow.
import { useLayoutEffect } from "../../../page/preact.ts";
import { type Tab, TABS } from "./address.ts";
import { saveGcg } from "./saving.ts";
import { linesPartingAt } from "./study.ts";
import { submit } from "./submit.ts";
import type { Workspace } from "./workspace.ts";

const FAR = 100_000;

function neighbour<Item>(items: readonly Item[], at: number, by: number): Item | undefined {
  return items[Math.max(0, Math.min(items.length - 1, at < 0 ? 0 : at + by))];
}

/** Down or up the list of the panel on show. */
function chooseNext({ tab, analysis, search, review, go }: Workspace, by: number): void {
  if (tab === "review") {
    const row = neighbour(review.listed, review.listed.indexOf(review.row!), by);
    return row && go({ line: 0, at: row.at });
  }
  const moves = (tab === "moves" ? search : analysis).answer.reply?.moves ?? [];
  const at = moves.findIndex(({ move }) => move === analysis.chosen?.move);
  analysis.choose(neighbour(moves, at, by));
  // Enter is then the list's, and not that of a button which was clicked before.
  if (!document.activeElement?.matches("input")) {
    document.querySelector<HTMLElement>(".moves")?.focus({ preventScroll: true });
  }
}

function stepLine({ analysis: { focus, chosen, ply, look } }: Workspace, by: number): void {
  const last = (focus?.steps?.length ?? 1) - 1;
  look({
    chosen: focus,
    reply: undefined,
    ply: chosen ? Math.max(0, Math.min(last, ply + by)) : 0,
  });
}

/** Round the lines that part here. */
function switchLine({ go }: Workspace, by: number): void {
  go((view) => {
    const fork = linesPartingAt(view);
    const line = fork.at((fork.indexOf(view.place.line) + by) % fork.length)!;
    return { ...view.place, line };
  });
}

function nextTab({ tab, setTab }: Workspace, by: number): void {
  const shown = TABS.filter((name: Tab) => document.getElementById(`tab-${name}`)?.offsetParent);
  setTab(shown.at((shown.indexOf(tab) + by) % shown.length)!);
}

function escape({ draft, text, analysis, setText }: Workspace): void {
  if (draft.cursor || text) (draft.clear(), setText(""));
  else analysis.choose(undefined);
}

const WITH_CONTROL: Record<string, (space: Workspace, event: KeyboardEvent) => void> = {
  z: ({ actions, report }, { shiftKey }) => report(shiftKey ? actions.redo() : actions.undo()),
  y: ({ actions, report }) => report(actions.redo()),
  s: (space) => space.report(saveGcg(space)),
};

/** While the entry box is empty. */
const PLAIN: Record<string, (space: Workspace, event: KeyboardEvent) => void> = {
  ArrowLeft: (space, { shiftKey }) => shiftKey ? stepLine(space, -1) : space.step(-1),
  ArrowRight: (space, { shiftKey }) => shiftKey ? stepLine(space, 1) : space.step(1),
  Home: (space) => space.step(-FAR),
  End: (space) => space.step(FAR),
  ArrowUp: (space, { shiftKey }) => shiftKey ? switchLine(space, -1) : chooseNext(space, -1),
  ArrowDown: (space, { shiftKey }) => shiftKey ? switchLine(space, 1) : chooseNext(space, 1),
  ",": (space) => nextTab(space, -1),
  ".": (space) => nextTab(space, 1),
};

/** Says whether the key was taken. */
function press(space: Workspace, event: KeyboardEvent): boolean {
  const { key, ctrlKey, metaKey, altKey } = event;
  const target = event.target as HTMLElement;
  const box = document.getElementById("entry") as HTMLInputElement;
  const run = (action?: typeof PLAIN[string]): boolean => (action?.(space, event), !!action);
  if (target.closest("dialog, [popover]") || event.isComposing) return false;
  // The browser closes an open menu, wherever the focus is.
  if (key === "Escape" && document.querySelector(":popover-open")) return false;
  if (key === "F1") return run(() => space.setDialog("keys"));
  if (target !== box && target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape") box.focus();
    return target.matches("input[type=search]") && /Arrow(Up|Down)/.test(key) && run(PLAIN[key]);
  }
  const isTyping = target === box && box.value !== "";
  if ((ctrlKey || metaKey) && !altKey) {
    return !(isTyping && key !== "s") && run(WITH_CONTROL[key.toLowerCase()]);
  }
  if (altKey && key.startsWith("Arrow")) return false;
  if (key === "Escape") return run(escape);
  if (target.matches(".board") && space.draft.press(event)) return true;
  if (key === "Enter") {
    return !target.closest("button, a, summary") && run(() => submit(space, box.value));
  }
  if (!isTyping && run(PLAIN[key])) return true;
  if ([...key].length === 1 && key !== " " && space.draft.placements.length === 0) box.focus();
  return false;
}

export function useKeys(space: Workspace): void {
  useLayoutEffect(() => {
    document.onkeydown = (event) => void (press(space, event) && event.preventDefault());
    return () => document.onkeydown = null;
  });
}
