import { Random } from "../../lib/base/random.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { Game } from "../../lib/rules/game.ts";
import { lullOf } from "../../lib/rules/lull.ts";
import { leaveAfter, PASS, tilesUsed } from "../../lib/rules/move.ts";
import { bagSize, unseenTiles } from "../../lib/rules/position.ts";
import { rackOf, rackWithout } from "../../lib/rules/rack.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { BLANKED, MAX_LETTERS, pointsOf } from "../../lib/rules/tiles.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { assert, fc } from "../support/libraries.ts";

Deno.test("a game goes on from any of its positions with every tile dealt once", async () => {
  const engine = await engineNamed();
  for (const [seed, { position }] of staticGame(engine, 5).entries()) {
    const partial = { ...position, rack: position.rack.slice(0, bagSize(position) > 0 ? 3 : 7) };
    const game = Game.from(partial, new Random(seed));
    const dealt = rackOf([
      ...rackWithout(game.racks[0], partial.rack),
      ...game.racks[1],
      ...game.bag,
    ]);
    assert.deepEqual(dealt, unseenTiles(partial));
    assert.deepEqual([game.bag.length, game.scores], [bagSize(position), position.scores]);
    assert.deepEqual(game.position().history, position.history);
    const squares = position.board.squares.slice();
    while (game.end === "unfinished") game.apply(generatorOf(engine).best(game.position()).move);
    assert.deepEqual(position.board.squares, squares);
  }
});

Deno.test("passes end a game at either limit, and an exchange breaks only a run of passes", () => {
  const rules = { ...STANDARD_RULES, passLimit: 4, scorelessLimit: 12 };
  const turnsUntilEnd = (pattern: string) => {
    const game = new Game(rules, new Random(1));
    while (game.end === "unfinished") {
      const isPass = pattern[game.turns.length % pattern.length] === "p";
      game.apply(isPass ? PASS : { kind: "exchange", tiles: game.racks[game.onTurn].slice(0, 1) });
      if (game.end === "unfinished") {
        assert.deepEqual(lullOf(game.position()), {
          scorelessTurns: game.scorelessTurns,
          passes: game.passes,
        });
      }
    }
    assert.deepEqual(game.scores, game.racks.map((rack) => -pointsOf(rules.tiles, rack)));
    return game.turns.length;
  };
  assert.deepEqual(["p", "xpppp", "pppx", "x"].map(turnsUntilEnd), [4, 5, 12, 12]);
});

Deno.test("a leave is the rack without the tiles that the move uses, held or not", () => {
  const some = (tiles) => fc.array(fc.constantFrom(...tiles), { maxLength: 7 });
  const held = some([0, 1, 2, MAX_LETTERS]).map(rackOf);
  const moves = fc.oneof(
    fc.constant(PASS),
    fc.record({ kind: fc.constant("exchange"), tiles: held }),
    fc.record({ kind: fc.constant("play"), tiles: some([0, 1, 2, MAX_LETTERS, 1 | BLANKED]) }),
  );
  fc.assert(
    fc.property(held, moves, (rack, move) => {
      assert.deepEqual(leaveAfter(rack, move), rackWithout(rack, tilesUsed(move)));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
