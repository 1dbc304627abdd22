// Small supervised tasks that show what a network can learn of a lexicon, and what it must be told.
import { clamp, rounded } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import type { Network, Shape } from "../../evaluation/network/network.ts";
import { formatOnnx } from "../../evaluation/onnx_file.ts";
import type { Examples, Task } from "../perceptron.ts";

const ROWS_A_CHUNK = 2048;
const HELD_OUT_ROWS = 10_000;

/** Smaller chances would make gradients subnormal, on which processors are very slow. */
const LEAST_LOGIT = -20;

const LAYERS = [128, 64, 32];

/** One thing to predict: one of so many classes, or a number in units of `scale`. */
export type Head =
  & { readonly name: string }
  & ({ readonly classes: number } | { readonly scale: number });

export interface Example {
  /** The inputs that are 1. */
  readonly active: readonly number[];
  /** One for each head. */
  readonly targets: readonly number[];
}

export interface Probe {
  readonly name: string;
  readonly inputs: number;
  readonly heads: readonly Head[];
  /** Some examples. None that is held out may ever be drawn for training. */
  draw(random: Random, heldOut: boolean): Example[];
}

/** What one head made of one row. */
interface Verdict {
  readonly loss: number;
  readonly guess: number;
}

export class ProbeTask implements Task {
  readonly name: string;
  readonly shape: Shape;
  readonly #probe: Probe;
  readonly #seed: number;
  readonly #rows: number;
  readonly #metadata: Record<string, string>;
  #heldOut?: Examples;

  constructor(probe: Probe, seed: number, rows: number, metadata: Record<string, string>) {
    this.name = probe.name;
    this.shape = [probe.inputs, ...LAYERS];
    this.#probe = probe;
    this.#seed = seed;
    this.#rows = rows;
    this.#metadata = metadata;
  }

  *chunks(generation: number, skip: number): Generator<Examples> {
    for (let chunk = skip; chunk * ROWS_A_CHUNK < this.#rows; chunk++) {
      const count = Math.min(ROWS_A_CHUNK, this.#rows - chunk * ROWS_A_CHUNK);
      yield this.#examples(count, new Random(this.#seed, generation, chunk, 1), false);
    }
  }

  loss(network: Network, row: number, targets: Float32Array, at: number): number {
    return this.#judge(network, row * LAYERS.at(-1)!, targets, at).reduce(
      (sum, { loss }) => sum + loss,
      0,
    );
  }

  onnx({ shape, average: weights }: Network): Uint8Array {
    return formatOnnx({ shape, weights }, this.#metadata, false);
  }

  /** The baseline always guesses the commonest class, or the median. */
  assess(_: number, network: Network): object {
    const { heads } = this.#probe;
    const { inputs, targets } = this.#heldOut ??= this.#examples(
      HELD_OUT_ROWS,
      new Random(this.#seed, 0, 0, 1),
      true,
    );
    const guesses: number[][] = [];
    network.forEachOutput(inputs, (row, from) => {
      guesses.push(
        this.#judge(network, from, targets, row * heads.length).map(({ guess }) => guess),
      );
    });
    const figures = heads.map((head, index) => {
      const truths = guesses.map((_, row) => targets[row * heads.length + index]);
      const meanOf = (measure: (truth: number, row: number) => number): number =>
        rounded(
          truths.reduce((sum, truth, row) => sum + measure(truth, row), 0) / truths.length,
          4,
        );
      if ("scale" in head) {
        const median = truths.toSorted((a, b) => a - b)[truths.length >> 1];
        const error = meanOf((truth, row) => Math.abs(truth - guesses[row][index]));
        return [head.name, { error, baseline: meanOf((truth) => Math.abs(truth - median)) }];
      }
      const shares = Array.from(
        { length: head.classes },
        (_, kind) => meanOf((truth) => Number(truth === kind)),
      );
      return [head.name, {
        accuracy: meanOf((truth, row) => Number(truth === guesses[row][index])),
        baseline: Math.max(...shares),
      }];
    });
    return { ...figures[0][1] as object, heldOut: Object.fromEntries(figures) };
  }

  #examples(count: number, random: Random, heldOut: boolean): Examples {
    const { inputs: width, heads } = this.#probe;
    const examples = {
      inputs: new Float32Array(count * width),
      targets: new Float32Array(count * heads.length),
    };
    for (let row = 0; row < count;) {
      for (const { active, targets } of this.#probe.draw(random, heldOut).slice(0, count - row)) {
        for (const input of active) examples.inputs[row * width + input] = 1;
        examples.targets.set(targets, row++ * heads.length);
      }
    }
    return examples;
  }

  /** Cross-entropy for a class, and Huber's loss for a number. Sets the outputs' slopes. */
  #judge(
    { outputs, outputSlopes }: Network,
    from: number,
    targets: Float32Array,
    at: number,
  ): Verdict[] {
    return this.#probe.heads.map((head) => {
      const target = targets[at++];
      if ("scale" in head) {
        const error = outputs[from] - target / head.scale;
        const slope = outputSlopes[from] = clamp(error, -1, 1);
        return { loss: slope * (error - slope / 2), guess: outputs[from++] * head.scale };
      }
      const logits = outputs.subarray(from, from + head.classes);
      const highest = Math.max(...logits);
      const total = logits.reduce((sum, logit) => sum + Math.exp(logit - highest), 0);
      logits.forEach((logit, kind) =>
        outputSlopes[from++] = Math.exp(Math.max(logit - highest, LEAST_LOGIT)) / total -
          Number(kind === target)
      );
      return { loss: Math.log(total) + highest - logits[target], guess: logits.indexOf(highest) };
    });
  }
}

/** One in ten, by what it is, so that it falls on the same side however often it is drawn. */
export function isHeldOut(tiles: readonly number[]): boolean {
  return new Random(...tiles).below(10) === 0;
}

/** For each tile, an input for its first copy, its second and its third. */
export function copyInputs(rack: readonly number[], first: number): number[] {
  return rack.map((tile, at) => first + 3 * tile + Math.min(2, at - rack.indexOf(tile)));
}
