// What happened at the place on show, in words.
import type { JSX } from "../../../page/preact.ts";
import type { Row, StudyView } from "../../view_schema.ts";
import { lineAt, rowAt } from "../state/study.ts";
import type { Workspace } from "../state/workspace.ts";
import { signed } from "./figures.ts";

export function eventWords({ kind, label, score, isWithdrawn }: Row): string {
  if (score === undefined) return `${label}, which no longer fits`;
  if (kind === "play") return `${label} for ${score}${isWithdrawn ? ", challenged off" : ""}`;
  return kind === "pass" || kind === "exchange" ? label : `${label}, ${signed(score)}`;
}

/** One line, as it stands over every turn. */
export function LexiconWarning(
  { lexicon: { warning } }: Pick<StudyView, "lexicon">,
): JSX.Element | null {
  if (!warning) return null;
  return (
    <details class="caution">
      <summary>Judged by the free word list, so verdicts may be wrong</summary>
      {warning}.
    </details>
  );
}

export function EventCard(
  { space, isBrief }: { space: Workspace; isBrief?: boolean },
): JSX.Element {
  const { view, review, go } = space;
  const { names, step, lexicon } = view;
  const [row, line] = [rowAt(view), lineAt(view)];
  const name = names[row?.player ?? step.onTurn];
  return (
    <header class="card">
      <p aria-live="polite">
        {step.turn && <span class="muted">{`Turn ${step.turn} `}</span>}
        {row
          ? (
            <>
              {name}: <b>{eventWords(row)}</b>
            </>
          )
          : <b>{line.result ?? `${name} to move`}</b>}
        {row?.phonies && (
          <span class="fault">{` Not in ${lexicon.name}: ${row.phonies.join(", ")}`}</span>
        )}
      </p>
      {line.parent !== undefined && (
        <p class="muted">
          A variation; unknown tiles are drawn at random.{" "}
          <button
            type="button"
            class="link"
            onClick={() => go({ line: line.parent!, at: line.from })}
          >
            Leave it
          </button>
        </p>
      )}
      {!isBrief && review.row?.mistake && <p class="muted">{review.row.verdict}</p>}
      {row?.warnings.map((warning) => <p key={warning} class="caution">{warning}</p>)}
      {!isBrief && row?.note && <p class="note" tabIndex={0}>{row.note}</p>}
      {!isBrief && <LexiconWarning lexicon={lexicon} />}
    </header>
  );
}
