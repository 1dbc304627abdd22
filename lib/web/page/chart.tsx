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

interface ChartProps {
  label: string;
  series: readonly Series[];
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
  new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }).format;

function rangeOf(values: readonly number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const margin = low === high ? Math.abs(low) / 10 || 1 : 0;
  return [low - margin, (low + high) / 2, high + margin];
}

export function Chart(
  { label, series, formatX = brief, formatY = brief, chosen, onChoose }: ChartProps,
): JSX.Element {
  const points = series.flatMap(({ points }) => points);
  if (series[0].points.length === 0) return <p class="muted">Nothing yet.</p>;
  const xs = rangeOf(points.map(({ x }) => x));
  const ys = rangeOf(points.flatMap(({ y, reach = 0 }) => [y - reach, y + reach]));
  const across = (x: number): number => LEFT + (WIDTH - LEFT - 20) * (x - xs[0]) / (xs[2] - xs[0]);
  const up = (y: number): number => TOP + (HEIGHT - TOP - BOTTOM) * (ys[2] - y) / (ys[2] - ys[0]);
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
        {ys.map((y) => (
          <g key={y} class="axis">
            <path d={`M${LEFT} ${up(y)}H${WIDTH}`} />
            <text x={LEFT - 6} y={up(y) + 4} text-anchor="end">{formatY(y)}</text>
          </g>
        ))}
        {xs.map((x) => (
          <text key={x} x={across(x)} y={HEIGHT - 4} text-anchor="middle">{formatX(x)}</text>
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
      </figcaption>
    </figure>
  );
}
