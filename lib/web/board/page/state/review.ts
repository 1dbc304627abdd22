// The game's review as it fills in, and practice at its mistakes.
import { useMemo, useState } from "../../../page/preact.ts";
import type { ReplyTo } from "../../message_schema.ts";
import type { ReviewRow, StudyView } from "../../view_schema.ts";
import { useAnswer } from "./answer.ts";
import type { Connection } from "./connection.ts";
import { subjectOf, useStateAbout } from "./subject.ts";

export type Order = "cost" | "turn" | "all";

interface Attempt {
  readonly verdict?: string;
  readonly isSolved?: boolean;
  readonly isRevealed?: boolean;
}

export interface ReviewState {
  readonly reply?: ReplyTo<"watchReview">;
  readonly order: Order;
  /** Whose turns are listed; both players' if absent. */
  readonly seat?: number;
  readonly listed: readonly ReviewRow[];
  /** At the place on show. */
  readonly row?: ReviewRow;
  /** In practice, how many mistakes came before this one, and the first that is still to come. */
  readonly practised: number;
  readonly next?: ReviewRow;
  readonly isPractising: boolean;
  readonly attempt: Attempt;
  setOrder(order: Order): void;
  setSeat(seat?: number): void;
  setPractising(isPractising: boolean): void;
  start(): Promise<unknown>;
  stop(): Promise<unknown>;
  answer(text: string): Promise<void>;
  reveal(): void;
}

export function useReview(connection: Connection, view: StudyView): ReviewState {
  const { ask } = connection;
  const { study, place, isPosition } = view;
  const { reply } = useAnswer(connection, "watchReview", isPosition ? undefined : { study });
  const [order, setOrder] = useState<Order>("cost");
  const [seat, setSeat] = useState<number>();
  const [isPractising, setPractising] = useState(false);
  const [attempt, setAttempt] = useStateAbout<Attempt>(`${isPractising} ${subjectOf(view)}`, {});
  const rows = reply?.rows ?? [];
  const listed = rows.filter(({ player, mistake }) =>
    player === (seat ?? player) && (mistake || (order === "all" && !isPractising))
  );
  if (order === "cost") listed.sort((a, b) => a.cost!.rank - b.cost!.rank);
  const row = place.line === 0 ? rows.find(({ at }) => at === place.at) : undefined;
  // By turn and not by place in the list, which a running review keeps sorting.
  const seen = useMemo(() => new Set<number>(), [isPractising]);
  if (isPractising && row?.mistake) seen.add(row.turn);
  return {
    reply,
    order,
    seat,
    listed,
    row,
    practised: [...seen].indexOf(row?.turn ?? 0),
    next: listed.find(({ turn }) => !seen.has(turn)),
    isPractising,
    attempt,
    setOrder,
    setSeat,
    setPractising,
    start: () => ask("startReview", { study }),
    stop: () => ask("stopReview", { study }),
    async answer(text): Promise<void> {
      setAttempt({ verdict: "Weighing your move…" });
      try {
        const { verdict, isSolved } = await ask("attempt", { study, place, text });
        setAttempt({ verdict, isSolved });
      } catch (error) {
        setAttempt({ verdict: (error as Error).message });
      }
    },
    reveal: () => setAttempt({ isRevealed: true, verdict: undefined }),
  };
}
