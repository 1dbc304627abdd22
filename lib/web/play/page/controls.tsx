// What lies under the rack: how the game stands, and buttons that keep their places.
import type { SessionView } from "../../../session/view_types.ts";
import type { JSX } from "../../page/preact.ts";
import { analysisLink } from "./analysis_link.ts";

export interface Action {
  readonly label: string;
  readonly whyNot?: string | false;
  readonly kind?: string;
  act(): void;
}

/** A button that cannot be used says why when it is pressed. */
export function Actions(
  { actions, onRefusal }: { actions: readonly Action[]; onRefusal(reason: string): void },
): JSX.Element {
  return (
    <div class="actions">
      {actions.map(({ label, whyNot, kind, act }, index) => (
        <button
          key={index}
          type="button"
          class={kind}
          aria-disabled={!!whyNot}
          title={whyNot || undefined}
          onClick={() => whyNot ? onRefusal(whyNot) : act()}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function whyNoMove({ can, result, seat, clock }: SessionView): string | false {
  if (can.move) return false;
  if (result) return "The game is over";
  if (seat === undefined) return "You have no seat";
  return clock?.paused ? "The game is paused" : "It is not your turn";
}

export function statusOf(state: SessionView): string {
  const { players, onTurn, thinking, can, notice, turns, seat } = state;
  if (state.result || state.clock?.paused) return notice;
  const { name } = players[onTurn];
  if (!can.move) return `${notice} ${thinking ? `${name} is thinking…` : `Waiting for ${name}.`}`;
  const last = turns.at(-1);
  if (!last) {
    return `${notice} Drag tiles, or choose a square and type.`;
  }
  const isNews = last && last.player !== seat && ["play", "pass", "exchange"].includes(last.kind);
  const news = isNews
    ? `${players[last.player].name}: ${last.label}${last.score ? ` for ${last.score}` : ""}.`
    : "";
  return `${notice} ${news} Your turn.`;
}

export function Result(
  { state: { result, gcg, seat }, onNewGame }: { state: SessionView; onNewGame(): void },
): JSX.Element {
  const { headline, detail, winner } = result!;
  return (
    <section
      class={`result ${winner !== undefined && winner === seat ? "won" : ""}`}
      aria-label="Result"
    >
      <h3 role="alert">{headline}</h3>
      <p>{detail}</p>
      <div class="actions">
        <a class="button primary" href={analysisLink(gcg!, true)}>Review</a>
        <button type="button" onClick={onNewGame}>Play again</button>
        <a
          class="button"
          download="game.gcg"
          href={`data:text/plain;charset=utf-8,${encodeURIComponent(gcg!)}`}
        >
          Save GCG
        </a>
      </div>
    </section>
  );
}
