// The players, their scores and their clocks.
import { formatSeconds } from "../../../game/clock.ts";
import type { SessionView } from "../../../session/view_types.ts";
import {
  type ComponentChildren,
  type JSX,
  useEffect,
  useMemo,
  useState,
} from "../../page/preact.ts";

const TICK_MILLISECONDS = 200;
const LOW_SECONDS = 30;

function ClockFace(
  { clock, seat }: { clock: NonNullable<SessionView["clock"]>; seat: number },
): JSX.Element {
  const receivedAt = useMemo(() => performance.now(), [clock]);
  const [, redraw] = useState(0);
  const isRunning = clock.running === seat;
  useEffect(() => {
    if (!isRunning) return;
    const ticking = setInterval(() => redraw(performance.now()), TICK_MILLISECONDS);
    return () => clearInterval(ticking);
  }, [isRunning]);
  const left = clock.left[seat] - (isRunning ? (performance.now() - receivedAt) / 1000 : 0);
  return (
    <span role="timer" class={left < 0 ? "invalid" : left < LOW_SECONDS ? "warning" : ""}>
      {formatSeconds(left)}
    </span>
  );
}

/** The children follow the game's terms. */
export function Scores(
  { state, onPause, children }: {
    state: SessionView;
    onPause(): void;
    children: ComponentChildren;
  },
): JSX.Element {
  const { players, onTurn, result, clock, terms, seat: own } = state;
  const leader = result ? result.winner : onTurn;
  const mayPause = own !== undefined || players.every(({ human }) => !human);
  return (
    <section class="scores" aria-label="Scores">
      {players.map(({ name, score }, seat) => (
        <div key={seat} class={`panel player ${seat === leader ? "on-turn" : ""}`}>
          <div>
            <bdi>{name}</bdi>
            {clock && <ClockFace clock={clock} seat={seat} />}
          </div>
          <strong>{score}</strong>
        </div>
      ))}
      {clock && (
        <button
          type="button"
          class="pause"
          aria-label="Pause"
          title="Pause"
          disabled={clock.running === undefined || !mayPause}
          onClick={onPause}
        />
      )}
      <div class="terms">
        {children}
        <span title={terms}>{terms}</span>
      </div>
    </section>
  );
}
