import type { JSX } from "../../../page/preact.ts";
import type { Candidate } from "../../view_schema.ts";
import { lineAt, rowAt } from "../state/study.ts";
import { playOn } from "../state/submit.ts";
import type { Workspace } from "../state/workspace.ts";
import { EventCard } from "./event_card.tsx";
import { MoveTable } from "./move_table.tsx";
import { Why } from "./why.tsx";

const METHODS = {
  rating: "Rated",
  sim: "Simulation",
  "pre-endgame": "Pre-endgame solver",
  endgame: "Endgame solver",
};

function Status({ space: { analysis, connection } }: { space: Workspace }): JSX.Element {
  const { answer: { reply, fault, isDone }, isStopped, look, goDeeper, canGoDeeper } = analysis;
  const isRunning = !isDone && !isStopped && connection.isOnline;
  const found = reply?.analysis;
  const method = found ? METHODS[found.method] : reply?.solves ? "Solving" : "Simulating";
  return (
    <div class="status" data-method={found?.method} aria-busy={isRunning}>
      <p>
        {fault ? <span class="fault">{fault}</span> : (
          <>
            <b>{method}.</b> {found?.summary ?? "So far the order is by score and leave alone."}
          </>
        )}
      </p>
      {isRunning
        ? <button type="button" onClick={() => look({ isStopped: true })}>Stop</button>
        : canGoDeeper && (
          <button type="button" onClick={goDeeper}>{isStopped ? "Restart" : "Go deeper"}</button>
        )}
    </div>
  );
}

/** The pinned move and the chosen one or, while those are the same, the played or the next best. */
function compared({ analysis: { pinned, focus, answer } }: Workspace): Candidate[] {
  if (!pinned) return focus ? [focus] : [];
  const moves = answer.reply?.moves ?? [];
  const other = [focus, moves.find(({ played }) => played), ...moves]
    .find((move) => move && move.move !== pinned.move);
  return other ? [pinned, other] : [pinned];
}

export function AnalysisPanel({ space }: { space: Workspace }): JSX.Element {
  const { view, analysis } = space;
  const { answer: { reply }, focus, pinned, showsHeat, look, setShowsHeat } = analysis;
  const { obstacle, turn, theirs, isAssumed } = view.step;
  const row = rowAt(view);
  const isUnranked = row && reply && !reply.moves.some(({ played }) => played);
  return (
    <>
      <EventCard space={space} />
      {!row && view.place.line === 0 && lineAt(view).result && (
        <p class="empty">
          <button type="button" onClick={() => space.setTab("review")}>Go to the review</button>
        </p>
      )}
      {obstacle ? turn !== undefined && <p class="empty">{obstacle}.</p> : (
        <>
          <Status space={space} />
          {isAssumed && <p class="caution">The opponent is taken to hold {theirs}.</p>}
          <div class="candidates">
            <MoveTable
              space={space}
              label="Candidates"
              moves={reply?.moves ?? []}
              top={reply?.top ?? 0}
            />
            {isUnranked && (
              <p class="muted unranked">
                {row.label} <mark>played</mark> cannot be ranked as it is recorded.
              </p>
            )}
          </div>
          {focus && (
            <div class="reasons">
              <div class="toolbar">
                <button type="button" class="primary" onClick={() => playOn(space, focus)}>
                  Play {focus.label}
                </button>
                <button
                  type="button"
                  aria-pressed={!!pinned}
                  onClick={() => look({ pinned: pinned ? undefined : focus })}
                >
                  Compare
                </button>
                <button
                  type="button"
                  aria-pressed={showsHeat}
                  onClick={() => setShowsHeat(!showsHeat)}
                >
                  Heat map
                </button>
              </div>
              {showsHeat && (
                <h4>On the board: how often, in percent, the reply puts a tile there</h4>
              )}
              <div class="whys">
                {compared(space).map((move) => <Why key={move.move} space={space} move={move} />)}
              </div>
            </div>
          )}
        </>
      )}
    </>
  );
}
