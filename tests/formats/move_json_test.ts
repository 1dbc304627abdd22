import { Random } from "../../lib/base/random.ts";
import { MoveJson } from "../../lib/formats/move_json.ts";
import { moveRecord } from "../../lib/formats/move_record.ts";
import { generatorOf, RATED_PASS } from "../../lib/movegen/generator.ts";
import { MOVE_EQUITY, MOVE_SCORE, MOVE_WORDS } from "../../lib/movegen/kernel_layout.ts";
import { Game } from "../../lib/rules/game.ts";
import { engineNamed } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { forSeeds, smallWorld } from "../support/small_worlds.ts";

const SPELLINGS = [[], ["?", "Ñ", "Ж", "あ"], ["?", '"', "\\", "L·L", "A", "B", "AB", "𝒜"]];

Deno.test("moves as bytes are JSON.stringify of their records, however tiles are spelt", async () => {
  const json = await MoveJson.open();
  await forSeeds(12, async (seed) => {
    const { engine, random } = await smallWorld(seed, {});
    const { tiles } = engine.rules;
    const letters = tiles.letters.map((letter, tile) => SPELLINGS[seed % 3][tile] ?? letter);
    const game = new Game(engine.rules, random);
    while (game.end === "unfinished") {
      const position = {
        ...game.position(),
        rules: { ...engine.rules, tiles: { ...tiles, letters } },
      };
      const all = generatorOf(engine).all(position);
      const bytes = json.line({ moves: [1], id: "é\n" }, position, generatorOf(engine));
      const moves = all.map((rated) => moveRecord(position, rated));
      assert.equal(new TextDecoder().decode(bytes), `${JSON.stringify({ id: "é\n", moves })}\n`);
      game.apply(all[random.below(Math.min(all.length, 12))].move);
    }
  });
});

Deno.test("so they are with all of A to Z, and long words", async () => {
  const [json, engine] = [await MoveJson.open(), await engineNamed()];
  const generator = generatorOf(engine);
  await forSeeds(2, (seed) => {
    const game = new Game(engine.rules, new Random(seed));
    while (game.end === "unfinished") {
      const position = game.position();
      const all = generator.all(position);
      const moves = all.map((rated) => moveRecord(position, rated));
      const bytes = json.line({}, position, generator);
      assert.equal(new TextDecoder().decode(bytes), `${JSON.stringify({ moves })}\n`);
      game.apply(all[0].move);
    }
  });
});

Deno.test("so they are with scores and equities of any size", async () => {
  const json = await MoveJson.open();
  const { engine, random } = await smallWorld(1, {});
  const position = new Game(engine.rules, random).position();
  const generator = generatorOf(engine);
  const count = generator.listAll(position);
  const { buffer, byteOffset } = generator.listedBytes(count);
  const list = new Int32Array(buffer, byteOffset);
  const sizes = [0, 1, 10, 999, 1000, 1001, 999_999, 1_000_000, 1_002_030, 2 ** 31 - 1];
  assert.ok(count >= 2 * sizes.length);
  const moves = Array.from({ length: count }, (_, at) => {
    const size = sizes[(at >> 1) % sizes.length];
    list[at * MOVE_WORDS + MOVE_SCORE] = size;
    list[at * MOVE_WORDS + MOVE_EQUITY] = at % 2 === 0 ? size : -size;
    return generator.listed(at, position.board);
  }).concat(RATED_PASS).map((rated) => moveRecord(position, rated));
  generator.listAll = () => count;
  const bytes = json.line({}, position, generator);
  assert.equal(new TextDecoder().decode(bytes), `${JSON.stringify({ moves })}\n`);
});
