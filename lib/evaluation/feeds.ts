// From an encoder's rows to the inputs that a model's graph declares.
import { InputError, quote } from "../base/errors.ts";
import { FEATURES } from "./columns.ts";
import type { PlaneShape } from "./planes.ts";
import type { Feed, Port } from "./providers/session.ts";

/**
 * Refuses a graph that its encoder cannot feed. One may leave out an input that it has no use for,
 * and may take the planes as floats, which then have the bytes' values.
 */
export function feedsOf(
  modelName: string,
  ports: readonly Port[],
  planeShape: PlaneShape | undefined,
): (features: Float32Array, planes?: Uint8Array) => Record<string, Feed> {
  const offers = new Map<string, Offer>([["features", { types: ["float32"], shape: [FEATURES] }]]);
  if (planeShape) offers.set("planes", { types: ["uint8", "float32"], shape: planeShape });
  for (const port of ports) {
    const fault = faultOf(port, offers);
    if (fault) throw new InputError(`${modelName}: Its input ${quote(port.name)} ${fault}`);
  }
  return (features, planes) =>
    Object.fromEntries(ports.map(({ name, type }) => {
      const values = name === "planes" ? planes! : features;
      const data = name === "planes" && type === "float32" ? new Float32Array(values) : values;
      const dims = [features.length / FEATURES, ...offers.get(name)!.shape];
      return [name, { data, dims }];
    }));
}

interface Offer {
  readonly types: readonly string[];
  /** Of one row. */
  readonly shape: readonly number[];
}

function faultOf({ name, type, shape = [] }: Port, offers: Map<string, Offer>): string | undefined {
  const offer = offers.get(name);
  if (!offer) return `is not one that its encoder gives: ${[...offers.keys()].join(", ")}`;
  if (!offer.types.includes(type!)) return `must be ${offer.types.join(" or ")}, not ${type}`;
  if (shape.length === 0) return undefined;
  const isFree = (length: number | string): boolean => typeof length === "string" || length < 0;
  const [rows, ...rest] = shape;
  const fits = rest.length === offer.shape.length &&
    rest.every((length, axis) => isFree(length) || length === offer.shape[axis]);
  if (!fits) return `must be [rows, ${offer.shape.join(", ")}], not [${shape.join(", ")}]`;
  if (!isFree(rows)) return `is fixed at ${rows} rows; export it with the first axis dynamic`;
}
