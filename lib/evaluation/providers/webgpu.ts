// Runs a graph on any GPU that has a driver: jax-js compiles it to WebGPU shaders.
import { batches } from "../../base/numbers.ts";
import { readFile } from "../../host/files.ts";
import { openGpu, unpackBytes, type Untyped, upload } from "../../host/gpu.ts";
import { importPackage } from "../../host/packages.ts";
import { decodeModel, encodeModel, type OnnxGraph } from "../onnx_graph.ts";
import { lower } from "./lowering.ts";
import type { Feed, Port, Session } from "./session.ts";

const MAX_MODEL_BYTES = 512 * 2 ** 20;

/** Shaders are compiled for each number of rows, so a batch is cut and padded to one of these. */
const SIZES = [4, 16, 64, 256];

/** By ONNX's number for the type. */
const TYPE_NAMES: Record<number, string> = {
  1: "float32",
  2: "uint8",
  6: "int32",
  7: "int64",
  10: "float16",
  11: "float64",
};

/** jax-js frees nothing by itself, and a trainer opens a session in each generation. */
const leftovers = new FinalizationRegistry<Untyped[]>((held) =>
  held.forEach((each) => each.dispose())
);

function portsOf({ input, initializer }: OnnxGraph): Port[] {
  const weights = new Set(initializer.map(({ name }) => name));
  return input.filter(({ name }) => !weights.has(name)).map(({ name, type }) => {
    const { elemType = 0, shape } = type?.tensorType ?? {};
    const lengths = shape?.dim.map(({ dimValue, dimParam }) => dimValue || dimParam);
    return { name, type: TYPE_NAMES[elemType] ?? `ONNX's type ${elemType}`, shape: lengths };
  });
}

export async function openWebGpu(path: string): Promise<Session> {
  const gpu = await openGpu();
  const { ONNXModel } = await importPackage<Untyped>("@jax-js/onnx@0.1.2", "WebGPU");
  const file = decodeModel(await readFile(path, MAX_MODEL_BYTES));
  lower(file.graph);
  const ports = portsOf(file.graph);
  const model = new ONNXModel(encodeModel(file));
  const compiled = gpu.jax.jit((arrays: Untyped[], shapes: number[][], output: string) => {
    const inputs = ports.map(({ name, type }, at) => {
      const values = type === "uint8" ? unpackBytes(gpu, arrays[at]) : arrays[at];
      return [name, values.reshape(shapes[at])];
    });
    const { [output]: wanted, ...others } = model.run(Object.fromEntries(inputs));
    for (const other of Object.values<Untyped>(others)) other.dispose();
    return wanted ? [wanted] : [];
  }, { staticArgnums: [1, 2] });

  const runRows = async (
    feeds: readonly Feed[],
    output: string,
    start: number,
    end: number,
  ): Promise<number[]> => {
    const rows = SIZES.find((size) => size >= end - start)!;
    const arrays = feeds.map(({ data, dims: [count] }) => {
      const width = data.length / count;
      return upload(gpu, data.subarray(start * width, end * width), rows * width);
    });
    const [result] = compiled(arrays, feeds.map(({ dims }) => dims.with(0, rows)), output);
    const values: Float32Array = await result?.data() ?? new Float32Array();
    return [...values.subarray(0, values.length / rows * (end - start))];
  };

  leftovers.register(runRows, [compiled, model]);
  return {
    ports,
    run: (feeds, output) =>
      gpu.run(async () => {
        const given = ports.map(({ name }) => feeds[name]);
        // All are sent before any is waited for.
        const parts = batches(0, given[0].dims[0], SIZES.at(-1)!)
          .map(({ start, end }) => runRows(given, output, start, end));
        const values = (await Promise.all(parts)).flat();
        return values.length > 0 ? Float32Array.from(values) : undefined;
      }),
  };
}
