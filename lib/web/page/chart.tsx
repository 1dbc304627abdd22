import { axisOf } from "./axis.ts";
import type { JSX } from "./preact.ts";

const [WIDTH, HEIGHT, LEFT, BOTTOM, TOP] = [420, 210, 46, 24, 10];

export interface Point {
  x: number;
  y: number;
  /** Drawn as a bar this far above and below. */
  reach?: number;
}

export interface Series {
  name: string;
  points: readonly Point[];
  look?: "line" | "dots" | "guide";
}

/** A line across the chart where something happened. */
export interface Mark {
  x: number;
  /** The legend has each name once. */
  name: string;
  detail: string;
}

interface ChartProps {
  label: string;
  series: readonly Series[];
  marks?: readonly Mark[];
  /** The horizontal axis counts whole things. */
  wholeX?: boolean;
  formatX?(value: number): string;
  formatY?(value: number): string;
  /** The index of a point of the first series. */
  chosen?: number;
  onChoose?(index: number): void;
}

export function percent(share: number, places: number = 0): string {
  return `${(100 * share).toFixed(places)}%`;
}

const brief =
  new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;

export function Chart(
  { label, series, marks = [], wholeX, formatX = brief, formatY = brief, chosen, onChoose }:
    ChartProps,
): JSX.Element {
  const points = series.flatMap(({ points }) => points);
  if (series[0].points.length === 0) return <p class="muted">Nothing yet.</p>;
  const xs = axisOf([...points, ...marks].map(({ x }) => x), wholeX);
  const ys = axisOf(points.flatMap(({ y, reach = 0 }) => [y - reach, y + reach]));
  const across = (x: number): number => LEFT + (WIDTH - LEFT - 20) * xs.shareOf(x);
  const up = (y: number): number => TOP + (HEIGHT - TOP - BOTTOM) * (1 - ys.shareOf(y));
  const drawPoint = ({ x, y, reach }: Point, index: number, isFirst: boolean): JSX.Element => (
    <g key={index}>
      {reach && <path d={`M${across(x)} ${up(y - reach)}V${up(y + reach)}`} />}
      <circle
        cx={across(x)}
        cy={up(y)}
        r={isFirst && index === chosen ? 6 : 3}
        onClick={() =>
          onChoose?.(index)}
      >
        <title>{`${formatX(x)}: ${formatY(y)}`}</title>
      </circle>
    </g>
  );
  return (
    <figure class="chart">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label}>
        {ys.ticks.map((y) => (
          <g key={y} class="axis">
            <path d={`M${LEFT} ${up(y)}H${WIDTH}`} />
            <text x={LEFT - 6} y={up(y) + 4} text-anchor="end">{formatY(y)}</text>
          </g>
        ))}
        {xs.ticks.map((x) => (
          <text key={x} class="tick" x={across(x)} y={HEIGHT - 4} text-anchor="middle">
            {formatX(x)}
          </text>
        ))}
        {marks.map(({ x, detail }) => (
          <g key={x} class="mark">
            <path d={`M${across(x)} ${TOP}V${HEIGHT - BOTTOM}`} />
            <title>{detail}</title>
          </g>
        ))}
        {series.map(({ name, points, look = "line" }, order) => (
          <g key={name} class={`series-${order} ${look}`}>
            {look !== "dots" && (
              <polyline points={points.map(({ x, y }) => `${across(x)},${up(y)}`).join(" ")} />
            )}
            {look !== "guide" && (look === "dots" || points.length < 60) &&
              points.map((point, index) =>
                drawPoint(point, index, order === 0)
              )}
          </g>
        )).reverse()}
      </svg>
      <figcaption>
        {series.map(({ name, look }, order) => (
          <span key={name} class={`series-${order} ${look}`}>{name}</span>
        ))}
        {[...new Set(marks.map(({ name }) => name))].map((name) => (
          <span key={name} class="mark">{name}</span>
        ))}
      </figcaption>
    </figure>
  );
}
