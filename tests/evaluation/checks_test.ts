import { InputError } from "../../lib/base/errors.ts";
import { FEATURES } from "../../lib/evaluation/columns.ts";
import { modelMetadata, openModel, openRunner, PROVIDERS } from "../../lib/evaluation/model.ts";
import { formatOnnx } from "../../lib/evaluation/onnx_file.ts";
import { engineNamed } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder } from "../support/run.ts";

const { ModelProto } = (await import("npm:onnx-proto@8.0.1")).default.onnx;
const engine = await engineNamed();
const { own } = await openModel(engine);

const ownModel = (weights) => formatOnnx({ ...own, weights }, modelMetadata(engine), true);

/** Another program's graph, which gives `rating` for every row: the square root of it if `isRoot`. */
async function constantModel(rating: number[], { isRoot = false, extra = [] } = {}) {
  const model = ModelProto.decode(await ownModel(own.weights));
  model.graph.initializer = [
    { name: "w", dims: [FEATURES, 4], dataType: 1, floatData: Array(4 * FEATURES).fill(0) },
    { name: "b", dims: [4], dataType: 1, floatData: rating },
    ...extra,
  ];
  model.graph.node = [
    { opType: "Gemm", input: ["features", "w", "b"], output: ["sums"] },
    { opType: isRoot ? "Sqrt" : "Identity", input: ["sums"], output: ["rating"] },
  ];
  return ModelProto.encode(model).finish();
}

async function rateWith(bytes: Uint8Array, provider?: string) {
  await using folder = await scratchFolder();
  const path = `${folder.path}/m.onnx`;
  await Deno.writeFile(path, bytes);
  const run = await openRunner(await openModel(engine, { path, provider }));
  return await run(new Float32Array(2 * FEATURES).fill(1));
}

const refusal = (cause: RegExp) => (error) => {
  assert.ok(error instanceof InputError);
  assert.match(error.message, /^[^\n]*m\.onnx[^\n]*$/);
  assert.match(error.message, cause);
  return true;
};

Deno.test("a weight that is not finite is refused on every provider", async () => {
  for (const bad of [NaN, Infinity, -Infinity]) {
    const bytes = await ownModel(own.weights.with(100, bad));
    for (const provider of PROVIDERS) {
      await assert.rejects(rateWith(bytes, provider), refusal(RegExp(`"layer0" is ${bad}`)));
    }
  }
});

Deno.test("a NaN is found however another program stores its weights", async () => {
  const raw = (Floats) => new Uint8Array(Floats.of(1, NaN).buffer);
  for (
    const stored of [
      { dataType: 1, floatData: [1, NaN] },
      { dataType: 11, doubleData: [1, NaN] },
      { dataType: 10, rawData: raw(Float16Array) },
      { dataType: 11, rawData: raw(Float64Array) },
    ]
  ) {
    const bytes = await constantModel([1, 0, 0, 0], {
      extra: [{ name: "x", dims: [2], ...stored }],
    });
    await assert.rejects(rateWith(bytes), refusal(/"x" is NaN/));
  }
});

Deno.test("finite weights whose sums overflow are refused on both of the CPU's providers", async () => {
  const bytes = await ownModel(own.weights.map(() => 1e30));
  for (const provider of ["wasm", "cpu"]) {
    await assert.rejects(rateWith(bytes, provider), refusal(/finite number/));
  }
});

Deno.test("outputs that are not chances are refused, and rounded chances are not", async () => {
  for (
    const [rating, cause, options] of [
      [[2.5, -4, -1.5, 30], /win 2.5, draw -4, loss -1.5, spread 30: .*logits/],
      [[1.5, 0, -0.5, 0], /logits/],
      [[55, 1, 44, 0], /from 0 to 1/],
      [[0.7, 0.2, 0.4, 0], /add up to 1/],
      [[0, 0, 0, 0], /add up to 1/],
      [[-1, 0, 1, 0], /win NaN.*finite number/, { isRoot: true }],
      [[1, 0, 0, -1], /spread NaN.*finite number/, { isRoot: true }],
    ]
  ) await assert.rejects(rateWith(await constantModel(rating, options)), refusal(cause));
  const [rating] = await rateWith(await constantModel([0.75, 2 ** -10, 0.25, -500]));
  assert.deepEqual(rating, { win: 0.75, draw: 2 ** -10, loss: 0.25, spread: -500 });
});
