import type { ListedMove, SessionView } from "../../../session/view_types.ts";
import { type JSX, useEffect, useLayoutEffect, useState } from "../../page/preact.ts";
import type { Ask } from "./connection.ts";
import { Dialog, ExchangeChooser } from "./dialogs.tsx";
import { type Draft, freshDraft, isFree, layOut } from "./draft.ts";
import { MoveList } from "./move_list.tsx";
import { Scores, Sheet, Unseen } from "./panels.tsx";
import { Table } from "./table.tsx";

interface Check {
  legal: boolean;
  reason?: string;
  score?: number;
}

function statusOf({ end, players, onTurn, thinking, can, notice }: SessionView): string {
  const [winner, loser] = players.toSorted((a, b) => b.score - a.score);
  if (end !== "unfinished") {
    const result = winner.score === loser.score ? "A draw" : `Winner: ${winner.name}`;
    return `${notice} Game over. ${result}, ${winner.score} to ${loser.score}.`;
  }
  if (thinking) return `${notice} ${players[onTurn].name} is thinking…`;
  return `${notice} ${
    can.move ? "Click a square and type, or drag a tile." : `Waiting for ${players[onTurn].name}.`
  }`;
}

/** A draft that outlasts the other player's move, as far as its squares stay free. */
function useDraft(state: SessionView): [Draft, (update: (draft: Draft) => Draft) => void] {
  const key = `${state.seat} ${state.rack} ${
    state.turns.filter(({ player }) => player === state.seat).length
  }`;
  const [held, setHeld] = useState({ key, draft: freshDraft(state) });
  const current = (from: typeof held): Draft => {
    if (from.key !== key) return freshDraft(state);
    return {
      ...from.draft,
      placed: from.draft.placed.filter(({ square }) => isFree(state, freshDraft(state), square)),
    };
  };
  useLayoutEffect(() => setHeld((from) => ({ key, draft: current(from) })), [key]);
  return [current(held), (update) => setHeld((from) => ({ key, draft: update(current(from)) }))];
}

export function Game(
  { state, ask, onReview }: { state: SessionView; ask: Ask; onReview(gcg: string): void },
): JSX.Element {
  const { can, players, version, gcg } = state;
  const [draft, change] = useDraft(state);
  const [check, setCheck] = useState<Check & { of: string }>();
  const [message, setMessage] = useState("");
  const [dialog, setDialog] = useState<"exchange" | "new">();
  const [showsMoves, setShowsMoves] = useState(false);
  const [preview, setPreview] = useState<ListedMove>();
  const placements = draft.placed.map(({ square, letter }) => ({ square, letter }));
  const laid = JSON.stringify([version, placements]);
  useEffect(() => {
    if (placements.length === 0 || !can.move) return;
    ask<Check>({ type: "check", placements }).catch(({ message }) => ({
      legal: false,
      reason: message,
    }))
      .then((reply) => setCheck({ ...reply, of: laid }));
  }, [ask, laid]);
  useLayoutEffect(() => setMessage(""), [version]);
  const verdict = check?.of === laid ? check : undefined;
  const send = (request: object): void => {
    setDialog(undefined);
    ask(request).catch(({ message }) => setMessage(message));
  };
  const play = (): void => send({ type: "play", placements });
  const choose = (move: ListedMove): void => {
    change((draft) => layOut(state, draft, move.placements));
    setPreview(undefined);
    setMessage(move.kind === "play" ? "" : `Suggested: ${move.label}.`);
  };
  const hint = (): Promise<void> =>
    ask<{ moves: ListedMove[] }>({ type: "hint" }).then(
      ({ moves }) => choose(moves[0]),
      ({ message }) => setMessage(message),
    );
  const button = (label: string, isEnabled: boolean, onClick: () => unknown): JSX.Element => (
    <button type="button" disabled={!isEnabled} onClick={onClick}>{label}</button>
  );
  const worth = verdict?.score ? `${verdict.score} points. ` : "";
  return (
    <main data-version={version}>
      <Scores
        names={players.map(({ name }) => name)}
        scores={players.map(({ score }) => score)}
        onTurn={gcg ? undefined : state.onTurn}
      />
      <div class="table">
        <Table
          state={state}
          draft={draft}
          change={change}
          preview={preview?.placements}
          onEnter={() => placements.length > 0 && play()}
        />
        <p role="status" class={verdict?.reason ? "warning" : ""}>
          {verdict ? worth + (verdict.reason ?? "") : message || statusOf(state)}
        </p>
        <div class="actions">
          {verdict?.legal && (
            <button type="button" class="primary" onClick={play}>
              {`Play for ${verdict.score}`}
            </button>
          )}
          {gcg && (
            <button type="button" class="primary" onClick={() => onReview(gcg)}>Review</button>
          )}
          {placements.length > 0 &&
            button("Recall", true, () => change((draft) => ({ ...draft, placed: [] })))}
          {button("Pass", can.move, () => send({ type: "pass" }))}
          {button("Exchange", can.exchange, () => setDialog("exchange"))}
          {state.challenge !== "void" &&
            button("Challenge", can.challenge, () => send({ type: "challenge" }))}
          {button("Hint", can.move, hint)}
          {button("Undo", can.undo, () => send({ type: "undo" }))}
        </div>
      </div>
      <aside>
        {showsMoves && can.move && (
          <MoveList ask={ask} place={{ version }} onPreview={setPreview} onChoose={choose} />
        )}
        <Sheet state={state} />
        <Unseen state={state} />
        <div class="actions">
          {button(
            showsMoves ? "Hide legal moves" : "Show legal moves",
            true,
            () => setShowsMoves(!showsMoves),
          )}
          {button("New game", true, () => gcg ? send({ type: "new" }) : setDialog("new"))}
          {gcg && (
            <a
              class="button"
              download="game.gcg"
              href={`data:text/plain;charset=utf-8,${encodeURIComponent(gcg)}`}
            >
              Save GCG
            </a>
          )}
        </div>
      </aside>
      {dialog === "exchange" && (
        <ExchangeChooser
          state={state}
          onChoose={(tiles) => send({ type: "exchange", tiles })}
          onClose={() => setDialog(undefined)}
        />
      )}
      {dialog === "new" && (
        <Dialog
          title="Leave this game? It stays saved."
          onClose={() => setDialog(undefined)}
        >
          <button type="button" class="primary" onClick={() => send({ type: "new" })}>
            Start a new one
          </button>
        </Dialog>
      )}
    </main>
  );
}
