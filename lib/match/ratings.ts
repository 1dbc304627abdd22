// One rating for each player, that best explains all the results together (Bradley and Terry).
import { mean, rounded, sum } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { ELO_UNIT, finiteRate } from "./elo.ts";
import type { Pairing } from "./pairings.ts";
import type { RatingSchema } from "./stats_schema.ts";
import { adjustedRate } from "./sums.ts";

export type Rating = Infer<typeof RatingSchema>;

/** The work grows with the cube of the players. */
export const MOST_RATED = 100;
const FEWEST_GAMES = 10;
const MOST_STEPS = 100;
const PRECISION = 1e-9;

/** Two players by their places in the list, and the first one's results. */
interface Link {
  readonly a: number;
  readonly b: number;
  readonly games: number;
  readonly rate: number;
  readonly error: number;
}

/** Best first, less any luck. Only for three or more players who are well joined by games. */
export function ratingsOf(pairings: readonly Pairing[]): Rating[] | undefined {
  const met = pairings.filter(({ players, games }) => games > 0 && players[0] !== players[1]);
  const names = [...new Set(met.flatMap(({ players }) => players))].sort();
  if (names.length < 3 || names.length > MOST_RATED) return undefined;
  const links = met.map(({ players, games, sums }): Link => {
    const { rate, error } = adjustedRate(sums);
    const [a, b] = players.map((name) => names.indexOf(name));
    return { a, b, games, ...finiteRate(rate, error, sums.deals) };
  });
  if (!isConnected(names.length, links) || isSparse(names.length, links)) return undefined;
  const { strengths, response } = fitted(names.length, links);
  return names.map((name, player) => {
    // Each pairing's own error reaches the rating, so that pairs count as they do in a win rate.
    const variance = sum(
      links.map(({ a, b, games, error }) =>
        ((response[player][a] - response[player][b]) * games * error) ** 2
      ),
    );
    return {
      name,
      elo: rounded(ELO_UNIT * (strengths[player] - mean(strengths)), 2),
      eloError: rounded(ELO_UNIT * Math.sqrt(variance), 2),
    };
  }).sort((a, b) => b.elo - a.elo);
}

/** As in one person's archive, where ratings would put first whoever won their only game. */
function isSparse(count: number, links: readonly Link[]): boolean {
  const games = new Array<number>(count).fill(0);
  for (const link of links) for (const player of [link.a, link.b]) games[player] += link.games;
  return links.length < count * (count - 1) / 2 && Math.min(...games) < FEWEST_GAMES;
}

function isConnected(count: number, links: readonly Link[]): boolean {
  const reached = new Set([0]);
  for (const player of reached) {
    for (const { a, b } of links) if (a === player || b === player) reached.add(a).add(b);
  }
  return reached.size === count;
}

/** By Newton's method. `response` is how each strength moves with each player's wins. */
function fitted(
  count: number,
  links: readonly Link[],
): { strengths: number[]; response: number[][] } {
  let strengths = new Array<number>(count).fill(0);
  for (let step = 1;; step++) {
    const surplus = new Array<number>(count).fill(0);
    // The ones hold the mean at 0, which the results leave free.
    const curvature = strengths.map(() => new Array<number>(count).fill(1));
    for (const { a, b, games, rate } of links) {
      const expected = 1 / (1 + Math.exp(strengths[b] - strengths[a]));
      const weight = games * expected * (1 - expected);
      for (const [one, other, sign] of [[a, b, 1], [b, a, -1]]) {
        surplus[one] += sign * games * (rate - expected);
        curvature[one][one] += weight;
        curvature[one][other] -= weight;
      }
    }
    const response = inverse(curvature);
    const moves = response.map((row) => sum(row.map((value, at) => value * surplus[at])));
    const longest = Math.max(...moves.map(Math.abs));
    if (longest < PRECISION || step === MOST_STEPS) return { strengths, response };
    strengths = strengths.map((value, at) => value + moves[at] / Math.max(1, longest));
  }
}

/** Of a positive definite matrix, which needs no pivoting. */
function inverse(matrix: readonly number[][]): number[][] {
  const rows = matrix.map((row, at) => [...row, ...row.map((_, column) => Number(column === at))]);
  for (let at = 0; at < rows.length; at++) {
    const pivot = rows[at] = rows[at].map((value) => value / rows[at][at]);
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[at];
      for (let column = 0; column < row.length; column++) row[column] -= factor * pivot[column];
    }
  }
  return rows.map((row) => row.slice(matrix.length));
}
