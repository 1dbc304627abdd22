// The first player's chance after each turn, above and below an even game.
import type { JSX } from "../../../page/preact.ts";
import type { ReviewRow } from "../../view_schema.ts";
import { percent } from "./figures.ts";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [480, 138, 46, 10, 8, 18];
const MOST_TICKS = 10;

interface WinGraphProps {
  rows: readonly ReviewRow[];
  total: number;
  names: readonly string[];
  current?: ReviewRow;
  onChoose(row: ReviewRow): void;
}

export function WinGraph({ rows, total, names, current, onChoose }: WinGraphProps): JSX.Element {
  const pitch = (WIDTH - LEFT - RIGHT) / total;
  const across = (turn: number): number => LEFT + (turn - 0.5) * pitch;
  const up = (win: number): number => TOP + (HEIGHT - TOP - BOTTOM) * (1 - win);
  const known = rows.filter(({ win }) => win !== undefined);
  const curve = known.map(({ turn, win }) => `${across(turn)},${up(win!)}`).join(" ");
  const area = known.length > 0 &&
    `${across(known[0].turn)},${up(0.5)} ${curve} ${across(known.at(-1)!.turn)},${up(0.5)}`;
  const every = [1, 2, 5, 10, 20, 50, 100].find((step) => total / step <= MOST_TICKS)!;
  const ticks = Array.from({ length: Math.floor(total / every) }, (_, at) => (at + 1) * every);
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`${names[0]}'s chance of winning after each turn`}
    >
      {names.map((name, seat) => (
        <g key={seat} class={`seat-${seat}`}>
          <clipPath id={`half-${seat}`}>
            <rect width={WIDTH} y={up(1 - seat / 2)} height={up(0) - up(0.5)} />
          </clipPath>
          {area && <polygon points={area} clip-path={`url(#half-${seat})`} />}
          <text class="name" x={LEFT + 4} y={seat === 0 ? up(1) + 13 : up(0) - 5}>
            {name.slice(0, 30)}
          </text>
        </g>
      ))}
      {[1, 0.5, 0].map((win) => (
        <g key={win} class={win === 0.5 ? "axis even" : "axis"}>
          <path d={`M${LEFT} ${up(win)}H${WIDTH - RIGHT}`} />
          <text x={LEFT - 4} y={up(win) + 4} text-anchor="end">{percent(win, 0)}</text>
        </g>
      ))}
      {ticks.map((turn) => (
        <text key={turn} class="tick" x={across(turn)} y={HEIGHT - 3} text-anchor="middle">
          {turn}
        </text>
      ))}
      <polyline points={curve} />
      {known.map(({ turn, win, mistake, uncertain }) => (
        <circle
          key={turn}
          class={`mark ${mistake ?? ""} ${uncertain ? "uncertain" : ""}`}
          cx={across(turn)}
          cy={up(win!)}
          r={mistake && mistake !== "small" ? 4 : 2}
        />
      ))}
      {rows.map((row) => (
        <rect
          key={row.turn}
          class={row === current ? "column current" : "column"}
          x={across(row.turn) - pitch / 2}
          y={TOP}
          width={pitch}
          height={HEIGHT - TOP - BOTTOM}
          onClick={() => onChoose(row)}
        >
          <title>
            {`Turn ${row.turn}, ${row.label}: ${
              row.win === undefined ? row.skipped : percent(row.win)
            }`}
          </title>
        </rect>
      ))}
    </svg>
  );
}
