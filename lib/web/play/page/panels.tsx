import type { SessionView } from "../../../session/view_types.ts";
import { type JSX, useLayoutEffect, useRef, useState } from "../../page/preact.ts";
import { MoveList, type MoveListProps } from "./move_list.tsx";
import { WordTools } from "./word_tools.tsx";

const TABS = ["Score sheet", "Legal moves", "Words"] as const;

function Sheet({ state: { turns, players } }: { state: SessionView }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void list.current!.scrollTo(0, list.current!.scrollHeight), [turns.length]);
  return (
    <div ref={list} class="scroll" tabIndex={0} role="log" aria-label="Score sheet">
      {turns.length === 0 && (
        <p class="muted">
          No moves yet. New game has opponents from beginner to champion, and clocks.
        </p>
      )}
      <table>
        {turns.map(({ player, kind, label, score, total }, index) => (
          <tr key={index}>
            <td class="muted name">{players[player].name}</td>
            <td class={kind === "play" ? "" : "muted"}>{label}</td>
            <td class="number muted">{score > 0 ? `+${score}` : score}</td>
            <td class="number">{total}</td>
          </tr>
        ))}
      </table>
    </div>
  );
}

export function SidePanel(props: MoveListProps): JSX.Element {
  const [tab, setTab] = useState<typeof TABS[number]>(TABS[0]);
  return (
    <aside class="panel">
      <div class="tabs">
        {TABS.map((name) => (
          <button
            key={name}
            type="button"
            class="quiet small"
            aria-pressed={name === tab}
            onClick={() => setTab(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {tab === "Score sheet" && <Sheet state={props.state} />}
      {tab === "Legal moves" && <MoveList {...props} />}
      {tab === "Words" && <WordTools state={props.state} ask={props.ask} />}
    </aside>
  );
}

export function Unseen({ state }: { state: SessionView }): JSX.Element {
  const { unseen, bag, noExchange, result } = state;
  return (
    <section class="panel unseen" aria-label="Unseen tiles">
      <h2>
        {`Unseen · ${bag} in the bag${noExchange && !result ? " · too few to exchange" : ""}`}
      </h2>
      <p>
        {unseen.map(({ letter, count }) => (
          <span key={letter}>
            {letter}
            <sub>{count}</sub>
          </span>
        ))}
      </p>
    </section>
  );
}
