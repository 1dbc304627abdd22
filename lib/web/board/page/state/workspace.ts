// All that the study screen knows and can do, for its views and its keys alike.
import type { Edit } from "../../../../study/input_schema.ts";
import type { Place } from "../../../../study/study.ts";
import { useEffect, useLayoutEffect, useState } from "../../../page/preact.ts";
import type { StudyView } from "../../view_schema.ts";
import { noteInAddress, studyHash, type Tab } from "./address.ts";
import { type AnalysisState, useAnalysis } from "./analysis.ts";
import { type Answer, useAnswer } from "./answer.ts";
import type { Connection } from "./connection.ts";
import { type Draft, useDraft } from "./draft.ts";
import { type MoveSearch, useMoveSearch } from "./move_search.ts";
import { type ReviewState, useReview } from "./review.ts";
import type { StudyActions } from "./study.ts";
import { subjectOf } from "./subject.ts";

export type DialogName = "details" | "keys" | "share";

interface Message {
  readonly text: string;
  readonly isFault?: boolean;
}

export interface Workspace {
  readonly connection: Connection;
  readonly view: StudyView;
  readonly actions: StudyActions;
  readonly tab: Tab;
  readonly dialog?: DialogName;
  readonly message?: Message;
  readonly analysis: AnalysisState;
  readonly search: MoveSearch;
  readonly inference: Answer<"infer">;
  readonly review: ReviewState;
  readonly draft: Draft;
  /** What is in the entry box. */
  readonly text: string;
  /** What the text or the draft would play. */
  readonly preview: Answer<"check">;
  /** Whether a line that is entered changes the game, or makes a variation. */
  readonly entryKind: "enter" | "try";
  setTab(tab: Tab): void;
  setDialog(dialog?: DialogName): void;
  setText(text: string): void;
  say(text: string): void;
  /** Shows the work's refusal, if it has one. */
  report(work: Promise<unknown>): void;
  go(to: Place | ((view: StudyView) => Place)): void;
  /** So many events on, or back. */
  step(by: number): void;
  edit(edit: Edit): void;
}

export function useWorkspace(
  connection: Connection,
  view: StudyView,
  actions: StudyActions,
  firstTab: Tab = "analysis",
): Workspace {
  const { study, place, step, isPosition } = view;
  const [tab, setTab] = useState(firstTab);
  const [dialog, setDialog] = useState<DialogName>();
  const [message, setMessage] = useState<Message>();
  const [text, setText] = useState("");
  const subject = subjectOf(view);
  const review = useReview(connection, view);
  const draft = useDraft(view);
  const isBusy = review.isPractising || tab === "edit" ||
    (tab === "review" && !!review.reply?.isRunning);
  const analysis = useAnalysis(connection, view, !isBusy);
  const search = useMoveSearch(connection, view, tab === "moves");
  const asksInference = tab === "opponent" && !step.obstacle;
  const inference = useAnswer(
    connection,
    "infer",
    asksInference ? { study, place } : undefined,
    subject,
  );

  const entryKind = tab === "edit" && !isPosition ? "enter" : "try";
  const laid = draft.placements.length > 0
    ? { placements: [...draft.placements] }
    : text && { text };
  const preview = useAnswer(
    connection,
    "check",
    laid ? { study, place, kind: entryKind, ...laid } : undefined,
    `${subject} ${!laid}`,
  );

  // A message is about what was on the board when it came.
  const onBoard = JSON.stringify([draft.cursor, draft.placements, analysis.chosen?.move]);
  useLayoutEffect(() => setMessage(undefined), [onBoard]);

  const hash = studyHash({ study, place, tab });
  useLayoutEffect(() => noteInAddress(hash), [hash]);
  useEffect(() => void (document.title = `${view.names.join(" v ")} · tilepipe`), [
    `${view.names}`,
  ]);

  const report = (work: Promise<unknown>): void => {
    setMessage(undefined);
    work.catch(({ message }) => setMessage({ text: message, isFault: true }));
  };
  const go: Workspace["go"] = (to) => report(actions.go(to));
  return {
    ...{ connection, view, actions, tab, dialog, message, analysis, search, inference, review },
    ...{ draft, text, preview, entryKind, setDialog, report, go },
    setTab(next): void {
      review.setPractising(false);
      setMessage(undefined);
      setTab(next);
    },
    setText(next): void {
      setMessage(undefined);
      setText(next);
    },
    say: (text) => setMessage({ text }),
    step: (by) => go(({ place }) => ({ ...place, at: Math.max(0, place.at + by) })),
    edit: (edit) => report(actions.edit(edit)),
  };
}
