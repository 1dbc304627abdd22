import { Random } from "../../lib/base/random.ts";
import { Evaluator, finalSpread } from "../../lib/evaluation/evaluator.ts";
import { FEATURES, FeatureWriter } from "../../lib/evaluation/features.ts";
import { modelMetadata, openModel } from "../../lib/evaluation/model.ts";
import { layerStarts, Network } from "../../lib/evaluation/network/network.ts";
import { formatOnnx } from "../../lib/evaluation/onnx_file.ts";
import { openWinTable } from "../../lib/evaluation/win_table.ts";
import { playMatch } from "../../lib/match/selfplay.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import {
  leastCrossEntropy,
  positionLoss,
  SPREAD_WEIGHT,
  WIN_WEIGHT,
} from "../../lib/train/position/targets.ts";
import { compareWithTruth, shippedTruth } from "../../lib/train/position/truth.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder } from "../support/run.ts";

const engine = await engineNamed();
const batch = staticGame(engine, 1).map(({ position }) => ({
  position,
  moves: generatorOf(engine).top(position, 4),
}));

Deno.test("the hand-written loss and gradients are those of an autodiff library", async () => {
  const { lax, nn, numpy: np, valueAndGrad } = await import("npm:@jax-js/jax@0.1.25");
  const [shape, rows, random] = [[FEATURES, 64, 32, 32], 6, new Random(1)];
  const network = await Network.open(shape);
  const noise = (length: number, size: number) =>
    Float32Array.from({ length }, () => size * (random.float() - 0.5));
  const inputs = noise(rows * FEATURES, 2).map((value) => random.below(3) ? value : 0);
  const targets = noise(rows * 3, 1).map((value, at) => at % 3 === 2 ? 100 * value : value + 0.5);
  network.weights.set(noise(network.weights.length, 0.4));
  network.inputs.set(inputs);
  network.forward(rows, network.weights);
  let ownLoss = 0;
  for (let row = 0; row < rows; row++) {
    ownLoss += positionLoss(network, row, targets, 3 * row) +
      WIN_WEIGHT * leastCrossEntropy(targets[3 * row]);
  }
  network.backward(rows);

  const column = (values, width: number, at: number) =>
    np.array(values.filter((_, index) => index % width === at));
  const starts = layerStarts(shape);
  const [loss, gradient] = valueAndGrad((weights) => {
    let values = np.array(inputs).reshape([rows, FEATURES]);
    for (let layer = 0; layer < 3; layer++) {
      const biases = starts[layer + 1] - shape[layer + 1];
      const matrix = weights.ref.slice([starts[layer], biases]).reshape([
        shape[layer],
        shape[layer + 1],
      ]);
      values = np.matmul(layer === 0 ? values : nn.relu(values), matrix).add(
        weights.ref.slice([biases, starts[layer + 1]]),
      );
    }
    const [output, input, target] = [
      (at) => values.ref.slice([], at),
      (at) => column(inputs, FEATURES, at),
      (at) => column(targets, 3, at),
    ];
    const chance = nn.sigmoid(
      input(0).mul(4).add(input(1).mul(output(0))).add(output(1).mul(0.25)),
    );
    const rest = () => chance.ref.neg().add(1);
    const draw = nn.sigmoid(output(2).sub(4)).mul(lax.stopGradient(chance.ref.mul(rest()))).mul(2);
    const entropy = target(0).mul(np.log(chance.ref)).add(
      target(0).neg().add(1).mul(np.log(rest())),
    ).neg();
    const squares = np.square(input(2).mul(200).add(output(0).mul(10)).sub(target(2)));
    return entropy.mul(WIN_WEIGHT).add(squares.mul(SPREAD_WEIGHT / 2)).add(draw.ref).sub(
      target(1).mul(np.log(draw)),
    ).sum();
  })(np.array(network.weights.slice()));
  assert.ok(Math.abs(loss.dataSync()[0] / ownLoss - 1) < 1e-4);
  const expected = gradient.dataSync();
  assert.ok(expected.some((value) => Math.abs(value) > 1));
  expected.forEach((value, at) =>
    assert.ok(
      Math.abs(network.gradients[at] - value) < 1e-3 * (1 + Math.abs(value)),
      `weight ${at}`,
    )
  );
});

