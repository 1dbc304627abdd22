import type { ListedMove, SessionView } from "../../../session/view_types.ts";
import { percent } from "../../page/chart.tsx";
import { type JSX, useEffect, useState } from "../../page/preact.ts";
import { type Ask, useAnswer } from "./connection.ts";

const ORDERS = {
  Equity: { type: "moves", sort: "equity" },
  Score: { type: "moves", sort: "score" },
  Simulate: { type: "sim" },
} as const;

export interface MoveListProps {
  state: SessionView;
  ask: Ask;
  onPreview(move?: ListedMove): void;
  onChoose(move: ListedMove): void;
}

export function MoveList({ state, ask, onPreview, onChoose }: MoveListProps): JSX.Element {
  const { can, version } = state;
  const [order, setOrder] = useState<keyof typeof ORDERS>("Equity");
  const { reply, fault } = useAnswer<"moves">(ask, can.move ? ORDERS[order] : undefined, version);
  useEffect(() => () => onPreview(), [order, version]);
  if (!can.move) return <p class="muted">The legal moves are listed on your turn.</p>;
  const drawMove = (move: ListedMove): JSX.Element => (
    <tr
      key={move.move}
      class="choice"
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && onPreview(move)}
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
    <>
      <div class="row">
        <h2>{reply ? `${reply.total} moves` : "Moves"}</h2>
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
      <div class="scroll" onPointerLeave={() => onPreview()}>
        {reply?.analysis && <p class="muted">{reply.analysis.summary}</p>}
        {reply
          ? (
            <table>
              <tr>
                <th>Move</th>
                <th>Leave</th>
                <th class="number">Score</th>
                <th class="number">{order === "Simulate" ? "Win" : "Equity"}</th>
              </tr>
              {reply.moves.map(drawMove)}
            </table>
          )
          : <p class="muted">{fault ?? (order === "Simulate" ? "Simulating…" : "Searching…")}</p>}
      </div>
    </>
  );
}
