// A board network in training. Its weights stay on the GPU between checkpoints.
import { InputError } from "../../base/errors.ts";
import { batches, sum } from "../../base/numbers.ts";
import { type Rating, ratingOf } from "../../evaluation/head.ts";
import { sharesOfStep, WEIGHT_DECAY } from "../../evaluation/network/network.ts";
import { type Gpu, type Untyped, upload } from "../../host/gpu.ts";
import { TD_TARGETS } from "../../rows/td.ts";
import type { Rows } from "../../rows/tensors.ts";
import { leastCrossEntropy, WIN_WEIGHT } from "../position/targets.ts";
import { type BoardShape, type Part, partsOf } from "./layout.ts";
import { type Arrays, forward, type Inputs, loss, type Targets } from "./passes.ts";

/** Bytes go to the GPU four at a time, so a batch is a multiple of this. */
export const BATCH_STEP = 4;
export const USUAL_BATCH = 256;

/** Mesa's software driver ends a shader's loops after so many rounds, and says nothing. */
const SOFTWARE_ROUNDS = 65_535;

const KEPT = ["weights", "firstMoments", "secondMoments", "average"] as const;

type State = Record<typeof KEPT[number], Arrays>;

export type BoardInputs = Pick<Rows, "count" | "features" | "planes">;
export type BoardExamples = BoardInputs & Pick<Rows, "td" | "nextScores" | "nextSquares">;

/** Refuses a batch whose sums this GPU cannot hold. */
export function checkBatch(gpu: Gpu, { planes, channels }: BoardShape, batch: number): void {
  const squares = planes[1] * planes[2];
  const rowBytes = Float32Array.BYTES_PER_ELEMENT * squares * Math.max(planes[0], channels);
  const rows = Math.min(
    gpu.maxBytes / rowBytes,
    gpu.isSoftware ? SOFTWARE_ROUNDS / squares : Infinity,
  );
  const most = BATCH_STEP * Math.floor(rows / BATCH_STEP);
  if (batch > most) {
    throw new InputError(`${gpu.name} can take a batch of ${most} rows, not ${batch}`);
  }
}

/** The state of a network that has taken no step. */
export function stateOfWeights(weights: Float32Array): Float32Array[] {
  const zeros = new Float32Array(weights.length);
  return [weights, zeros, zeros, weights];
}

/** One step of AdamW, as the perceptron's kernel takes it. `pace` has the rate and the three shares. */
function descend(
  { jax: { numpy: np } }: Gpu,
  state: State,
  gradients: Arrays,
  pace: Untyped,
): State {
  const blend = (old: Untyped, value: Untyped, share: number): Untyped =>
    old.ref.add(value.sub(old).mul(pace.ref.slice(share)));
  const next: State = { weights: {}, firstMoments: {}, secondMoments: {}, average: {} };
  for (const [name, gradient] of Object.entries(gradients)) {
    const old = state.weights[name];
    const first = next.firstMoments[name] = blend(state.firstMoments[name], gradient.ref, 1);
    const second = next.secondMoments[name] = blend(
      state.secondMoments[name],
      np.square(gradient),
      2,
    );
    const pull = first.ref.div(np.sqrt(second.ref).add(1e-6)).add(old.ref.mul(WEIGHT_DECAY));
    next.weights[name] = old.sub(pull.mul(pace.ref.slice(0)));
    next.average[name] = blend(state.average[name], next.weights[name].ref, 3);
  }
  pace.dispose();
  return next;
}

