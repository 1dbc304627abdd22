import type { SessionView } from "../../../session/view_types.ts";
import { type JSX, useLayoutEffect, useRef } from "../../page/preact.ts";

export function Scores(
  { names, scores, onTurn }: { names: string[]; scores: number[]; onTurn?: number },
): JSX.Element {
  return (
    <section class="scores" aria-label="Scores">
      {names.map((name, seat) => (
        <div key={seat} class={`panel ${seat === onTurn ? "on-turn" : ""}`}>
          <bdi>{name}</bdi>
          <strong>{scores[seat]}</strong>
        </div>
      ))}
    </section>
  );
}

export function Sheet({ state: { turns, players } }: { state: SessionView }): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void list.current!.scrollTo(0, list.current!.scrollHeight), [turns.length]);
  return (
    <section class="panel">
      <h2>Score sheet</h2>
      <div ref={list} class="scroll" tabIndex={0} role="log" aria-label="Score sheet">
        {turns.length === 0 && <p class="muted">No moves yet.</p>}
        <table>
          {turns.map(({ player, label, score, total }, index) => (
            <tr key={index}>
              <td class="muted name">{players[player].name}</td>
              <td>{label}</td>
              <td class="number muted">{score > 0 ? `+${score}` : score}</td>
              <td class="number">{total}</td>
            </tr>
          ))}
        </table>
      </div>
    </section>
  );
}

export function Unseen({ state: { unseen, bag } }: { state: SessionView }): JSX.Element {
  return (
    <section class="panel">
      <h2>{`Unseen tiles · ${bag} in the bag`}</h2>
      <p class="unseen">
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
