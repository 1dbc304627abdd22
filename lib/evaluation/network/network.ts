// A multi-layer perceptron in WebAssembly, whose source is in kernel/.
import { clamp, sum } from "../../base/numbers.ts";
import type { Random } from "../../base/random.ts";
import { borrow } from "../../host/loans.ts";
import {
  allocate,
  compileKernel,
  createSharedMemory,
  instantiate,
  scratchBytes,
} from "../../host/shared_memory.ts";
import { AVERAGE, GRADIENTS, MAX_ROWS, SLAB, STATE_PARTS, WEIGHTS } from "./kernel_layout.ts";

/** The widths of the input and of each layer. All but the first are multiples of `OUTPUT_BLOCK`. */
export type Shape = readonly number[];

export { MAX_ROWS };

// The share of each new value in a running mean.
const [FIRST_SHARE, SECOND_SHARE, AVERAGE_SHARE] = [0.1, 0.002, 0.0003];
export const WEIGHT_DECAY = 0.02;

interface Kernel {
  forward(...parameters: number[]): void;
  backward(...parameters: number[]): void;
  adam(...parameters: number[]): void;
}

/** Beyond the arrays: for the scratch area, and for alignment. */
const SPARE_BYTES = 2 ** 20;

/** Where each layer's weights start, and lastly how many there are. */
export function layerStarts(shape: Shape): number[] {
  const starts = [0];
  for (let layer = 1; layer < shape.length; layer++) {
    starts.push(starts[layer - 1] + (shape[layer - 1] + 1) * shape[layer]);
  }
  return starts;
}

function inSlabs(shape: Shape, weights: Float32Array): Float32Array {
  const [starts, slabs] = [layerStarts(shape), new Float32Array(weights.length)];
  for (let layer = 0, to = 0; layer < shape.length - 1; layer++) {
    const width = shape[layer + 1];
    for (let first = starts[layer]; first < starts[layer] + width; first += SLAB) {
      for (let from = first; from < starts[layer + 1]; from += width) {
        for (let each = 0; each < SLAB; each++) slabs[to++] = weights[from + each];
      }
    }
  }
  return slabs;
}

/**
 * For the two moments and the average. `step` counts from 1. Early steps weigh more in each mean,
 * which then needs no other correction.
 */
export function sharesOfStep(step: number): number[] {
  const shares = [FIRST_SHARE, SECOND_SHARE].map((share) => Math.max(share, 1 / step));
  return [...shares, clamp(8 / step, AVERAGE_SHARE, 1)];
}

export class Network {
  readonly shape: Shape;
  /** Room for `MAX_ROWS` rows each. */
  readonly inputs: Float32Array;
  readonly outputs: Float32Array;
  /** The loss's slope at each output, for `backward`. */
  readonly outputSlopes: Float32Array;
  /** All that training must keep: see kernel_layout.ts. */
  readonly state: Float32Array;
  /** The weights averaged over recent steps, which is what a trained network uses. */
  readonly average: Float32Array;
  readonly #kernel: Kernel;
  readonly #starts: number[];
  readonly #values: Float32Array[];
  readonly #slopes: Float32Array[];
  #isFrozen = false;

  /** With no weights it gives 0 for every input. */
  static async open(shape: Shape, weights?: Float32Array): Promise<Network> {
    const module = await compileKernel(new URL("./kernel.wasm", import.meta.url));
    const network = new Network(shape, module);
    if (weights) network.average.set(weights);
    return network;
  }

  /** One that is quicker to run, and can do nothing else. */
  static async openFrozen(shape: Shape, weights: Float32Array): Promise<Network> {
    const network = await Network.open(shape, inSlabs(shape, weights));
    network.#isFrozen = true;
    return network;
  }

