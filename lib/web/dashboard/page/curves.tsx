import { Chart, percent, type Point, type Series } from "../../page/chart.tsx";
import type { JSX } from "../../page/preact.ts";
import { DIAGONAL, Panel } from "./panel.tsx";
import type { Figures, Metrics, Run } from "./run.ts";

export function Curves({ metrics }: Run): JSX.Element {
  const generations = metrics.filter(({ type }) => type === "generation");
  const curve = (
    name: string,
    pointOf: (record: Metrics) => Omit<Point, "x"> | undefined,
  ): Series => ({
    name,
    points: generations.flatMap((record) =>
      pointOf(record) ? { x: record.generation, ...pointOf(record)! } : []
    ),
  });
  const pair = (
    title: string,
    figuresOf: (record: Metrics) => unknown,
    names: string[],
  ): JSX.Element => {
    const series = names.map((name) =>
      curve(name, (record) => {
        const y = (figuresOf(record) as Figures | undefined)?.[name];
        return y === undefined ? undefined : { y };
      })
    );
    return (
      <Panel key={title} title={title}>
        <Chart label={title} series={series} />
      </Panel>
    );
  };
  const { heldOut = {}, truth } = generations.at(-1) ?? {};
  const wins = curve(
    "win rate, with its 95% interval",
    ({ match }) => match && { y: match.winRate, reach: 1.96 * match.winRateError },
  );
  const even: Series = {
    name: "even",
    look: "guide",
    points: wins.points.map(({ x }) => ({ x, y: 0.5 })),
  };
  const calibration = heldOut.calibration?.map(({ predicted, actual }) => ({
    x: predicted,
    y: actual,
  }));
  return (
    <>
      <Panel title="Training loss, by rows">
        <Chart
          label="Training loss"
          series={[{
            name: "loss",
            points: metrics.map(({ rows, loss }) => ({ x: rows, y: loss })),
          }]}
        />
      </Panel>
      {wins.points.length > 0 && (
        <Panel title="Against hasty, by generation">
          <Chart label="Match results" series={[wins, even]} formatY={percent} />
        </Panel>
      )}
      {calibration && (
        <Panel title="Calibration on held-out games">
          <Chart
            label="Calibration"
            series={[{ name: "won, by predicted chance", points: calibration }, DIAGONAL]}
            formatX={percent}
            formatY={percent}
          />
        </Panel>
      )}
      {calibration
        ? pair("Held-out squared error", (record) => record.heldOut, ["brier", "baseline"])
        : Object.entries(heldOut).map(([head, figures]) =>
          pair(
            `Held-out ${head}`,
            (record) => record.heldOut?.[head],
            Object.keys(figures as Figures),
          )
        )}
      {truth && pair("Mean error against the truth", (record) => record.truth, ["model", "table"])}
    </>
  );
}
