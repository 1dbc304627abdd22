import { BoardReader } from "../../lib/evaluation/board_reader.ts";
import { AT } from "../../lib/evaluation/columns.ts";
import { FIRST_BOARD_FEATURE } from "../../lib/evaluation/kernel_layout.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { useWordMap } from "../../lib/movegen/word_map.ts";
import { Game } from "../../lib/rules/game.ts";
import { formatWord } from "../../lib/rules/tiles.ts";
import { assert } from "../support/libraries.ts";
import { forSeeds, smallWorld } from "../support/small_worlds.ts";
import { plainTileColumns } from "../support/tile_columns.ts";

/** Adding 0 makes -0 into 0, which no model can tell apart. */
const beforeBoard = (row) => Array.from(row.subarray(0, FIRST_BOARD_FEATURE), (value) => value + 0);

Deno.test("the columns of the bag, the leave and the pool are the plain ones, to the bit", async () => {
  let bingos = 0;
  await forSeeds(12, async (seed) => {
    const world = { copies: [4, 8, 24][seed % 3], leastSize: 9, wordCount: 150 };
    const { engine, random, spellings } = await smallWorld(seed, world);
    const alphagrams = new Set(spellings.map((word) => [...word].sort().join("")));
    const isBingo = (rack) => alphagrams.has(formatWord(engine.rules.tiles, rack));
    await useWordMap(engine);
    const reader = await BoardReader.open(engine);
    for (const game = new Game(engine.rules, random); game.end === "unfinished";) {
      const position = game.position();
      const moves = random.shuffle(generatorOf(engine).all(position)).slice(0, 12);
      reader.setPosition(position);
      const left = new Set(moves);
      for (let count = reader.setMoves(moves, 0); count > 0; count--) {
        const rated = moves[reader.next()];
        const expected = plainTileColumns(engine, position, rated.move, isBingo);
        assert.deepEqual(beforeBoard(reader.row), beforeBoard(expected));
        assert.ok(left.delete(rated));
        bingos += expected[AT.bingoChance];
      }
      game.apply(generatorOf(engine).best(position).move);
    }
  });
  assert.ok(bingos > 0);
});

Deno.test("a move that does not fit the board is refused, and leaves the reader sound", async () => {
  const { engine, random } = await smallWorld(1, { copies: 8 });
  await useWordMap(engine);
  const reader = await BoardReader.open(engine);
  const game = new Game(engine.rules, random);
  const [first] = generatorOf(engine).topScoring(game.position());
  game.apply(first.move);
  const position = game.position();
  const [best] = generatorOf(engine).topScoring(position);
  const rowOf = (moves) => {
    reader.setPosition(position);
    reader.setMoves(moves, 0);
    reader.next();
    return reader.row.slice();
  };
  const sound = rowOf([best]);
  const changes = [{ row: 40 }, { column: 40 }, { tiles: [] }, { tiles: Array(99).fill(1) }];
  for (const move of [first.move, ...changes.map((change) => ({ ...best.move, ...change }))]) {
    assert.throws(() => rowOf([best, { move }]), /does not fit the board/);
  }
  assert.deepEqual(rowOf([best]), sound);
});
