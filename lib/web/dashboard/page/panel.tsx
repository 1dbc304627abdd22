import { Chart, percent, type Series } from "../../page/chart.tsx";
import type { ComponentChildren, JSX } from "../../page/preact.ts";
import type { WinTable } from "../run_view.ts";

export const DIAGONAL: Series = {
  name: "perfect",
  look: "guide",
  points: [{ x: 0, y: 0 }, { x: 1, y: 1 }],
};

export function Panel(
  { title, children }: { title: string; children: ComponentChildren },
): JSX.Element {
  return (
    <section class="panel">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function CalibrationPanel(
  { title, bins }: { title: string; bins: WinTable["calibration"] },
): JSX.Element {
  const points = bins.map(({ predicted, actual }) => ({ x: predicted, y: actual }));
  return (
    <Panel title={title}>
      <Chart
        label="Calibration"
        series={[{ name: "won, by predicted chance", points }, DIAGONAL]}
        formatX={percent}
        formatY={percent}
      />
    </Panel>
  );
}
