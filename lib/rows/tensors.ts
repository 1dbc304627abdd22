// What a row holds: a model's inputs for one move, what came of the move, and where it is from.
import { FEATURES } from "../evaluation/columns.ts";
import type { EncoderName } from "../evaluation/encoder.ts";
import { planeShapeOf } from "../evaluation/planes.ts";
import type { Rules } from "../rules/rules.ts";

/** By their names in safetensors. */
export const ARRAYS = { F32: Float32Array, I32: Int32Array, U8: Uint8Array } as const;

export type Dtype = keyof typeof ARRAYS;

/** In `move`. The word's tiles follow. */
export const MOVE_KINDS = ["play", "exchange", "pass"] as const;
export const MOVE_HEAD = 4;

/** A length that depends on the rules: the planes, the board's side, or a move's bytes. */
type Length = number | "C" | "S" | "4 + S";

/**
 * Each tensor's type, the shape of one row, and its meaning. All is seen from the mover's side.
 * The widest types come first, so that in a file each tensor starts on a multiple of its size.
 */
export const TENSORS = {
  features: ["F32", [FEATURES], "a model's input: the columns below"],
  result: ["F32", [], "1 for a win, 0.5 for a draw, 0 for a loss"],
  spread: ["F32", [], "the final spread"],
  td: ["F32", [3], "the luck-free temporal-difference target: result, chance of a draw, spread"],
  luck: ["F32", [], "the points of luck that `td` has taken off, up to the mover's next turn"],
  nextScores: ["F32", [2], "the score of the opponent's next turn, then of the mover's; 0 if none"],
  rating: ["F32", [4], "what the model behind `td` says: win, draw, loss and spread"],
  score: ["F32", [], "the move's score"],
  equity: ["F32", [], "its static equity"],
  game: ["I32", [], "the number of the game or position in the input, from 1"],
  turn: ["I32", [], "from 1; 0 for a position that does not say"],
  player: ["U8", [], "the mover's seat: 0 or 1"],
  played: ["U8", [], "1 for the move that was made, 0 for another candidate"],
  transposed: ["U8", [], "1 if rows and columns are swapped"],
  move: [
    "U8",
    ["4 + S"],
    "0 for a play, 1 for an exchange, 2 for a pass; row and column from 0; 1 if down; the tiles",
  ],
  nextSquares: ["U8", [2, "S", "S"], "1 under the opponent's next play, then under the mover's"],
  planes: ["U8", ["C", "S", "S"], "a model's input, with `--encoder planes`: the planes below"],
} as const satisfies Record<string, readonly [Dtype, readonly Length[], string]>;

export type TensorName = keyof typeof TENSORS;

type Tensors = {
  readonly [Name in TensorName]: typeof ARRAYS[typeof TENSORS[Name][0]]["prototype"];
};

/** Each tensor has `count` rows, one after another. Plain data, so it can cross from a worker. */
export type Rows =
  & { readonly count: number }
  & Omit<Tensors, "planes">
  & Partial<Pick<Tensors, "planes">>;

export interface TensorLayout {
  readonly name: TensorName;
  readonly dtype: Dtype;
  /** Of one row. */
  readonly shape: readonly number[];
  /** The numbers in one row. */
  readonly width: number;
}

export type RowLayout = readonly TensorLayout[];

export function rowLayout(rules: Rules, encoder: EncoderName): RowLayout {
  const [planes, size] = planeShapeOf(rules);
  const lengths = { "C": planes, "S": size, "4 + S": MOVE_HEAD + size };
  return (Object.keys(TENSORS) as TensorName[])
    .filter((name) => name !== "planes" || encoder === "planes")
    .map((name) => {
      const [dtype, given] = TENSORS[name];
      const shape = given.map((length) => typeof length === "number" ? length : lengths[length]);
      return { name, dtype, shape, width: shape.reduce((width, length) => width * length, 1) };
    });
}

export function bytesInRow(layout: RowLayout): number {
  return layout.reduce(
    (bytes, each) => bytes + each.width * ARRAYS[each.dtype].BYTES_PER_ELEMENT,
    0,
  );
}

function rowsOf(layout: RowLayout, count: number, make: (tensor: TensorLayout) => object): Rows {
  return { count, ...Object.fromEntries(layout.map((each) => [each.name, make(each)])) } as Rows;
}

export function allocateRows(layout: RowLayout, count: number): Rows {
  return rowsOf(layout, count, ({ dtype, width }) => new ARRAYS[dtype](count * width));
}

/** A view, not a copy. */
export function rowsBetween(layout: RowLayout, rows: Rows, start: number, end: number): Rows {
  return rowsOf(
    layout,
    end - start,
    ({ name, width }) => rows[name]!.subarray(start * width, end * width),
  );
}

export function copyRow(layout: RowLayout, from: Rows, row: number, to: Rows, place: number): void {
  for (const { name, width } of layout) {
    const [source, target] = [from[name]!, to[name]!];
    if (width > 8) target.set(source.subarray(row * width, (row + 1) * width), place * width);
    else for (let at = 0; at < width; at++) target[place * width + at] = source[row * width + at];
  }
}
