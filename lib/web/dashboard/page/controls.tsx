import { type JSX, useState } from "../../page/preact.ts";
import type { Run } from "./run.ts";

export function Controls(
  { run: { status, control }, refresh }: { run: Run; refresh(): void },
): JSX.Element {
  const [fault, setFault] = useState("");
  const ask = async (change: object): Promise<void> => {
    const response = await fetch("/api/run/control", {
      method: "POST",
      body: JSON.stringify(change),
    });
    setFault(response.ok ? "" : await response.text());
    refresh();
  };
  const setRate = (event: JSX.TargetedSubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const text = `${new FormData(event.currentTarget).get("rate")}`.trim();
    ask({ learningRate: text === "" ? null : Number(text) || text });
  };
  const saved = status?.checkpointAt && new Date(status.checkpointAt).toLocaleTimeString();
  return (
    <section class="panel controls">
      <p role="status">
        {status
          ? `${status.trainer}: ${status.phase}, generation ${status.generation}, rate ${
            status.learningRate.toPrecision(2)
          }`
          : "No trainer has started here."}
        {saved && <span class="muted">{` Checkpoint at ${saved}.`}</span>}
      </p>
      <button type="button" onClick={() => ask({ paused: !control.paused })}>
        {control.paused ? "Resume" : "Pause"}
      </button>
      <button type="button" onClick={() => ask({ checkpoint: Date.now() })}>Checkpoint now</button>
      <form onSubmit={setRate}>
        <input
          name="rate"
          aria-label="Learning rate"
          placeholder="Rate: scheduled"
          size={12}
          defaultValue={control.learningRate}
        />
        <button type="submit">Set rate</button>
      </form>
      {fault && <p role="alert">{fault}</p>}
    </section>
  );
}
