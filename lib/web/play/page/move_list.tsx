import type { Reply } from "../message_schema.ts";
import type { ListedMove } from "../../../session/view_types.ts";
import { percent } from "../../page/chart.tsx";
import { type JSX, useEffect, useState } from "../../page/preact.ts";
import type { Ask } from "./connection.ts";

const ORDERS = {
  Equity: { type: "moves", sort: "equity" },
  Score: { type: "moves", sort: "score" },
  Simulate: { type: "sim" },
};

interface MoveListProps {
  ask: Ask;
  /** Names the position to the server. */
  place: { gcg?: string; turn?: number; version?: number };
  onPreview(move?: ListedMove): void;
  onChoose(move: ListedMove): void;
}

export function MoveList({ ask, place, onPreview, onChoose }: MoveListProps): JSX.Element {
  const [order, setOrder] = useState<keyof typeof ORDERS>("Equity");
  const [found, setFound] = useState<Reply<"moves"> | string>("");
  useEffect(() => {
    const leaving = new AbortController();
    setFound(order === "Simulate" ? "Simulating…" : "Searching…");
    ask<typeof found>({ ...ORDERS[order], ...place }, leaving.signal).catch(({ message }) =>
      message
    ).then(setFound);
    return () => {
      leaving.abort();
      onPreview();
    };
  }, [ask, order, place.gcg, place.turn, place.version]);
  const drawMove = (move: ListedMove): JSX.Element => (
    <tr
      key={move.move}
      class="choice"
      onPointerEnter={() => onPreview(move)}
      onClick={() => onChoose(move)}
    >
      <td>
        <button
          type="button"
          class="plain"
          onFocus={() => onPreview(move)}
          onBlur={() => onPreview()}
        >
          {move.label}
        </button>
      </td>
      <td class="muted">{move.leave}</td>
      <td class="number">{move.score}</td>
      <td class="number">
        {move.sim ? percent(move.sim.win, 1) : move.kind === "pass" ? "" : move.equity.toFixed(1)}
      </td>
    </tr>
  );
  return (
    <section class="panel" aria-label="Legal moves">
      <div class="row">
        <h2>{typeof found === "string" ? "Moves" : `${found.total} moves`}</h2>
        {(Object.keys(ORDERS) as typeof order[]).map((name) => (
          <button
            key={name}
            type="button"
            class="quiet small"
            aria-pressed={name === order}
            onClick={() => setOrder(name)}
          >
            {name}
          </button>
        ))}
      </div>
      {typeof found !== "string" && found.analysis && <p class="muted">{found.analysis.summary}</p>}
      <div class="scroll" onPointerLeave={() => onPreview()}>
        {typeof found === "string" ? <p class="muted">{found}</p> : (
          <table>
            <tr>
              <th>Move</th>
              <th>Leave</th>
              <th class="number">Score</th>
              <th class="number">{order === "Simulate" ? "Win" : "Equity"}</th>
            </tr>
            {found.moves.map(drawMove)}
          </table>
        )}
      </div>
    </section>
  );
}
