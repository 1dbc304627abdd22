// The runs that learn a table: leaves, or the chance of winning.
import { mean, rounded } from "../../../base/numbers.ts";
import { Chart, percent } from "../../page/chart.tsx";
import type { JSX } from "../../page/preact.ts";
import type { Leaves, WinTable } from "../run_view.ts";
import { CalibrationPanel, Panel } from "./panel.tsx";

const NOTHING_YET = <p class="muted">Nothing yet.</p>;

export function LeavesPanels({ records }: { records: readonly Leaves[] }): JSX.Element {
  const last = records.at(-1);
  if (!last) return NOTHING_YET;
  const changes = records.slice(1).map(({ generation, tiles }, index) => ({
    x: generation,
    y: mean(Object.keys(tiles).map((tile) => Math.abs(tiles[tile] - records[index].tiles[tile]))),
  }));
  return (
    <>
      <Panel title={`Each tile kept alone, after generation ${last.generation}`}>
        <dl class="worths">
          {Object.entries(last.tiles).sort((a, b) => b[1] - a[1]).map(([tile, worth]) => (
            <div key={tile}>
              <dt>{tile}</dt>
              <dd class={rounded(worth, 1) < 0 ? "cost" : ""}>{rounded(worth, 1).toFixed(1)}</dd>
            </div>
          ))}
        </dl>
      </Panel>
      <Panel title="How far those moved, by generation">
        <Chart
          label="Change"
          series={[{ name: "mean change, in points", points: changes }]}
          wholeX
        />
      </Panel>
    </>
  );
}

export function WinTablePanels({ record }: { record?: WinTable }): JSX.Element {
  if (!record) return NOTHING_YET;
  const { games, freshGames, calibration } = record;
  return (
    <>
      <CalibrationPanel
        title={`Calibration on ${freshGames.toLocaleString("en")} fresh games`}
        bins={calibration}
      />
      <Panel title={`The table from ${games.toLocaleString("en")} games`}>
        <table>
          <thead>
            <tr>
              {["Predicted", "Won", "Turns"].map((text) => <th key={text} class="number">{text}
              </th>)}
            </tr>
          </thead>
          <tbody>
            {calibration.map(({ predicted, actual, count }) => (
              <tr key={predicted}>
                <td class="number">{percent(predicted, 1)}</td>
                <td class="number">{percent(actual, 1)}</td>
                <td class="number">{count.toLocaleString("en")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Panel>
    </>
  );
}
