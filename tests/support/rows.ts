// A plain reader of what `encode` writes, and a small model that looks at every cell of the planes.
import onnx from "npm:onnx-proto@8.0.1";
import { Random } from "../../lib/base/random.ts";
import { FEATURES } from "../../lib/evaluation/columns.ts";
import { planeShapeOf } from "../../lib/evaluation/planes.ts";
import { assert } from "./libraries.ts";

const ARRAYS = { F32: Float32Array, I32: Int32Array, U8: Uint8Array };
const lengthAt = (bytes, at) =>
  Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(at, true));

/** `rows` has an object for each row, with a number or an array for each tensor. */
export function parseSafetensors(bytes: Uint8Array) {
  const start = 8 + lengthAt(bytes, 0);
  const { __metadata__: metadata, ...header } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(8, start)),
  );
  const rows = Array.from({ length: header.game.shape[0] }, () => ({}));
  let end = 0;
  for (const [name, { dtype, shape, data_offsets: [from, to] }] of Object.entries(header)) {
    assert.equal(from, end, "no gaps");
    assert.equal((start + from) % ARRAYS[dtype].BYTES_PER_ELEMENT, 0, "aligned");
    const values = new ARRAYS[dtype](bytes.slice(start + from, start + (end = to)).buffer);
    assert.equal(values.length, shape.reduce((a, b) => a * b));
    const width = values.length / rows.length;
    rows.forEach((row, at) =>
      row[name] = shape.length === 1 ? values[at] : values.subarray(at * width, (at + 1) * width)
    );
  }
  assert.equal(start + end, bytes.length);
  return { metadata, header, rows };
}

export function parseFrames(bytes: Uint8Array) {
  const frames = [];
  let at = 0;
  for (let length; (length = lengthAt(bytes, at)) > 0; at += 8 + length) {
    frames.push(parseSafetensors(bytes.subarray(at + 8, at + 8 + length)));
  }
  assert.equal(at + 8, bytes.length);
  return frames;
}

const [FLOAT, UINT8, INT64] = [1, 2, 7];

/** Random weights on every input, and the baseline's logit, so that it plays tolerably. */
export function planesModel(
  rules,
  metadata: Record<string, string>,
  { type = "uint8", rows = "rows", shape = planeShapeOf(rules) } = {},
): Uint8Array {
  const random = new Random(1);
  const cells = shape.reduce((a, b) => a * b);
  const weights = (name, inputs, scale) => ({
    name,
    dims: [inputs, 3],
    dataType: FLOAT,
    floatData: Array.from({ length: 3 * inputs }, () => scale * (random.float() - 0.5)),
  });
  const port = (name, elemType, dims) => ({
    name,
    type: {
      tensorType: {
        elemType,
        shape: { dim: dims.map((dim) => dim === "rows" ? { dimParam: dim } : { dimValue: dim }) },
      },
    },
  });
  const node = (opType, input, output, attributes = {}) => ({
    opType,
    input,
    output: [output],
    attribute: Object.entries(attributes).map(([name, i]) => ({ name, i, type: 2 })),
  });
  const ofFeatures = weights("v", FEATURES, 0.01);
  ofFeatures.floatData[0] = 4;
  return onnx.onnx.ModelProto.encode({
    irVersion: 8,
    opsetImport: [{ domain: "", version: 17 }],
    metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value })),
    graph: {
      name: "test",
      initializer: [weights("w", cells, 2e-5), ofFeatures, {
        name: "order",
        dims: [4],
        dataType: INT64,
        int64Data: [0, 1, 2, 0],
      }],
      node: [
        node("Cast", ["planes"], "floats", { to: FLOAT }),
        node("Flatten", ["floats"], "flat"),
        node("MatMul", ["flat", "w"], "a"),
        node("MatMul", ["features", "v"], "b"),
        node("Add", ["a", "b"], "logits"),
        node("Softmax", ["logits"], "chances"),
        node("Gather", ["chances", "order"], "rating", { axis: 1 }),
      ],
      input: [
        port("features", FLOAT, [rows, FEATURES]),
        port("planes", { uint8: UINT8, float32: FLOAT, int64: INT64 }[type], [rows, ...shape]),
      ],
      output: [port("rating", FLOAT, [rows, 4])],
    },
  }).finish();
}
