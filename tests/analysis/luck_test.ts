import { Analyst } from "../../lib/analysis/analyst.ts";
import { drawsOf } from "../../lib/analysis/luck/draws.ts";
import { luckOfGame } from "../../lib/analysis/luck/game.ts";
import { luckOfDraw } from "../../lib/analysis/luck/worth.ts";
import { mean } from "../../lib/base/numbers.ts";
import { Random } from "../../lib/base/random.ts";
import { openWinTable } from "../../lib/evaluation/win_table.ts";
import { transcriptOfGame } from "../../lib/game/transcript.ts";
import { Threads } from "../../lib/host/threads.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { Game } from "../../lib/rules/game.ts";
import { tilesUsed } from "../../lib/rules/move.ts";
import { rackOf, rackWithout } from "../../lib/rules/rack.ts";
import { engineNamed } from "../support/engines.ts";
import { gameOf, selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { tilepipe } from "../support/run.ts";

Deno.test("a draw is compared with the very bag that it came from", async () => {
  const engine = await engineNamed();
  for (let seed = 0; seed < 30; seed++) {
    const [game, random] = [new Game(engine.rules, new Random(seed)), new Random(seed, 1)];
    const opening = rackOf([...game.bag, ...game.racks[1]]);
    const pending = [rackOf([...opening, ...game.racks[0]]), opening];
    const bags = [];
    while (game.end === "unfinished") {
      const [seat, bag, rack] = [game.onTurn, rackOf(game.bag), game.racks[game.onTurn]];
      if (pending[seat]) bags.push(pending[seat]);
      const move = bag.length >= 7 && random.below(5) === 0
        ? { kind: "exchange", tiles: rack.slice(0, 3), count: 3 }
        : generatorOf(engine).best(game.position()).move;
      const count = tilesUsed(move).length;
      pending[seat] = count > 0 && count < bag.length ? bag : undefined;
      game.apply(move);
    }
    const players = [{ name: "a" }, { name: "b" }];
    const draws = drawsOf(transcriptOfGame(game, { id: "g", players }), [[], []]);
    assert.deepEqual(draws.map(({ pool }) => pool), bags);
  }
});

Deno.test("over all the draws that there might have been, luck comes to nothing", async () => {
  const judge = { engine: await engineNamed(), winTable: await openWinTable() };
  const draw = drawsOf((await selfplayed(1))[0])[6];
  const { leave, pool, position } = draw;
  const random = new Random(1);
  const lucks = await Array.fromAsync({ length: 1000 }, () => {
    const rack = rackOf([...leave, ...random.shuffle([...pool]).slice(leave.length - 7)]);
    return luckOfDraw(judge, { ...draw, position: { ...position, rack } }, random);
  });
  const error = Math.sqrt(mean(lucks.map((luck) => luck ** 2)) / lucks.length);
  assert.ok(error > 0 && Math.abs(mean(lucks)) < 3 * error, `${mean(lucks)} ± ${error}`);
  assert.equal(rackWithout(position.rack, leave).length, 7 - leave.length);
});

Deno.test("a side whose racks show only at its bingos has no luck to tell", async () => {
  using analyst = new Analyst(await engineNamed(), new Threads(1));
  const game = await gameOf(
    ">a: AEINRST 8H RETAINS +66 66",
    ">b: IIUUVVW -IIUUVVW +0 0",
    ">a: OX 9H OX +27 93",
    ">b: CGGIOUU -CGGIOUU +0 0",
    ">a: AD 10H AD +15 108",
  );
  const [a, b] = await luckOfGame(analyst, game, [1]);
  assert.deepEqual([a, b.draws], [{ luck: 0, draws: 0 }, 2]);
  assert.ok(b.luck < -0.1);
});

Deno.test("review tells each side's luck, and sums it over games", async () => {
  const stdin = "#player1 a A\n#player2 b B\n#lexicon free\n" +
    ">a: ?EINRST 8H RETaINS +64 64\n>b: IIOUVVW -IIOUVVW +0 0\n";
  const review = (text: string, ...args: string[]) =>
    tilepipe(["review", "--iterations", "4", "--top", "2", "--threads", "1", ...args], {
      stdin: text,
    });
  const [a, b] = (await review(stdin)).records[0].review.players;
  assert.ok(a.luck > 0.1 && b.luck < -0.03 && a.luckGames === 1, `${a.luck} ${b.luck}`);
  const { stdout } = await review(stdin + stdin, "--summary", "--format", "text");
  assert.match(stdout, new RegExp(`Luck a game\nA +2 .* \\+${Math.round(100 * a.luck)}%\n`));
});
