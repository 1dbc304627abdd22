import { HISTOGRAM_STEP, type StatsRecord } from "../match/stats.ts";
import { percent, printable, signed, styled } from "./style.ts";
import { drawTable } from "./table.ts";

const BAR_WIDTH = 28;

export function drawStats(stats: StatsRecord): string[] {
  const { games, players, winRate, winRateError } = stats;
  if (games === 0) return ["No games"];
  const rows = players.map((name, player) => [
    name,
    `${player === 0 ? stats.wins : stats.losses}`,
    `${percent(player === 0 ? winRate : 1 - winRate, 2)} ± ${percent(winRateError, 2)}`,
    stats.meanScore[player].toFixed(1),
    stats.scoreDeviation[player].toFixed(1),
    stats.meanBingos[player].toFixed(2),
  ]);
  return [
    ...drawTable(["Player", "Wins", "Win rate", "Score", "Deviation", "Bingos"], rows),
    "",
    `${games} games, ${stats.draws} drawn, ${stats.meanTurns.toFixed(1)} turns a game. ` +
    "± is one standard error.",
    `The first to move wins ${percent(stats.firstMoverWinRate)}, ` +
    `by a mean spread of ${signed(stats.firstMoverSpread, 1)}.`,
    "",
    ...drawHistogram(stats),
  ];
}

function drawHistogram({ players, sums }: StatsRecord): string[] {
  const histograms = [sums.firstHistogram, sums.secondHistogram];
  const highest = Math.max(...histograms.flat());
  const bar = (count: number): string =>
    "█".repeat(Math.round(BAR_WIDTH * count / highest)).padEnd(BAR_WIDTH);
  const rows = histograms[0].map((count, bin) => ({
    label: `${bin * HISTOGRAM_STEP}`.padStart(5),
    bars: [bar(count), bar(histograms[1][bin])],
  }));
  const shows = ({ bars }: { bars: string[] }): boolean => bars.join("").trim() !== "";
  const headings = players.map((name) => printable(name).slice(0, BAR_WIDTH).padEnd(BAR_WIDTH));
  return [
    styled("bold", `Score  ${headings.join("  ").trimEnd()}`),
    ...rows.slice(rows.findIndex(shows), rows.findLastIndex(shows) + 1).map(({ label, bars }) =>
      `${label}  ${styled("cyan", bars[0])}  ${styled("yellow", bars[1].trimEnd())}`.trimEnd()
    ),
  ];
}
