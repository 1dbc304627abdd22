import { Random } from "../../lib/base/random.ts";
import { PlaneWriter } from "../../lib/evaluation/plane_writer.ts";
import { planeRuns, planeShapeOf } from "../../lib/evaluation/planes.ts";
import { forEachWord } from "../../lib/lexicon/word_graph.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { Game } from "../../lib/rules/game.ts";
import { formatWord } from "../../lib/rules/tiles.ts";
import { engineNamed } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { plainPlanes } from "../support/planes.ts";
import { wordList } from "../support/prospects.ts";
import { forSeeds, smallWorld } from "../support/small_worlds.ts";

/** Adds the names of the runs that were not all 0 to `seen`. */
async function checkGame(engine, { isWord }, random: Random, seen: Set<string>) {
  const writer = await PlaneWriter.open(engine);
  const runs = planeRuns(engine.rules.tiles.letters.length - 1);
  const [planes, size] = planeShapeOf(engine.rules);
  const game = new Game(engine.rules, random);
  while (game.end === "unfinished") {
    const position = game.position();
    // As after a withdrawn play, some of the opponent's tiles may be known.
    if (game.bag.length > 0 && random.below(4) === 0) {
      position.opponentRack = game.racks[1 - game.onTurn].filter(() => random.below(2));
    }
    const all = generatorOf(engine).all(position);
    const moves = [all[random.below(Math.min(4, all.length))], all[random.below(all.length)]];
    const rows = new Uint8Array(3 * planes * size ** 2).fill(7);
    writer.write(position, moves, rows, 1);
    for (const [index, { move }] of moves.entries()) {
      const cellsAt = plainPlanes(position, move, isWord);
      for (let square = 0; square < size ** 2; square++) {
        const expected = cellsAt(Math.floor(square / size), square % size);
        for (const { name, start, width } of runs) {
          const found = Array.from(
            { length: width },
            (_, at) => rows[((1 + index) * planes + start + at) * size ** 2 + square],
          );
          assert.equal(`${name} ${square}: ${found}`, `${name} ${square}: ${expected[name]}`);
          if (found.some(Boolean)) seen.add(name);
        }
      }
    }
    game.apply(moves[0].move);
  }
}

for (const variant of ["classic", "wordsmog"]) {
  Deno.test(`the planes are the plain ones in small ${variant} worlds`, async () => {
    const seen = new Set();
    await forSeeds(12, async (seed) => {
      const { engine, random, spellings } = await smallWorld(seed, { variant, copies: 8 });
      await checkGame(engine, wordList(spellings, variant), random, seen);
    });
    assert.equal(seen.size, planeRuns(1).length);
  });
}

Deno.test("the planes are the plain ones in a real game", async () => {
  const engine = await engineNamed();
  const spellings = [];
  forEachWord(engine.lexicon.graph, (word) => spellings.push(formatWord(engine.rules.tiles, word)));
  const seen = new Set();
  await checkGame(engine, wordList(spellings), new Random(1), seen);
  assert.equal(seen.size, planeRuns(1).length);
  assert.deepEqual(planeShapeOf(engine.rules), [96, 15, 15]);
});