export class BoardNetwork {
  readonly shape: BoardShape;
  readonly #gpu: Gpu;
  readonly #batch: number;
  readonly #parts: Part[];
  readonly #forward: (weights: Arrays, inputs: Inputs) => Untyped;
  readonly #step: (
    state: State,
    inputs: Inputs,
    targets: Targets,
    pace: Untyped,
  ) => [State, Untyped];
  #state!: State;

  /** Its shaders are compiled for exactly `batch` rows. It must be given a state before any work. */
  constructor(gpu: Gpu, shape: BoardShape, batch: number) {
    const { jit, tree, valueAndGrad } = gpu.jax;
    this.shape = shape;
    this.#gpu = gpu;
    this.#batch = batch;
    this.#parts = partsOf(shape);
    this.#forward = jit((weights: Arrays, inputs: Inputs) => {
      const [outputs, squares] = forward(gpu, shape, weights, inputs);
      squares.dispose();
      return outputs;
    });
    this.#step = jit((state: State, inputs: Inputs, targets: Targets, pace: Untyped) => {
      const lossOf = (weights: Arrays): Untyped => loss(gpu, shape, weights, inputs, targets);
      const [value, gradients] = valueAndGrad(lossOf)(tree.ref(state.weights));
      return [descend(gpu, state, gradients, pace), value];
    });
  }

  /** All that training must keep: the weights, their two moments, and their average over recent steps. */
  state(): Promise<Float32Array[]> {
    return this.#gpu.run(() => Promise.all(KEPT.map((kept) => this.#download(kept))));
  }

  setState(arrays: readonly Float32Array[]): Promise<void> {
    const { numpy, tree } = this.#gpu.jax;
    const arraysOf = (values: Float32Array): Arrays =>
      Object.fromEntries(this.#parts.map((
        { name, dims, start, end },
      ) => [name, numpy.array(values.slice(start, end), { shape: dims })]));
    return this.#gpu.run(() => {
      if (this.#state) tree.dispose(this.#state);
      this.#state = Object.fromEntries(
        KEPT.map((kept, at) => [kept, arraysOf(arrays[at])]),
      ) as State;
      return Promise.resolve();
    });
  }

  /** What a trained network uses. */
  average(): Promise<Float32Array> {
    return this.#gpu.run(() => this.#download("average"));
  }

  /** By the average weights. */
  rate(rows: BoardInputs): Promise<Rating[]> {
    const [features, width] = [this.shape.perceptron[0], this.shape.perceptron.at(-1)!];
    const rateBatch = async (batch: number[]): Promise<Rating[]> => {
      const weights = this.#gpu.jax.tree.ref(this.#state.average);
      const outputs = await this.#forward(weights, this.#inputs(rows, batch)).data();
      return batch.map((row, at) => ratingOf(rows.features, row * features, outputs, at * width));
    };
    const parts = batches(0, rows.count, this.#batch)
      .map(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at));
    return this.#gpu.run(async () => (await Promise.all(parts.map(rateBatch))).flat());
  }

  /** One step for each batch of row numbers, the first being step `firstStep`. Gives the summed loss. */
  learn(
    rows: BoardExamples,
    plan: readonly number[][],
    rate: number,
    firstStep: number,
  ): Promise<number> {
    const learnBatch = async (batch: number[], index: number): Promise<number> => {
      const targets = {
        td: this.#gather(rows.td, rows.count, batch),
        nextScores: this.#gather(rows.nextScores, rows.count, batch),
        nextSquares: this.#gather(rows.nextSquares, rows.count, batch),
        counts: upload(this.#gpu, new Float32Array(batch.length).fill(1), this.#batch),
      };
      const pace = upload(this.#gpu, Float32Array.of(rate, ...sharesOfStep(firstStep + index)));
      let value: Untyped;
      [this.#state, value] = this.#step(this.#state, this.#inputs(rows, batch), targets, pace);
      const least = sum(batch.map((row) => leastCrossEntropy(rows.td[row * TD_TARGETS])));
      return (await value.data())[0] - WIN_WEIGHT * least;
    };
    // All steps are sent before any is waited for.
    return this.#gpu.run(async () => sum(await Promise.all(plan.map(learnBatch))));
  }

  #inputs({ count, features, planes }: BoardInputs, batch: readonly number[]): Inputs {
    return {
      features: this.#gather(features, count, batch),
      planes: this.#gather(planes!, count, batch),
    };
  }

  #gather(tensor: Float32Array | Uint8Array, count: number, batch: readonly number[]): Untyped {
    const width = tensor.length / count;
    const gathered = new (tensor instanceof Uint8Array ? Uint8Array : Float32Array)(
      this.#batch * width,
    );
    batch.forEach((row, at) =>
      gathered.set(tensor.subarray(row * width, (row + 1) * width), at * width)
    );
    return upload(this.#gpu, gathered);
  }

  async #download(kept: keyof State): Promise<Float32Array> {
    const values = new Float32Array(this.#parts.at(-1)!.end);
    await Promise.all(
      this.#parts.map(async ({ name, start }) =>
        values.set(await this.#state[kept][name].ref.data(), start)
      ),
    );
    return values;
  }
}