  private constructor(shape: Shape, module: WebAssembly.Module) {
    const floatCount = STATE_PARTS * layerStarts(shape).at(-1)! + 2 * MAX_ROWS * sum(shape);
    const memory = createSharedMemory(floatCount * Float32Array.BYTES_PER_ELEMENT + SPARE_BYTES);
    const floats = (count: number): Float32Array => {
      const address = allocate(memory, count * Float32Array.BYTES_PER_ELEMENT);
      return new Float32Array(memory.buffer, address, count);
    };
    this.shape = shape;
    this.#kernel = instantiate<Kernel>(
      module,
      memory,
      borrow(memory, scratchBytes(module, memory)),
    );
    this.#starts = layerStarts(shape);
    this.state = floats(STATE_PARTS * this.#starts.at(-1)!);
    this.average = this.#part(AVERAGE);
    this.#values = shape.map((width) => floats(MAX_ROWS * width));
    this.#slopes = shape.map((width, layer) => floats(layer === 0 ? 0 : MAX_ROWS * width));
    this.inputs = this.#values[0];
    this.outputs = this.#values.at(-1)!;
    this.outputSlopes = this.#slopes.at(-1)!;
  }

  get weights(): Float32Array {
    return this.#part(WEIGHTS);
  }

  get gradients(): Float32Array {
    return this.#part(GRADIENTS);
  }

  /** Random hidden layers, and a last one of zeros. */
  initialise(random: Random): void {
    const { shape, weights } = this;
    for (let layer = 0; layer < shape.length - 2; layer++) {
      const reach = Math.sqrt(3 / shape[layer]);
      for (let at = 0; at < shape[layer] * shape[layer + 1]; at++) {
        weights[this.#starts[layer] + at] = reach * (2 * random.float() - 1);
      }
    }
    this.average.set(weights);
  }

  /** Of each row's outputs, only the first `used` are sure to be worked out. */
  forward(rows: number, weights: Float32Array = this.average, used = this.shape.at(-1)!): void {
    const { shape } = this;
    for (let layer = 0; layer < shape.length - 1; layer++) {
      const isHidden = layer < shape.length - 2;
      this.#kernel.forward(
        this.#values[layer].byteOffset,
        shape[layer],
        weights.byteOffset + 4 * this.#starts[layer],
        this.#values[layer + 1].byteOffset,
        shape[layer + 1],
        isHidden ? shape[layer + 1] : used,
        rows,
        Number(isHidden),
        Number(this.#isFrozen),
      );
    }
  }

  /** Runs any number of rows, which may be the first `inputs`. Shows each with its outputs' place. */
  forEachOutput(
    rows: Float32Array,
    visit: (row: number, from: number) => void,
    used?: number,
  ): void {
    const [width] = this.shape;
    const count = rows.length / width;
    for (let first = 0; first < count; first += MAX_ROWS) {
      const size = Math.min(MAX_ROWS, count - first);
      if (rows.buffer !== this.inputs.buffer) {
        this.inputs.set(rows.subarray(first * width, (first + size) * width));
      }
      this.forward(size, this.average, used);
      for (let row = 0; row < size; row++) visit(first + row, row * this.shape.at(-1)!);
    }
  }

  /** After `forward` with the `weights`, adds to the gradients. */
  backward(rows: number): void {
    const { shape, weights, gradients } = this;
    for (let layer = shape.length - 2; layer >= 0; layer--) {
      this.#kernel.backward(
        this.#values[layer].byteOffset,
        shape[layer],
        weights.byteOffset + 4 * this.#starts[layer],
        this.#slopes[layer + 1].byteOffset,
        shape[layer + 1],
        rows,
        gradients.byteOffset + 4 * this.#starts[layer],
        layer === 0 ? 0 : this.#slopes[layer].byteOffset,
      );
    }
  }

  descend(rate: number, step: number): void {
    this.#kernel.adam(
      this.state.byteOffset,
      this.#starts.at(-1)!,
      rate,
      WEIGHT_DECAY,
      ...sharesOfStep(step),
    );
  }

  #part(index: number): Float32Array {
    const count = this.#starts.at(-1)!;
    return this.state.subarray(index * count, (index + 1) * count);
  }
}
