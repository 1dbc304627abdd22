// What the blanks are worth, over a million games:  deno run -A blanks.ts [GAMES]
import { openToolkit, playGames } from "../../lib/mod.ts";

using kit = await openToolkit();
const rows = [0, 1, 2].map((blanks) => ({ blanks, games: 0, wins: 0 }));
for await (const game of playGames(kit, { games: Number(Deno.args[0] ?? 1e6), seed: 1 })) {
  // In a record, a blank is the lower-case letter that it stands for.
  const plays = game.turns.filter(({ player, kind }) => player === 0 && kind === "play");
  const row = rows[plays.flatMap(({ move }) => move.match(/[a-z]/g) ?? []).length];
  row.games++;
  row.wins += (1 + Math.sign(game.scores[0] - game.scores[1])) / 2;
}
for (const { blanks, games, wins } of rows) {
  const rate = wins / games;
  const [percent, error] = [rate, Math.sqrt(rate * (1 - rate) / games)].map((share) => 100 * share);
  console.log(
    `Playing ${blanks}, the first player wins ${percent.toFixed(1)}% ± ${error.toFixed(1)}`,
  );
}
