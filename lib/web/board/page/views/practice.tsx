// A mistake with its answer hidden, for the player to find the better move.
import type { JSX } from "../../../page/preact.ts";
import type { Workspace } from "../state/workspace.ts";

export function Practice(
  { space: { review, view: { names }, go } }: { space: Workspace },
): JSX.Element {
  const { listed, row, next, practised, attempt: { verdict, isSolved, isRevealed } } = review;
  const at = listed.indexOf(row!);
  const isOver = isSolved || isRevealed;
  return (
    <div class="scroller practice">
      <h2>Practice{at >= 0 && `: ${practised + 1} of ${listed.length}`}</h2>
      {row && at >= 0
        ? (
          <p>
            At turn {row.turn}, {names[row.player]} played{" "}
            <b>{row.label}</b>. Find a better move: type it, or lay it on the board.
          </p>
        )
        : <p>There is no mistake to practise here.</p>}
      <p role="status" class={isSolved ? "verdict solved" : "verdict"}>
        {verdict && `${verdict}${verdict.endsWith("…") ? "" : "."}`}
      </p>
      {isOver && <p class="solution">{row?.verdict}</p>}
      <div class="toolbar">
        <button type="button" disabled={isRevealed || at < 0} onClick={review.reveal}>
          Show the answer
        </button>
        <button
          type="button"
          class={isOver ? "primary" : ""}
          disabled={!next}
          onClick={() => go({ line: 0, at: next!.at })}
        >
          Next mistake
        </button>
        <button type="button" onClick={() => review.setPractising(false)}>Finish</button>
      </div>
    </div>
  );
}
