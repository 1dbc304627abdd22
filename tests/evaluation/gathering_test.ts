import { Evaluator } from "../../lib/evaluation/evaluator.ts";
import { Gathering } from "../../lib/evaluation/gathering.ts";
import { openModel } from "../../lib/evaluation/model.ts";
import { recordOfTranscript } from "../../lib/formats/game_record.ts";
import { startWorker } from "../../lib/match/selfplay_worker.ts";
import { engineNamed } from "../support/engines.ts";
import { selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { planesModel } from "../support/rows.ts";
import { scratchFolder } from "../support/run.ts";

const engine = await engineNamed();

Deno.test("self-play rates many games' moves in one batch, and plays the games that it plays alone", async () => {
  await using folder = await scratchFolder();
  const path = `${folder.path}/m.onnx`;
  await Deno.writeFile(path, planesModel(engine.rules, { encoder: "planes", lexicon: "free" }));
  const players = await Array.fromAsync(
    [{ path }, { provider: "cpu" }],
    async (options, seat) => (
      { name: `${seat}`, type: "neural", setup: { model: await openModel(engine, options) } }
    ),
  );
  const alone = await selfplayed(16, { players });
  const positionsInBatches = [];
  const { rate } = Evaluator.prototype;
  Evaluator.prototype.rate = function (batch) {
    positionsInBatches.push(batch.length);
    return rate.call(this, batch);
  };
  const match = { engine, players, seed: 3, pairs: false };
  const play = await startWorker({ match, products: { records: true } });
  const { records } = await play({ start: 0, end: 16 }).finally(() =>
    Evaluator.prototype.rate = rate
  );
  assert.equal(
    new TextDecoder().decode(records),
    alone.map((game) => `${JSON.stringify(recordOfTranscript(game))}\n`).join(""),
  );
  const positions = positionsInBatches.reduce((a, b) => a + b);
  assert.ok(positions > 5 * positionsInBatches.length, `${positionsInBatches}`);
});

Deno.test("gathered tasks never overlap, get their own answers in bounded batches, and pass on a failure", async () => {
  const sizes = [];
  const evaluator = {
    rate(batch) {
      const moves = batch.flatMap(({ moves }) => moves);
      sizes.push(moves.length);
      return moves.includes("bad")
        ? Promise.reject(new Error("The model"))
        : Promise.resolve(moves);
    },
  };
  const gathering = new Gathering();
  let running = 0;
  const task = (name, requests: number, count = 200) => async () => {
    for (let request = 0; request < requests; request++) {
      assert.equal(++running, 1);
      await new Promise((resolve) => setTimeout(resolve));
      running--;
      const moves = Array(count).fill(name);
      assert.deepEqual(await gathering.rate(evaluator, { moves }), moves);
    }
    if (name === "fails") throw new Error("The game");
    return name;
  };
  const tasks = [task("a", 2), task("b", 0), task("c", 1), task("d", 1, 600), task("e", 3)];
  assert.deepEqual(await gathering.all(tasks), [..."abcde"]);
  assert.deepEqual(sizes, [400, 600, 200, 400, 200]);
  await assert.rejects(gathering.all([task("a", 3), task("fails", 1)]), /The game/);
  await assert.rejects(gathering.all([task("a", 3), task("bad", 1)]), /The model/);
  assert.deepEqual(await gathering.all([task("f", 1)]), ["f"]);
});
