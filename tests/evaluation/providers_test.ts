import { Random } from "../../lib/base/random.ts";
import { Evaluator } from "../../lib/evaluation/evaluator.ts";
import { modelMetadata, openModel } from "../../lib/evaluation/model.ts";
import { formatOnnx, parseOnnx } from "../../lib/evaluation/onnx_file.ts";
import {
  decodeModel,
  encodeModel,
  formatGraph,
  GraphBuilder,
  portOf,
} from "../../lib/evaluation/onnx_graph.ts";
import { checkNvidiaLibraries, checkPlatform } from "../../lib/evaluation/providers/onnxruntime.ts";
import { openSession } from "../../lib/evaluation/providers/providers.ts";
import { findProgram } from "../../lib/host/programs.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { gpuTest } from "../support/gpu.ts";
import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell, tilepipe } from "../support/run.ts";

const { ModelProto } = (await import("npm:onnx-proto@8.0.1")).default.onnx;
const engine = await engineNamed();
const shipped = await Deno.readFile(`${ROOT}lexica/position.onnx`);

function sampleGraph(build: (graph: GraphBuilder) => void) {
  const graph = new GraphBuilder();
  build(graph);
  const ports = { input: [portOf("x", [3, 5, 4])], output: [portOf("y", [3, 1, 1])] };
  return formatGraph({ name: "sample", ...graph, ...ports }, { a: "é" });
}

Deno.test("our ONNX files are byte for byte a protobuf library's", () => {
  const { own } = parseOnnx(shipped);
  const sample = sampleGraph((graph) =>
    graph.applyWith("Any", { one: -1, many: [300, -2] }, [graph.integers(-1, 7)])
  );
  for (const bytes of [formatOnnx(own, modelMetadata(engine), true), sample, shipped]) {
    assert.deepEqual(new Uint8Array(ModelProto.encode(ModelProto.decode(bytes)).finish()), bytes);
    assert.deepEqual(encodeModel(decodeModel(bytes)), bytes);
  }
  assert.deepEqual(ModelProto.decode(sample).graph.node[0].attribute[1].ints.map(Number), [
    300,
    -2,
  ]);
});

Deno.test("a graph that differs from ours only in a field that we do not read is not ours", () => {
  const model = ModelProto.decode(shipped);
  model.graph.node[0].domain = "other";
  assert.equal(parseOnnx(ModelProto.encode(model).finish()).own, undefined);
});

Deno.test("a damaged ONNX file is read or refused, with no other error", () => {
  const random = new Random(1);
  for (let trial = 0; trial < 200; trial++) {
    const at = random.below(1500);
    const bytes = trial % 4 ? shipped.with(at, random.below(256)) : shipped.subarray(0, 50 * at);
    try {
      parseOnnx(bytes);
    } catch (error) {
      assert.equal(error.name, "InputError", error.stack);
    }
  }
});

Deno.test("eval with one of our own models loads no package", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(`${folder.path}/words.txt`, "AT\nRETAINS\n");
  const evaluate =
    `--config '${ROOT}deno.json' '${ROOT}cmd/eval.ts' --rack AEINRST --lexicon ./words.txt`;
  const { stdout, stderr } = await shell(
    `set -e; export DENO_DIR=$PWD/deno; cp '${ROOT}lexica/position.onnx' own.onnx
    deno cache -q --config '${ROOT}deno.json' '${ROOT}cmd/eval.ts'
    deno run -A --cached-only ${evaluate}
    deno run -A --cached-only ${evaluate} --model own.onnx --any-lexicon`,
    { cwd: folder.path },
  );
  assert.equal(stdout.match(/^.*"net":.*$/gm)?.length, 2, stderr);
});

gpuTest("webgpu agrees with our own forward pass to 1e-3, in batches of any size", async () => {
  const batch = staticGame(engine, 1).map(({ position }) => ({
    position,
    moves: generatorOf(engine).top(position, 12),
  }));
  const [own, gpu] = await Array.fromAsync(
    ["wasm", "webgpu"],
    async (provider) => Evaluator.open(engine, await openModel(engine, { provider })),
  );
  for (const part of [batch, batch.slice(0, 1)]) {
    const [expected, found] = [await own.rate(part), await gpu.rate(part)];
    assert.equal(found.length, expected.length);
    expected.forEach((rating, row) => {
      for (const name in rating) assert.ok(Math.abs(rating[name] - found[row][name]) < 1e-3, name);
    });
  }
});

