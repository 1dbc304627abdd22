import { Random } from "../../lib/base/random.ts";
import { FEATURES } from "../../lib/evaluation/features.ts";
import { layerStarts, Network } from "../../lib/evaluation/network/network.ts";
import { widened } from "../../lib/evaluation/network/widen.ts";
import { parseOnnx } from "../../lib/evaluation/onnx_file.ts";
import { SHARED_WEIGHT, siblingTargets } from "../../lib/train/position/sibling_targets.ts";
import { assert } from "../support/libraries.ts";
import { digestOf, scratchFolder, tilepipe } from "../support/run.ts";

Deno.test("a widened network gives what it gave before", async () => {
  const [from, to, random] = [[FEATURES, 32, 32, 32], [FEATURES, 96, 64, 32], new Random(1)];
  const noise = (length: number) => Float32Array.from({ length }, () => random.float() - 0.5);
  const [weights, inputs] = [noise(layerStarts(from).at(-1)), noise(3 * FEATURES)];
  const outputsOf = async (shape, weights) => {
    const network = await Network.open(shape, weights);
    network.inputs.set(inputs);
    network.forward(3);
    return [...network.outputs.subarray(0, 3 * 32)];
  };
  const wide = widened(weights, from, to, random);
  assert.deepEqual(await outputsOf(to, wide), await outputsOf(from, weights));
  assert.ok(wide.filter(Boolean).length > weights.length + 64 * FEATURES);
  assert.deepEqual(widened(weights, from, from, random), weights);
});

Deno.test("siblings' targets keep their differences whole, and little of the error that they share", () => {
  const level = { win: 0.5, draw: 0, loss: 0.5, spread: 0 };
  const horizons = new Float32Array(FEATURES);
  const rate = (rows) => rows === horizons ? [{ ...level, spread: 40 }] : [level, level];
  const families = [[], [
    [{ finalSpread: 10, luck: 0 }, { finalSpread: 30, luck: 0 }],
    [{ horizon: 0, luck: 4 }],
  ]];
  const inputs = new Float32Array(2 * FEATURES);
  const [firstWin, , first, secondWin, , second] = siblingTargets(
    { inputs, horizons, families },
    rate,
  );
  assert.deepEqual([second - first, (first + second) / 2], [16, SHARED_WEIGHT * 28]);
  assert.deepEqual([firstWin - secondWin, (firstWin + secondWin) / 2], [
    0.5,
    0.5 + SHARED_WEIGHT * 0.25,
  ]);
});

Deno.test("a run on siblings gives one model on any number of threads, and stopped or not", async () => {
  await using folder = await scratchFolder();
  const train = (run: string, more: string) =>
    tilepipe(
      `train position --run ${run} --match-games 0 --truth-rollouts 0 --no-dashboard --games 12 ${more}`
        .split(" "),
      { cwd: folder.path },
    );
  const { records: [{ rows }] } = await train("a", "--siblings 3 --threads 1 --generations 1");
  assert.ok(rows > 12 * 30, `${rows}`);
  await train("a", "--siblings 3 --threads 1 --generations 2");
  await train("b", "--siblings 3 --threads 2 --generations 2");
  const [a, b] = ["a", "b"].map((run) => `${folder.path}/${run}/model.onnx`);
  assert.equal(digestOf(a), digestOf(b));
  assert.match((await train("a", "--generations 3")).stderr, /started with siblings 3/);
  await train("c", `--start ${a} --layers 96,32 --threads 1 --generations 1`);
  const wider = parseOnnx(Deno.readFileSync(`${folder.path}/c/model.onnx`));
  assert.deepEqual(wider.own.shape, [FEATURES, 96, 32, 32]);
});
