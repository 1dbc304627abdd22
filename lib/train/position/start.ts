// A model for a new run to go on from.
import { InputError, quote } from "../../base/errors.ts";
import type { Reporter } from "../../base/reporter.ts";
import { FEATURES } from "../../evaluation/columns.ts";
import { openModel } from "../../evaluation/model.ts";
import { OUTPUT_BLOCK } from "../../evaluation/network/kernel_layout.ts";
import type { Shape } from "../../evaluation/network/network.ts";
import { readFile } from "../../host/files.ts";
import type { Engine } from "../../movegen/engine.ts";
import { parseBoardModel } from "../board/file.ts";

export const USUAL_LAYERS = [64, 32];

/** As the user gives it. Only a board network has a tower: channels and blocks. */
export interface NetworkShape {
  /** The perceptron's hidden layers. */
  readonly layers: readonly number[];
  readonly channels?: number;
  readonly blocks?: number;
}

export interface Start extends NetworkShape {
  readonly weights: Float32Array;
}

export function perceptronShape({ layers }: NetworkShape): Shape {
  return [FEATURES, ...layers, OUTPUT_BLOCK];
}

/** The shipped model if there is no path. It may be of another lexicon, with the same tiles. */
export async function openStart(
  engine: Engine,
  path: string | undefined,
  reporter: Reporter,
): Promise<Start> {
  const model = await openModel(engine, { path, anyLexicon: true, reporter });
  if (model.provider === "wasm") {
    const { shape, weights } = model.own;
    if (shape.at(-1) === OUTPUT_BLOCK) return { layers: shape.slice(1, -1), weights };
  } else if (model.planeShape) {
    const board = parseBoardModel(await readFile(model.path, Infinity), model.planeShape);
    if (board) {
      const { channels, blocks, perceptron } = board.shape;
      return { layers: perceptron.slice(1, -1), channels, blocks, weights: board.weights };
    }
  }
  throw new InputError(
    `${quote(path!)} has a graph of its own; a run can start only from a model of "train position"`,
  );
}
