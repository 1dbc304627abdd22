// The ways to show a model a move. Players and training rows both get their numbers here.
import { InputError, quote } from "../base/errors.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import type { Position } from "../rules/position.ts";
import { FEATURE_VERSION, FEATURES, FeatureWriter } from "./features.ts";
import { PlaneWriter } from "./plane_writer.ts";
import { type PlaneShape, planeShapeOf } from "./planes.ts";
import type { WinTable } from "./win_table.ts";

/** `planes` has the features beside its planes. */
export const ENCODER_NAMES = ["features", "planes"] as const;

export type EncoderName = typeof ENCODER_NAMES[number];

/** Raise one whenever the same state would give other numbers, and keep the old for old models. */
const VERSIONS: Record<EncoderName, number> = { features: FEATURE_VERSION, planes: 1 };

/** A model's inputs, row after row. */
export interface Inputs {
  readonly count: number;
  readonly features: Float32Array;
  readonly planes?: Uint8Array;
}

/** How a model's file, or a file of rows, names its encoder. */
export function encoderMetadata(encoder: EncoderName): Record<string, string> {
  return { encoder, encoderVersion: `${VERSIONS[encoder]}`, featureVersion: `${FEATURE_VERSION}` };
}

/** Models from before there were two encoders have only a `featureVersion`. */
export function encoderOf(metadata: Record<string, string>, modelName: string): EncoderName {
  const { featureVersion, encoder = featureVersion && "features" } = metadata;
  const found = ENCODER_NAMES.find((name) => name === encoder?.toLowerCase());
  if (found) return found;
  const fault = encoder ? `names the unknown encoder ${quote(encoder)}` : 'has no "encoder"';
  throw new InputError(
    `${modelName} ${fault} in its metadata; expected ${ENCODER_NAMES.join(" or ")}`,
  );
}

export function encoderNameOf(model: { readonly planeShape?: PlaneShape }): EncoderName {
  return model.planeShape ? "planes" : "features";
}

export class Encoder {
  readonly #features: FeatureWriter;
  readonly #planes?: PlaneWriter;
  readonly #cellsInRow: number;

  /** The engine must have its word map. */
  static async open(name: EncoderName, engine: Engine, winTable: WinTable): Promise<Encoder> {
    const planes = name === "planes" ? await PlaneWriter.open(engine) : undefined;
    return new Encoder(await FeatureWriter.open(engine, winTable), planes, engine);
  }

  private constructor(features: FeatureWriter, planes: PlaneWriter | undefined, { rules }: Engine) {
    this.#features = features;
    this.#planes = planes;
    this.#cellsInRow = planeShapeOf(rules).reduce((cells, length) => cells * length);
  }

  allocate(count: number): Inputs {
    const planes = this.#planes && new Uint8Array(count * this.#cellsInRow);
    return { count, features: new Float32Array(count * FEATURES), planes };
  }

  /** A view of the first rows. */
  first({ features, planes }: Inputs, count: number): Inputs {
    return {
      count,
      features: features.subarray(0, count * FEATURES),
      planes: planes?.subarray(0, count * this.#cellsInRow),
    };
  }

  /**
   * One row for each move, from `firstRow` on, with planes if `into` has them. No move may end the
   * game.
   */
  write(position: Position, moves: readonly RatedMove[], into: Inputs, firstRow: number): void {
    this.#features.write(position, moves, into.features, firstRow);
    if (into.planes) this.#planes!.write(position, moves, into.planes, firstRow);
  }
}
