// The search among all legal moves.
import type { MoveFilter } from "../../../../study/input_schema.ts";
import { useState } from "../../../page/preact.ts";
import { MOST_LISTED } from "../../limits.ts";
import type { StudyView } from "../../view_schema.ts";
import { type Answer, useAnswer } from "./answer.ts";
import type { Connection } from "./connection.ts";
import { subjectOf, useStateAbout } from "./subject.ts";

const PAGE = 100;

export interface MoveSearch {
  readonly filter: MoveFilter;
  readonly answer: Answer<"moves">;
  setFilter(change: MoveFilter): void;
  /** Absent when no more can be listed. */
  showMore?(): void;
}

export function useMoveSearch(
  connection: Connection,
  view: StudyView,
  isWanted: boolean,
): MoveSearch {
  const { study, place, step } = view;
  const subject = subjectOf(view);
  const [filter, setFilter] = useState<MoveFilter>({});
  const [{ top }, setPaging] = useStateAbout(subject, { top: PAGE });
  const fields = isWanted && !step.obstacle ? { study, place, filter, top } : undefined;
  const answer = useAnswer(connection, "moves", fields, subject);
  const hasMore = top < Math.min(MOST_LISTED, answer.reply?.found ?? 0);
  return {
    filter,
    answer,
    setFilter: (change) => setFilter((last) => ({ ...last, ...change })),
    showMore: hasMore ? () => setPaging({ top: Math.min(MOST_LISTED, 3 * top) }) : undefined,
  };
}
