import { MoveJson } from "../../lib/formats/move_json.ts";
import { moveRecord } from "../../lib/formats/move_record.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { Game } from "../../lib/rules/game.ts";
import { assert } from "../support/libraries.ts";
import { forSeeds, smallWorld } from "../support/small_worlds.ts";

const SPELLINGS = [[], ["?", "Ñ", "Ж", "あ"], ["?", '"', "\\", "L·L", "A", "B", "AB", "𝒜"]];

Deno.test("moves as bytes are JSON.stringify of their records, however tiles are spelt", async () => {
  const json = new MoveJson();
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
      const bytes = json.line({ moves: [1], id: "é\n" }, position, all.length, (at) => all[at]);
      const moves = all.map((rated) => moveRecord(position, rated));
      assert.equal(new TextDecoder().decode(bytes), `${JSON.stringify({ id: "é\n", moves })}\n`);
      game.apply(all[random.below(Math.min(all.length, 12))].move);
    }
  });
});