gpuTest("the operators that are rewritten for webgpu give what onnxruntime gives", async () => {
  await using folder = await scratchFolder();
  const [path, random] = [`${folder.path}/m.onnx`, new Random(1)];
  const noise = (length: number) => Float32Array.from({ length }, () => 0.1 + random.float());
  await Deno.writeFile(
    path,
    sampleGraph((graph) => {
      const statistics = [0, 1, 2, 3].map(() => graph.constant([3], noise(3)));
      const normal = graph.apply("BatchNormalization", ["x", ...statistics]);
      const kept = graph.apply("Dropout", [normal]);
      const pools = ["GlobalAveragePool", "GlobalMaxPool"].map((op) => graph.apply(op, [kept]));
      graph.apply("Sum", [...pools, pools[0]], "y");
    }),
  );
  const feeds = { x: { data: noise(2 * 60), dims: [2, 3, 5, 4] } };
  const [expected, found] = await Array.fromAsync(
    ["cpu", "webgpu"],
    async (provider) => (await openSession(path, provider)).run(feeds, "y"),
  );
  assert.equal(found.length, 6);
  expected.forEach((value, at) => assert.ok(Math.abs(value - found[at]) < 1e-4));
  await Deno.writeFile(
    path,
    sampleGraph((graph) => graph.apply("GlobalMaxPool", [graph.apply("Hardmax", ["x"])], "y")),
  );
  // jax-js lacks that one. Whether onnxruntime takes over depends on the driver.
  const outcome = await (await openSession(path, "webgpu")).run(feeds, "y").catch((error) => error);
  if (outcome instanceof Error) {
    assert.match(outcome.message, /Hardmax\), and onnxruntime cannot take/);
  } else assert.deepEqual(outcome, await (await openSession(path, "cpu")).run(feeds, "y"));
});

Deno.test({
  name: "with no driver, webgpu says what to install",
  ignore: Deno.build.os !== "linux",
  async fn() {
    const env = { DENO_WEBGPU_BACKEND: "vulkan", VK_ICD_FILENAMES: "/nonexistent" };
    const { stderr } = await tilepipe(["eval", "--rack", "QI", "--provider", "webgpu"], { env });
    assert.match(stderr, /^[^\n]*finds no GPU; install[^\n]*\n$/);
  },
});

Deno.test("a provider is refused where onnxruntime lacks it", () => {
  checkPlatform("coreml", "darwin/arm64");
  checkPlatform("dml", "win32/x64");
  for (
    const [provider, platform] of [["cpu", "darwin/x64"], ["cuda", "win32/x64"], [
      "dml",
      "linux/x64",
    ]]
  ) {
    assert.throws(() => checkPlatform(provider, platform), /only for .*; use the provider webgpu/);
  }
});

const canLink = Deno.build.os === "linux" && findProgram("gcc");
Deno.test({
  name: `cuda names the command or the libraries that it lacks${
    canLink ? "" : " (skipped: no gcc)"
  }`,
  ignore: !canLink,
  async fn() {
    await using folder = await scratchFolder();
    const { message } = await checkNvidiaLibraries("cuda", folder.path).catch((error) => error);
    // Told to skip, the script loads all that it needs, and stops before it downloads.
    const env = { ONNXRUNTIME_NODE_INSTALL: "skip" };
    assert.equal((await shell(message.split("install them with: ")[1], { env })).code, 0);
    await shell(
      `mkdir -p bin/napi-v6/linux/x64; cd bin/napi-v6/linux/x64
      link() { gcc -shared -x c /dev/null -Wl,--no-as-needed -L. -o "$@"; }
      link libnvsample.so; link libonnxruntime_providers_shared.so
      link libonnxruntime_providers_cuda.so -lonnxruntime_providers_shared -lnvsample`,
      { cwd: folder.path },
    );
    await assert.rejects(checkNvidiaLibraries("cuda", folder.path), /NVIDIA's libnvsample.so;/);
    await assert.rejects(checkNvidiaLibraries("tensorrt", folder.path), /not installed/);
  },
});
