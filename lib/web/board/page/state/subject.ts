// State that belongs to one position, and starts afresh at the next.
import { useState } from "../../../page/preact.ts";
import type { StudyView } from "../../view_schema.ts";
import { rowAt } from "./study.ts";

/** It changes when the position or the move made there does, and not with a note. */
export function subjectOf(view: StudyView): string {
  const { place, step, lexicon } = view;
  const row = rowAt(view);
  return JSON.stringify([place, step.cgp, lexicon.name, row?.move, row?.isWithdrawn]);
}

export function useStateAbout<State extends object>(
  subject: string,
  initial: State,
): [State, (change: Partial<State>) => void] {
  const [held, setHeld] = useState({ subject, state: initial });
  // Coming back to a position later starts afresh too.
  if (held.subject !== subject) Object.assign(held, { subject, state: initial });
  return [
    held.state,
    (change) =>
      setHeld((last) =>
        last.subject === subject ? { subject, state: { ...last.state, ...change } } : last
      ),
  ];
}
