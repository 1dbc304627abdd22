// All share one shape and batch, so that a driver's cache of shaders serves them all.
import { Random } from "../../lib/base/random.ts";
import { modelMetadata, networkRunner, openModel, openRunner } from "../../lib/evaluation/model.ts";
import { Network } from "../../lib/evaluation/network/network.ts";
import { planeShapeOf } from "../../lib/evaluation/planes.ts";
import { openSession } from "../../lib/evaluation/providers/providers.ts";
import { encodeGame } from "../../lib/formats/slog/encode.ts";
import { openGpu } from "../../lib/host/gpu.ts";
import { startMatch, transcriber } from "../../lib/match/match.ts";
import { RowMaker } from "../../lib/rows/row_maker.ts";
import { rowsBetween } from "../../lib/rows/tensors.ts";
import { formatBoardModel, parseBoardModel } from "../../lib/train/board/file.ts";
import { partsOf, startingWeights } from "../../lib/train/board/layout.ts";
import { BoardNetwork, checkBatch, stateOfWeights } from "../../lib/train/board/network.ts";
import { SCORES_WEIGHT, SQUARES_WEIGHT } from "../../lib/train/board/passes.ts";
import { positionLoss } from "../../lib/train/position/targets.ts";
import { engineNamed } from "../support/engines.ts";
import { gpuTest } from "../support/gpu.ts";
import { assert } from "../support/libraries.ts";
import {
  digestOf,
  eventually,
  ROOT,
  scratchFolder,
  spawnTilepipe,
  tilepipe,
} from "../support/run.ts";

const BATCH = 64;
const engine = await engineNamed();
// A small perceptron that never changes: noise on a wide one saturates the squares' chances.
const { own, winTable } = await openModel(engine, {
  path: `${ROOT}tests/release/samples/shipped.onnx`,
});
const shape = { planes: planeShapeOf(engine.rules), channels: 2, blocks: 1, perceptron: own.shape };
const TOY = ["--network", "board", "--channels", "2", "--blocks", "1", "--batch", `${BATCH}`];

const hasty = { name: "hasty", type: "hasty", setup: {} };
const match = { engine, players: [hasty, hasty], seed: 1, pairs: false };
const maker = await RowMaker.open({ engine, winTable, encoder: "planes" });
const game = transcriber(match)(await (await startMatch(match))(0));
const wholeGame = await maker.rowsOf([{ number: 1, slog: encodeGame(game) }]);
const rows = rowsBetween(maker.layout, wholeGame, wholeGame.count - 16, wholeGame.count);
const everyRow = [...Array(rows.count).keys()];

let compiled: BoardNetwork;
async function networkWith(weights: Float32Array) {
  compiled ??= new BoardNetwork(await openGpu(), shape, BATCH);
  await compiled.setState(stateOfWeights(weights));
  return compiled;
}

/** With no part at zero, so that each counts. */
function noisyWeights() {
  const random = new Random(2);
  return startingWeights(shape, random, own.weights)
    .map((weight, at) => at < own.weights.length ? weight : weight + 0.3 * random.float() - 0.1);
}

function assertAgree(found, expected) {
  assert.equal(found.length, expected.length);
  expected.forEach((rating, row) => {
    for (const name in rating) assert.ok(Math.abs(rating[name] - found[row][name]) < 1e-3, name);
  });
}

gpuTest("a board network's file rates moves as it does, on onnxruntime and on webgpu", async () => {
  await using folder = await scratchFolder();
  const [path, weights] = [`${folder.path}/m.onnx`, noisyWeights()];
  const bytes = formatBoardModel({ shape, weights }, modelMetadata(engine, "planes"));
  assert.deepEqual(parseBoardModel(bytes, shape.planes), { shape, weights });
  await Deno.writeFile(path, bytes);
  const expected = await (await networkWith(weights)).rate(rows);
  for (const provider of ["cpu", "webgpu"]) {
    const run = await openRunner(await openModel(engine, { path, provider }));
    assertAgree(await run(rows.features, rows.planes), expected);
  }
  const blind = await compiled.rate({ ...rows, planes: rows.planes.map(() => 0) });
  assert.ok(Math.abs(blind[0].spread - expected[0].spread) > 0.1);
});

