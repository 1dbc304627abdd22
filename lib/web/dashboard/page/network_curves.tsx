// The charts of a network's run: the position model's or a probe's.
import type { RateChange } from "../../../train/run_types.ts";
import { Chart, type Mark, type Point, type Series } from "../../page/chart.tsx";
import type { JSX } from "../../page/preact.ts";
import type { Metrics } from "../run_view.ts";
import { CalibrationPanel, Panel } from "./panel.tsx";

/** Standard errors to either side of a 95% interval. */
const REACH = 1.96;

const share = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 2 }).format;

function markOf({ rows, learningRate }: RateChange, x: number): Mark {
  const name = `rate changed to ${Number(learningRate.toPrecision(3))}`;
  return { x, name, detail: `After ${rows.toLocaleString("en")} rows, the ${name}` };
}

/** A generation's point is at its end, so a change stands before the one that it was made in. */
function marksBetween(generations: readonly Metrics[], changes: readonly RateChange[]): Mark[] {
  return changes.flatMap((change) => {
    const index = generations.findIndex(({ rows }) => rows > change.rows);
    if (index < 0) return [];
    const { generation, rows } = generations[index];
    const start = generations[index - 1]?.rows ?? 0;
    return markOf(change, generation - (rows - change.rows) / (rows - start));
  });
}

export function NetworkCurves(
  { metrics, rateChanges }: { metrics: readonly Metrics[]; rateChanges: readonly RateChange[] },
): JSX.Element {
  const generations = metrics.filter(({ type }) => type === "generation");
  const marks = marksBetween(generations, rateChanges);
  const curve = (
    name: string,
    pointOf: (record: Metrics) => Omit<Point, "x"> | undefined,
  ): Series => ({
    name,
    points: generations.flatMap((record) => {
      const point = pointOf(record);
      return point ? { x: record.generation, ...point } : [];
    }),
  });
  const byGeneration = (title: string, series: Series[], formatY?: typeof share): JSX.Element => (
    <Panel key={title} title={`${title}, by generation`}>
      <Chart label={title} series={series} marks={marks} wholeX formatY={formatY} />
    </Panel>
  );
  /** A curve for each of the figures that `names` has a name for. */
  const curves = (
    figuresOf: (record: Metrics) => unknown,
    names: Record<string, string>,
  ): Series[] =>
    Object.entries(names).map(([figure, name]) =>
      curve(name, (record) => {
        const y = Object(figuresOf(record))[figure];
        return typeof y === "number" ? { y } : undefined;
      })
    );

  const { heldOut = {}, truth } = generations.at(-1) ?? {};
  const wins = curve(
    "win rate, with its 95% interval",
    ({ match }) => match && { y: match.winRate, reach: REACH * match.winRateError },
  );
  const even: Series = {
    name: "even",
    look: "guide",
    points: wins.points.map(({ x }) => ({ x, y: 0.5 })),
  };
  const heads = Object.entries(heldOut)
    .filter(([, figures]) => typeof figures === "object" && !Array.isArray(figures))
    .map(([head, figures]) => {
      const measure = "accuracy" in Object(figures) ? "accuracy" : "error";
      const series = curves(({ heldOut }) => heldOut?.[head], {
        [measure]: "network",
        baseline: "baseline",
      });
      return byGeneration(
        `Held-out ${measure}: ${head.replace(/[A-Z]/g, " $&").toLowerCase()}`,
        series,
        measure === "accuracy" ? share : undefined,
      );
    });
  return (
    <>
      <Panel title="Training loss, by rows">
        <Chart
          label="Training loss"
          series={[{
            name: "loss",
            points: metrics.map(({ rows, loss }) => ({ x: rows, y: loss })),
          }]}
          marks={rateChanges.map((change) => markOf(change, change.rows))}
        />
      </Panel>
      {wins.points.length > 0 && byGeneration("Against hasty", [wins, even], share)}
      {Array.isArray(heldOut.calibration) && (
        <CalibrationPanel title="Calibration on held-out games" bins={heldOut.calibration} />
      )}
      {"brier" in heldOut && byGeneration(
        "Held-out squared error",
        curves(({ heldOut }) => heldOut, { brier: "model", baseline: "win table" }),
      )}
      {heads}
      {truth && byGeneration(
        "Error against the truth",
        curves(({ truth }) => truth, { model: "model", table: "win table" }),
        share,
      )}
    </>
  );
}
