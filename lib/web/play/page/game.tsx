import type { ListedMove, SessionView } from "../../../session/view_types.ts";
import {
  type ComponentChildren,
  type JSX,
  useEffect,
  useLayoutEffect,
  useMemo,
  useState,
} from "../../page/preact.ts";
import { Confirmation, type Intention } from "./confirmations.tsx";
import { type Ask, type Question, useAnswer } from "./connection.ts";
import { type Action, Actions, Result, statusOf, whyNoMove } from "./controls.tsx";
import { type Draft, freshDraft, isFree, layOut, recall, shuffle } from "./draft.ts";
import { SidePanel, Unseen } from "./panels.tsx";
import { Scores } from "./scores.tsx";
import { focusBoard, Table } from "./table.tsx";

/** A draft that outlasts the other player's move, as far as its squares stay free. */
function useDraft(state: SessionView): [Draft, (update: (draft: Draft) => Draft) => void] {
  const { seat, rack, turns, board } = state;
  const key = `${seat} ${rack} ${board.size} ${
    turns.filter(({ player }) => player === seat).length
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

/** A value that lapses when `subject` changes, even if it is set only after that. */
function useWhile<Value>(subject: unknown): [Value | undefined, (value?: Value) => void] {
  const spell = useMemo(() => ({}), [subject]);
  const [held, setHeld] = useState<{ spell: object; value?: Value }>();
  return [held?.spell === spell ? held.value : undefined, (value) => setHeld({ spell, value })];
}

interface GameProps {
  state: SessionView;
  ask: Ask;
  onNewGame(): void;
  /** Says who is at this page. */
  children: ComponentChildren;
}

export function Game({ state, ask, onNewGame, children }: GameProps): JSX.Element {
  const { can, players, version, seat, result, clock } = state;
  const [draft, change] = useDraft(state);
  const placements = draft.placed.map(({ square, letter }) => ({ square, letter }));
  const isLaid = placements.length > 0;
  const [message, setMessage] = useWhile<string>(JSON.stringify([version, placements]));
  const [intention, setIntention] = useWhile<Intention>(
    `${seat} ${state.turns.length} ${state.file}`,
  );
  const [isRackShown, showRack] = useWhile<boolean>(seat);
  const [preview, setPreview] = useState<ListedMove>();
  const check = useAnswer<"check">(
    ask,
    isLaid && can.move ? { type: "check", placements } : undefined,
    version,
  );
  const turn = useMemo(() => new AbortController(), [version]);
  useEffect(() => () => turn.abort(), [turn]);

  const complain = ({ message }: Error): void => setMessage(message);
  const send = (question: Question): void => {
    setIntention(undefined);
    ask({ ...question, version } as Question).catch(complain);
  };
  const choose = ({ kind, placements, exchanged = [] }: ListedMove): void => {
    change((draft) => layOut(state, draft, placements));
    setPreview(undefined);
    if (kind === "play") focusBoard(true);
    else setIntention({ type: kind as Intention["type"], suggested: exchanged });
  };
  const hint = (): unknown =>
    ask<"moves">({ type: "hint" }, turn.signal).then(({ moves }) => choose(moves[0]), complain);
  const play = (): void => send({ type: "play", placements });

  const isShared = players.every(({ human, linked }) => human && !linked);
  const isCovered = isShared && seat !== undefined && !result && !isRackShown;
  const isHidden = isCovered || !!clock?.paused;
  const noMove = whyNoMove(state) || (isCovered && "Show your tiles first");
  const fault = check.fault ?? check.reply?.reason;
  const noTiles = !isLaid && "Put some tiles on the board first";
  const ofTiles: Action[] = [
    { label: "Shuffle", kind: "repeats", act: () => change(shuffle) },
    { label: "Recall", whyNot: noTiles, act: () => change(recall) },
    { label: "Hint", whyNot: noMove, act: hint },
    {
      label: check.reply?.legal ? `Play for ${check.reply.score}` : "Play",
      kind: "primary play",
      whyNot: noMove || noTiles || fault,
      act: play,
    },
  ];
  const asking = (type: Intention["type"], label: string, whyNot: Action["whyNot"]): Action => (
    { label, whyNot, act: () => setIntention({ type }) }
  );
  const noChallenge = !can.challenge && (noMove || "There is no play to challenge");
  const ofTurn: Action[] = [
    asking("pass", "Pass", noMove),
    asking("exchange", "Exchange", noMove || state.noExchange),
    ...state.challenge === "void" ? [] : [asking("challenge", "Challenge", noChallenge)],
    {
      label: "Undo",
      whyNot: !can.undo && "There is no move to take back",
      act: () => send({ type: "undo" }),
    },
    asking("resign", "Resign", !can.resign && noMove),
  ];
  const worth = check.reply?.score ? `${check.reply.score} points. ` : "";
  const status = message ?? (worth + (fault ?? "") || statusOf(state));
  return (
    <main data-version={version} class={`${isHidden ? "hidden" : ""} ${result ? "over" : ""}`}>
      <Scores state={state} onPause={() => send({ type: "pause", paused: true })}>
        {children}
      </Scores>
      <Table
        state={state}
        draft={draft}
        change={change}
        preview={isHidden ? undefined : preview?.placements}
        isIdle={isHidden || !!result}
        onEnter={() => isLaid && play()}
        overBoard={clock?.paused && (
          <div class="cover">
            <button
              type="button"
              class="primary"
              onClick={() => send({ type: "pause", paused: false })}
            >
              Start the clock
            </button>
          </div>
        )}
        overRack={result
          ? <Result state={state} onNewGame={onNewGame} />
          : isCovered && (
            <div class="cover">
              <button type="button" onClick={() => showRack(true)}>
                {`Show the tiles of ${players[seat].name}`}
              </button>
            </div>
          )}
      >
        <p role="status" class={message || fault ? "warning" : ""}>{status}</p>
        {!result && <Actions actions={ofTiles} onRefusal={setMessage} />}
        <Actions actions={ofTurn} onRefusal={setMessage} />
      </Table>
      <Unseen state={state} />
      <SidePanel state={state} ask={ask} onPreview={setPreview} onChoose={choose} />
      {intention && (
        <Confirmation
          state={state}
          intention={intention}
          send={send}
          onClose={() => setIntention(undefined)}
        />
      )}
    </main>
  );
}