gpuTest("started from a perceptron it has that one's ratings, and takes its steps", async () => {
  const board = await networkWith(startingWeights(shape, new Random(1), own.weights));
  const plain = await Network.open(own.shape, own.weights);
  assertAgree(await board.rate(rows), networkRunner(plain)(rows.features));
  plain.weights.set(own.weights);
  plain.forward(rows.count, plain.weights);
  for (const row of everyRow) positionLoss(plain, row, rows.td, 3 * row);
  plain.backward(rows.count);
  const gradients = plain.gradients.slice();
  plain.descend(0.01, 1);
  // The next scores are what the perceptron says of them, so they add nothing to the gradient.
  const nextScores = rows.nextScores.map(() => 35);
  await board.learn({ ...rows, nextScores }, [everyRow], 0.01, 1);
  const [weights, firstMoments] = await board.state();
  assert.ok(gradients.filter((gradient) => Math.abs(gradient) > 0.01).length > 1000);
  gradients.forEach((gradient, at) => {
    assert.ok(Math.abs(firstMoments[at] - gradient) < 1e-3 * (1 + Math.abs(gradient)), `${at}`);
    if (Math.abs(gradient) > 0.01) assert.ok(Math.abs(weights[at] - plain.weights[at]) < 1e-5);
  });
});

gpuTest(
  "the next plays' loss is that of the file's outputs, and each part's gradient is its slope",
  async () => {
    await using folder = await scratchFolder();
    const path = `${folder.path}/m.onnx`;
    const weights = noisyWeights();
    const lossAt = async (weights: Float32Array, examples = rows) =>
      (await networkWith(weights)).learn(examples, [everyRow], 0, 1);
    const loss = await lossAt(weights);
    const [, gradients] = await compiled.state();
    for (
      const { name, start, end } of partsOf(shape).filter(({ name }) => !/dense|bias/.test(name))
    ) {
      const size = Math.hypot(...gradients.subarray(start, end));
      const moved = weights.map((weight, at) =>
        at >= start && at < end ? weight + 0.003 * gradients[at] / size : weight
      );
      const slope = (await lossAt(moved) - loss) / 0.003;
      assert.ok(Math.abs(slope / size - 1) < 0.2, `${name}: ${slope} and ${size}`);
    }

    await Deno.writeFile(path, formatBoardModel({ shape, weights }, {}));
    const session = await openSession(path, "cpu");
    const feeds = {
      features: { data: rows.features, dims: [rows.count, 256] },
      planes: { data: rows.planes, dims: [rows.count, ...shape.planes] },
    };
    const [scores, squares] = [
      await session.run(feeds, "nextScores"),
      await session.run(feeds, "nextSquares"),
    ];
    let expected = 0;
    scores.forEach((score, at) =>
      expected += SCORES_WEIGHT / 2 * ((score - rows.nextScores[at]) / 25) ** 2
    );
    squares.forEach((chance, at) =>
      expected += SQUARES_WEIGHT * rows.nextSquares[at] * Math.log((1 - chance) / chance)
    );
    const easy = { ...rows, nextScores: scores, nextSquares: rows.nextSquares.map(() => 0) };
    const found = loss - await lossAt(weights, easy);
    assert.ok(expected > 1 && Math.abs(found - expected) < 1e-3, `${found} and ${expected}`);
  },
);

Deno.test("a batch that the GPU cannot hold is refused", () => {
  const gpu = { name: "Card", maxBytes: 2 ** 27, isSoftware: false };
  checkBatch(gpu, shape, 1024);
  assert.throws(() => checkBatch(gpu, { ...shape, channels: 256 }, 1024), /batch of 580 rows/);
  assert.throws(() => checkBatch({ ...gpu, isSoftware: true }, shape, 512), /batch of 288 rows/);
});

gpuTest(
  "a board run that is killed goes on to the same model, which plays and starts another",
  async () => {
    await using folder = await scratchFolder();
    const cwd = folder.path;
    const args = [
      "train",
      "position",
      ...TOY,
      "--games",
      "6",
      "--generations",
      "2",
      "--no-dashboard",
    ];
    const quick = [...args, "--match-games", "0", "--truth-rollouts", "0"];
    const alone = await tilepipe(
      [...args, "--run", "alone", "--match-games", "2", "--provider", "cpu", "--threads", "1"],
      { cwd },
    );
    const { rows: learned, match, truth } = alone.records.at(-1);
    assert.ok(learned > 300 && match.games === 2 && truth.model < 0.06, alone.stdout);

    const again = [...quick, "--run", "killed", "--shards", "2", "--threads", "2"];
    const child = spawnTilepipe(again, { cwd });
    await eventually(() => Deno.readTextFile(`${cwd}/killed/metrics.jsonl`).catch(() => ""), 240);
    await Promise.try(() => child.kill("SIGKILL")).catch(() => {});
    await child.status;
    assert.equal((await tilepipe(again, { cwd })).code, 0);
    assert.equal(digestOf(`${cwd}/killed/model.onnx`), digestOf(`${cwd}/alone/model.onnx`));

    const start = ["train", "position", "--run", "next", "--start", "alone/model.onnx"];
    assert.match(
      (await tilepipe([...start, "--blocks", "3"], { cwd })).stderr,
      /--blocks is 3, but .* has 1/,
    );
    assert.match(
      (await tilepipe([...start, "--network", "perceptron"], { cwd })).stderr,
      /is a board network/,
    );
  },
);
