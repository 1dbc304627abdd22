// Which run this is, and how far it has come.
import type { JSX } from "../../page/preact.ts";
import type { Run, Standing } from "../run_view.ts";

const PHASES = {
  generating: "Generating",
  training: "Training",
  assessing: "Assessing",
  paused: "Paused",
  stopped: "Stopped",
  finished: "Finished",
};

export function isOver({ phase }: Standing): boolean {
  return phase === "stopped" || phase === "finished";
}

function headlineOf(standing: Standing): string {
  const { trainer, phase, completed, generations } = standing;
  const word = PHASES[phase];
  // Its games come in one stretch.
  if (trainer === "win-table") return word;
  if (phase === "finished") return `${word}, after generation ${completed}`;
  const of = generations === undefined ? "" : ` of ${generations}`;
  if (phase === "stopped" && completed > 0) return `${word}, after generation ${completed}${of}`;
  return `${word}, in generation ${Math.min(completed + 1, generations ?? Infinity)}${of}`;
}

export function Summary({ run: { standing, status } }: { run: Run }): JSX.Element {
  if (!standing) return <p role="status">No trainer has started here.</p>;
  const { trainer: _, ...settings } = standing.settings;
  const { games, learningRate, checkpointAt } = status ?? {};
  const facts = standing.phase === "finished" ? [] : [
    games && `${games.done.toLocaleString("en")} of ${games.total.toLocaleString("en")} games`,
    learningRate && `rate ${Number(learningRate.toPrecision(3))}`,
    checkpointAt && `checkpoint at ${new Date(checkpointAt).toLocaleTimeString()}`,
  ];
  return (
    <div>
      <p>
        <strong role="status" class={standing.phase}>
          {`${standing.trainer}: ${headlineOf(standing)}`}
        </strong>
        <span class="facts">{facts.filter(Boolean).join(" · ")}</span>
      </p>
      <p class="settings muted">
        {Object.entries(settings).map(([name, value]) => `${name} ${value}`).join(" · ")}
      </p>
    </div>
  );
}
