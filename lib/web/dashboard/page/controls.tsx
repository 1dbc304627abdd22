import { type JSX, useState } from "../../page/preact.ts";
import type { Run } from "../run_view.ts";
import { isOver } from "./summary.tsx";

/** Only what a trainer would heed. A stopped network takes its rate up when it goes on. */
export function Controls({ run: { standing, status, control } }: { run: Run }): JSX.Element | null {
  const [fault, setFault] = useState("");
  if (!standing || standing.phase === "finished") return null;
  const ask = (change: object): void => {
    fetch("/api/run/control", { method: "POST", body: JSON.stringify(change) })
      .then((response) => response.ok ? "" : response.text(), () => "The server does not answer")
      .then(setFault);
  };
  const setRate = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const text = `${new FormData(event.currentTarget).get("rate")}`.trim();
    ask({ learningRate: text === "" ? null : Number(text) || text });
  };
  const isLive = !isOver(standing);
  const isNetwork = status?.learningRate !== undefined;
  return (
    <div class="controls">
      {isLive && (
        <button
          type="button"
          name="pause"
          onClick={() => ask({ paused: !control.paused })}
        >
          {control.paused ? "Resume" : "Pause"}
        </button>
      )}
      {isLive && isNetwork && (
        <button
          type="button"
          name="checkpoint"
          onClick={() => ask({ checkpoint: Date.now() })}
        >
          Checkpoint now
        </button>
      )}
      {isNetwork && (
        <form onSubmit={setRate}>
          <input
            name="rate"
            aria-label="Learning rate"
            placeholder="As scheduled"
            size={11}
            defaultValue={control.learningRate}
          />
          <button type="submit">Set rate</button>
        </form>
      )}
      {fault && <p role="alert">{fault}</p>}
    </div>
  );
}
