// Finds endgames that one move alone wins, and not the obvious one:  deno run -A puzzles.ts [COUNT]
import { openToolkit, playGames } from "../../lib/mod.ts";

using kit = await openToolkit();
let wanted = Number(Deno.args[0] ?? 3);
for await (const game of playGames(kit, { games: 10_000, seed: 1 })) {
  const position = kit.positions(game).map(({ position }) => position)
    .find((position) => kit.bagSize(position) === 0 && position.rack.length < 6);
  if (!position || Math.abs(game.scores[0] - game.scores[1]) > 10) continue;
  const { moves: [best, second], exact } = await kit.analyse(position, { top: 2, seconds: 60 });
  const [obvious] = kit.moves(position, 1);
  if (!exact || best.win < 1 || second?.win !== 0 || best.equity === obvious.equity) continue;
  console.log(kit.cgp(position));
  console.log(`  ${kit.label(position, best.move)} wins by ${best.spread}`);
  console.log(`  ${kit.label(position, obvious.move)} looks better, and loses`);
  if (--wanted === 0) break;
}