Deno.test("a row's outputs and gradients are the plain sums, whatever rows are beside it", async () => {
  const random = new Random(2);
  for (
    const [width, rows, shared] of [[1, 1, 0], [7, 3, 7], [67, 6, 0], [67, 7, 60], [130, 9, 130]]
  ) {
    const network = await Network.open([width, 64]);
    const { inputs, weights, outputSlopes } = network;
    const some = () => random.below(4) ? 0 : random.float() - 0.5;
    weights.set(weights.map(() => random.float() - 0.5));
    // Rows that have the same columns are worked out together.
    inputs.set(inputs.map((_, at) => at % width < shared ? random.float() : some()));
    outputSlopes.set(outputSlopes.map(() => shared ? random.float() : some()));
    network.forward(rows, weights);
    network.backward(rows);
    const total = (count, term) =>
      Array.from({ length: count }, (_, at) => Math.fround(term(at)))
        .reduce((sum, each) => Math.fround(sum + each), 0);
    const input = (row, at) => at < width ? inputs[row * width + at] : 1;
    const outputs = network.outputs.slice(0, rows * 64);
    assert.deepEqual(
      outputs,
      outputs.map((_, to) =>
        total(width + 1, (at) => input(to >> 6, at) * weights[at * 64 + to % 64])
      ),
    );
    const frozen = await Network.openFrozen([width, 64], weights);
    frozen.inputs.set(inputs);
    frozen.forward(rows);
    assert.deepEqual(frozen.outputs.slice(0, rows * 64), outputs);
    assert.deepEqual(
      network.gradients.slice(),
      weights.map((_, at) =>
        total(rows, (row) => input(row, at >> 6) * outputSlopes[row * 64 + at % 64])
      ),
    );
  }
});

Deno.test("onnxruntime and our own forward pass agree to 1e-4", async () => {
  const [own, theirs] = await Array.fromAsync(
    ["wasm", "cpu"],
    async (provider) =>
      (await Evaluator.open(engine, await openModel(engine, { provider }))).rate(batch),
  );
  assert.ok(own.length > 60);
  own.forEach((rating, row) => {
    for (const name of ["win", "draw", "loss", "spread"]) {
      assert.ok(Math.abs(rating[name] - theirs[row][name]) < 1e-4, name);
    }
    assert.ok(Math.abs(rating.win + rating.draw + rating.loss - 1) < 1e-9);
  });
});

Deno.test("a move's features do not depend on what was read before it", async () => {
  const winTable = await openWinTable();
  const writer = await FeatureWriter.open(engine, winTable);
  for (const { position, moves: all } of batch) {
    const moves = all.filter((move) => finalSpread(position, move) === undefined);
    const [together, alone] = [moves.length, moves.length].map((rows) =>
      new Float32Array(rows * FEATURES)
    );
    writer.write(position, moves, together, 0);
    for (const [row, move] of moves.entries()) {
      (await FeatureWriter.open(engine, winTable)).write(position, [move], alone, row);
    }
    assert.deepEqual(together, alone);
    assert.ok(together.every(Number.isFinite));
  }
});

Deno.test("a model for another lexicon or version, a broken file and an absent provider are clear errors", async () => {
  await using folder = await scratchFolder();
  const path = `${folder.path}/m.onnx`;
  const { own } = await openModel(engine);
  for (
    const [change, message] of [[{ lexicon: "CSW24" }, /for the lexicon "CSW24", not "free"/], [{
      featureVersion: "0",
    }, /featureVersion "0"/]]
  ) {
    await Deno.writeFile(
      path,
      await formatOnnx(own, { ...modelMetadata(engine), ...change }, true),
    );
    await assert.rejects(openModel(engine, { path }), message);
  }
  await Deno.writeFile(path, await formatOnnx(own, modelMetadata(engine), false));
  const foreign = await openModel(engine, { path });
  assert.equal(foreign.provider, "cpu");
  await assert.rejects((await Evaluator.open(engine, foreign)).rate(batch), /no output "rating"/);
  await Deno.writeTextFile(path, "not a model");
  await assert.rejects(openModel(engine, { path }), /Not an ONNX model/);
  await assert.rejects(
    Evaluator.open(engine, await openModel(engine, { provider: "tensorrt" })),
    /provider tensorrt/,
  );
});

Deno.test("the shipped model is nearer the truth than the win table, and beats hasty", async () => {
  const model = await openModel(engine);
  const { moves, errors } = await compareWithTruth(engine, model, await shippedTruth());
  assert.ok(moves.length >= 50 && errors.model < 0.85 * errors.table, JSON.stringify(errors));
  const players = [{ name: "neural", type: "neural", setup: { model } }, {
    name: "hasty",
    type: "hasty",
    setup: {},
  }];
  const { winRate, winRateError } = await playMatch({ engine, players, seed: 1, pairs: true }, {
    start: 0,
    end: 3000,
  }, 1);
  assert.ok(winRate > 0.5 + 2 * winRateError, `${winRate}`);
});
