import { printable } from "../base/errors.ts";
import { finiteRate } from "../match/elo.ts";
import type { SprtRecord } from "../match/sprt.ts";
import { HISTOGRAM_STEP, isBySeat, type StatsRecord } from "../match/stats.ts";
import { elosOf, flipped, ratesOf } from "../match/sums.ts";
import { percent, signed, styled } from "./style.ts";
import { drawTable } from "./table.ts";

const BAR_WIDTH = 28;
const LEAST_ERROR = 0.0001;

type Results = Pick<
  StatsRecord,
  "games" | "wins" | "draws" | "losses" | "winRate" | "winRateError"
>;

const RESULT_HEADINGS = ["Games", "Wins", "Draws", "Losses", "Win rate"];

/** Results with no scatter get the error that their Elo has. */
function describeRate(rate: number, error: number, deals: number): string {
  const shown = finiteRate(rate, error, deals).error;
  return `${percent(rate, 2)} ± ${percent(Math.max(LEAST_ERROR, shown), 2)}`;
}

function resultCells(results: Results, deals: number): string[] {
  const { games, wins, draws, losses, winRate, winRateError } = results;
  return [
    ...[games, wins, draws, losses].map(String),
    describeRate(winRate, winRateError, deals),
  ];
}

function withError(elo: number, error: number): string {
  return `${signed(elo, 1)} ± ${error.toFixed(1)}`;
}

function describeElo(elo: number, error: number, interval: readonly (number | null)[]): string {
  const [low, high] = interval.map((end) => end === null ? undefined : signed(end, 1));
  const range = low && high
    ? `${low} to ${high}`
    : low
    ? `at least ${low}`
    : high
    ? `at most ${high}`
    : "any";
  return `${withError(elo, error)} Elo (95%: ${range})`;
}

function drawElo(stats: StatsRecord): string[] {
  const { players: [name], adjustedWinRate, adjustedWinRateError, games, sums } = stats;
  const plain = printable(`${name}: ${describeElo(stats.elo, stats.eloError, stats.eloInterval)}`);
  if (!sums.luck) return [plain];
  const some = sums.luck.games < games ? ` of ${sums.luck.games} games` : "";
  const rate = describeRate(adjustedWinRate!, adjustedWinRateError!, sums.deals);
  return [
    plain,
    `Without the luck${some}: ${rate}, ` +
    describeElo(stats.adjustedElo!, stats.adjustedEloError!, stats.adjustedEloInterval!),
  ];
}

export function drawSprt({ verdict, low, high, pairs, llr, bound, model }: SprtRecord): string {
  return `SPRT of ${high} Elo against ${low}${model === "luck" ? ", without the luck" : ""}: ` +
    `${verdict} after ${pairs} pairs (LLR ${signed(llr, 2)}; ±${bound.toFixed(2)} decides)`;
}

export function drawSprtProgress({ pairs, llr }: SprtRecord): string {
  return `${pairs} pairs, LLR ${signed(llr, 2)}`;
}

function drawSides(stats: StatsRecord): string[] {
  const { players, winRate, winRateError } = stats;
  const rows = players.map((name, player) => [
    name,
    `${player === 0 ? stats.wins : stats.losses}`,
    describeRate(player === 0 ? winRate : 1 - winRate, winRateError, stats.sums.deals),
    stats.meanScore[player].toFixed(1),
    stats.scoreDeviation[player].toFixed(1),
    stats.meanBingos[player].toFixed(2),
  ]);
  return drawTable(["Player", "Wins", "Win rate", "Score", "Deviation", "Bingos"], rows);
}

/** By rating, if there are any. */
function drawPlayers({ byPlayer, ratings, sums }: StatsRecord): string[] {
  const rated = new Map(ratings?.map((rating) => [rating.name, rating]));
  const eloOf = ({ name }: { name: string }): number => rated.get(name)?.elo ?? -Number.MAX_VALUE;
  const ratingCell = (name: string): string => {
    const rating = rated.get(name);
    return rating ? withError(rating.elo, rating.eloError) : "";
  };
  const rows = byPlayer.toSorted((a, b) => eloOf(b) - eloOf(a)).map((row) => [
    row.name,
    ...ratings ? [ratingCell(row.name)] : [],
    ...resultCells(row, row.games * sums.deals / sums.games),
    row.meanScore.toFixed(1),
    signed(row.meanSpread, 1),
    row.meanBingos.toFixed(2),
  ]);
  const rating = !ratings ? [] : [sums.luck ? "Elo less luck" : "Elo"];
  return drawTable(["Player", ...rating, ...RESULT_HEADINGS, "Score", "Spread", "Bingos"], rows);
}

/** Each from the side of the person asked for, else of its winner. */
function drawPairings({ byPairing, playerNames, sums: { luck } }: StatsRecord): string[] {
  const rows = byPairing.map(({ players, sums, winRate }) => {
    const isTurned = playerNames ? players[0] !== playerNames[0] : winRate < 0.5;
    const own = isTurned ? flipped(sums) : sums;
    const [rates, { elo, eloError }] = [ratesOf(own), elosOf(own)];
    const { adjustedWinRate = rates.winRate, adjustedWinRateError = rates.winRateError } = rates;
    const adjusted = describeRate(adjustedWinRate, adjustedWinRateError, own.deals);
    const spread = signed(rates.meanScore[0] - rates.meanScore[1], 1);
    return [
      ...isTurned ? players.toReversed() : players,
      ...resultCells(rates, own.deals),
      ...luck ? [adjusted] : [],
      spread,
      withError(elo, eloError),
    ];
  });
  return drawTable([
    "Player",
    "Opponent",
    ...RESULT_HEADINGS,
    ...luck ? ["Less luck"] : [],
    "Spread",
    "Elo",
  ], rows);
}

export function drawStats(stats: StatsRecord): string[] {
  const { games } = stats;
  if (games === 0) return ["No games"];
  const bySeat = isBySeat(stats);
  return [
    ...bySeat ? drawPlayers(stats) : drawSides(stats),
    ...stats.byPairing.length > 1 ? ["", ...drawPairings(stats)] : [],
    "",
    ...bySeat ? [] : drawElo(stats),
    ...stats.sprt ? [drawSprt(stats.sprt)] : [],
    `${games} games, ${stats.draws} drawn, ${stats.meanTurns.toFixed(1)} turns a game. ` +
    "± is one standard error.",
    `The first to move wins ${percent(stats.firstMoverWinRate)}, ` +
    `by a mean spread of ${signed(stats.firstMoverSpread, 1)}.`,
    // The scores of a seat say nothing of anyone, and a merged table has none.
    ...bySeat || !stats.sums.firstHistogram.some(Boolean) ? [] : ["", ...drawHistogram(stats)],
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
