// The study on show. Steps and edits go to the server one at a time, each from the last one's view.
import type { Edit } from "../../../../study/input_schema.ts";
import type { Place } from "../../../../study/study.ts";
import { useEffect, useRef, useState } from "../../../page/preact.ts";
import type { Row, SheetLine, StudyView } from "../../view_schema.ts";
import type { StudyAddress } from "./address.ts";
import type { Connection } from "./connection.ts";

export interface StudyActions {
  go(to: Place | ((view: StudyView) => Place)): Promise<void>;
  edit(edit: Edit): Promise<void>;
  undo(): Promise<void>;
  redo(): Promise<void>;
}

export function lineAt({ lines, place }: StudyView): SheetLine {
  return lines.find(({ id }) => id === place.line)!;
}

/** The event that happens at the place, unless the line ends there. */
export function rowAt(view: StudyView): Row | undefined {
  const { rows, from } = lineAt(view);
  return rows[view.place.at - from];
}

/** The ids of the line that leads to the place, and of the variations that leave it there. */
export function linesPartingAt({ lines, place: { line, at } }: StudyView): number[] {
  const trunkOf = (id: number): number => {
    const { parent, from } = lines.find((other) => other.id === id)!;
    return parent !== undefined && from === at ? trunkOf(parent) : id;
  };
  return lines.map(({ id }) => id).filter((id) => trunkOf(id) === trunkOf(line));
}

export function useStudy(
  { ask, isOnline }: Connection,
  { study, place }: StudyAddress,
): { view?: StudyView; fault?: string; actions: StudyActions } {
  const [view, setView] = useState<StudyView>();
  const [fault, setFault] = useState<string>();
  const latest = useRef<StudyView>();
  const queue = useRef(Promise.resolve());
  const inTurn = (request: (view: StudyView) => Promise<StudyView>): Promise<void> => {
    const done = queue.current.then(async () =>
      setView(latest.current = await request(latest.current!))
    );
    queue.current = done.catch(() => {});
    return done;
  };
  const show = (): Promise<void> =>
    inTurn((view) => ask("show", { study, place: view?.place ?? place }));
  useEffect(() => {
    if (isOnline) show().then(() => setFault(undefined), ({ message }) => setFault(message));
  }, [ask]);
  return {
    view,
    fault,
    actions: {
      go: (to) =>
        inTurn((view) => ask("show", { study, place: typeof to === "function" ? to(view) : to })),
      edit: (edit) =>
        inTurn(({ place, version }) => ask("edit", { study, place, version, edit }))
          // Another window may have changed the game.
          .catch((error) => show().catch(() => {}).then(() => Promise.reject(error))),
      undo: () => inTurn(() => ask("undo", { study })),
      redo: () => inTurn(() => ask("redo", { study })),
    },
  };
}
