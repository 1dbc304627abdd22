import type { JSX } from "../../../page/preact.ts";
import type { Order } from "../state/review.ts";
import type { Workspace } from "../state/workspace.ts";
import { LexiconWarning } from "./event_card.tsx";
import { counted } from "./figures.ts";
import { useFollow } from "./parts.tsx";
import { Practice } from "./practice.tsx";
import { WinGraph } from "./win_graph.tsx";

function Progress({ space: { review, report } }: { space: Workspace }): JSX.Element {
  const { rows, total, isRunning } = review.reply!;
  return (
    <div class="toolbar">
      {isRunning || rows.length > 0
        ? (
          <>
            <progress aria-label="Turns reviewed" max={total} value={rows.length} />
            <span class="muted">{rows.length} of {counted(total, "turn")}</span>
          </>
        )
        : (
          <p class="muted">
            Weigh each of the {counted(total, "turn")} against the best move that a search finds.
          </p>
        )}
      <button
        type="button"
        class={isRunning ? "" : "primary"}
        disabled={total === 0}
        onClick={() => report(isRunning ? review.stop() : review.start())}
      >
        {isRunning ? "Cancel" : rows.length > 0 ? "Go on" : "Review the game"}
      </button>
    </div>
  );
}

function Choices(
  { space: { review, view: { names }, actions, report } }: { space: Workspace },
): JSX.Element {
  const first = review.listed.find(({ mistake }) => mistake);
  return (
    <div class="toolbar">
      <select
        aria-label="Mistakes to list"
        value={review.order}
        onChange={({ currentTarget }) => review.setOrder(currentTarget.value as Order)}
      >
        <option value="cost">Worst first</option>
        <option value="turn">In order</option>
        <option value="all">Every turn</option>
      </select>
      <select
        aria-label="Player"
        value={review.seat ?? ""}
        onChange={({ currentTarget: { value } }) =>
          review.setSeat(value ? Number(value) : undefined)}
      >
        <option value="">Both sides</option>
        {names.map((name, seat) => <option key={seat} value={seat}>{name}</option>)}
      </select>
      <button
        type="button"
        disabled={!first}
        onClick={() =>
          report(actions.go({ line: 0, at: first!.at }).then(() => review.setPractising(true)))}
      >
        Practise
      </button>
    </div>
  );
}

function Findings({ space }: { space: Workspace }): JSX.Element {
  const { review: { listed, row: current, reply }, view: { names }, go } = space;
  const ref = useFollow<HTMLDivElement>("[aria-current=true]", `${current?.at}`);
  const { summary, rows } = reply!;
  const skipped = rows.filter(({ skipped }) => skipped);
  return (
    <div ref={ref} class="scroller findings">
      {listed.map((row) => (
        <button
          key={row.turn}
          type="button"
          class={`finding seat-${row.player}`}
          aria-current={row === current}
          onClick={() => go({ line: 0, at: row.at })}
        >
          <span class="turn">{row.turn}</span>
          <span class="spoken">{names[row.player]}</span>
          <span>{row.label}</span>
          <span class="muted">{row.mistake && `→ ${row.best!.label}`}</span>
          <b class={`mark ${row.mistake ?? ""}`}>
            {row.uncertain && <small>perhaps</small>}{" "}
            {row.cost?.words ?? (row.skipped && "skipped")}
          </b>
          {row === current && (
            <span class="remark">{row.skipped ? `${row.skipped}.` : row.verdict}</span>
          )}
        </button>
      ))}
      {summary && listed.length === 0 && <p class="empty">No mistakes were found.</p>}
      {skipped.length > 0 && (
        <p class="muted">
          {counted(skipped.length, "turn")} skipped:{" "}
          {[...new Set(skipped.map((row) => row.skipped!.toLowerCase()))].join("; ")}.
        </p>
      )}
      <p class="muted">
        Chances are estimates, except where a turn is
        solved.{rows.some(({ uncertain }) => uncertain) &&
          " A mistake that says “perhaps” is within the error of the search."}
      </p>
      {summary && (
        <table class="summary" aria-label="Each player's figures">
          <tbody>
            {summary.headings.map((heading, at) =>
              heading !== "Games" && (
                <tr key={heading}>
                  <th scope="row">{heading}</th>
                  {summary.rows.map((row, seat) => <td key={seat} class="number">{row[at]}</td>)}
                </tr>
              )
            )}
          </tbody>
        </table>
      )}
    </div>
  );
}

export function ReviewPanel({ space }: { space: Workspace }): JSX.Element {
  const { review: { reply, row, isPractising }, view: { names, lexicon }, go } = space;
  if (!reply) return <p class="empty">Nothing to review yet.</p>;
  if (isPractising) return <Practice space={space} />;
  const { rows, total, summary } = reply;
  const fault = lexicon.fault ?? reply.fault;
  return (
    <>
      {fault && <p class="fault" role="alert">{fault}</p>}
      <LexiconWarning lexicon={lexicon} />
      {!summary && <Progress space={space} />}
      {rows.length > 0 && (
        <>
          <WinGraph
            {...{ rows, total, names }}
            current={row}
            onChoose={({ at }) => go({ line: 0, at })}
          />
          <Choices space={space} />
          <Findings space={space} />
        </>
      )}
    </>
  );
}
