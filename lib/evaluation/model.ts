// A position model: its file, and what runs it.
import { at, InputError, ModelError, quote } from "../base/errors.ts";
import { type Reporter, SILENT } from "../base/reporter.ts";
import { counted } from "../base/text.ts";
import { readFile } from "../host/files.ts";
import { fileURLToPath, resolve } from "../host/paths.ts";
import type { Engine } from "../movegen/engine.ts";
import { requireWordMap } from "../movegen/word_map.ts";
import { checkRatings } from "./checks.ts";
import { encoderMetadata, type EncoderName, encoderOf } from "./encoder.ts";
import { FEATURES } from "./features.ts";
import { feedsOf } from "./feeds.ts";
import { HEAD_OUTPUTS, type Rating, ratingOf } from "./head.ts";
import { Network } from "./network/network.ts";
import { OUTPUT_NAME, parseOnnx, type Weights } from "./onnx_file.ts";
import { type PlaneShape, planeShapeOf } from "./planes.ts";
import { openSession, type Provider, PROVIDERS } from "./providers/providers.ts";
import { openWinTable, type WinTable } from "./win_table.ts";

const SHIPPED = new URL("../../lexica/position.onnx", import.meta.url);
const MAX_MODEL_BYTES = 512 * 2 ** 20;

export { type Provider, PROVIDERS };

/** Plain data, so it can cross to a worker. */
export type Model =
  & { readonly winTable: WinTable }
  /** Only if its encoder is `planes`. */
  & { readonly planeShape?: PlaneShape }
  & (
    | { readonly provider: "wasm"; readonly own: Weights; readonly path?: string }
    | { readonly provider: Exclude<Provider, "wasm">; readonly path: string }
  );

export interface ModelOptions {
  /** Our own model if absent. */
  path?: string;
  /** If absent, `wasm` where it can run the model, else `cpu`. */
  provider?: Provider;
  /** Use a model that was trained on another lexicon with the same tiles, as ours always may be. */
  anyLexicon?: boolean;
  reporter?: Reporter;
}

/** What a model's file must say of itself to be used with this engine. */
export function modelMetadata(
  { lexicon, rules }: Engine,
  encoder: EncoderName = "features",
): Record<string, string> {
  return {
    ...encoderMetadata(encoder),
    lexicon: lexicon.name,
    tiles: rules.tiles.name,
    board: rules.layout.name,
    variant: rules.variant,
  };
}

function blameModel(error: unknown): never {
  throw error instanceof InputError ? new ModelError(error.message) : error;
}

async function readModel(
  path: string,
  name: string,
): Promise<ReturnType<typeof parseOnnx> & { encoder: EncoderName }> {
  const bytes = await readFile(path, MAX_MODEL_BYTES);
  const parsed = at(name, () => parseOnnx(bytes));
  return { ...parsed, encoder: encoderOf(parsed.metadata, name) };
}

export async function openModel(engine: Engine, options: ModelOptions = {}): Promise<Model> {
  const { path = fileURLToPath(SHIPPED), reporter = SILENT } = options;
  const anyLexicon = options.anyLexicon || resolve(path) === fileURLToPath(SHIPPED);
  const name = options.path ?? "The shipped model";
  const { metadata, own, encoder } = await readModel(path, name).catch(blameModel);
  for (const [key, wanted] of Object.entries(modelMetadata(engine, encoder))) {
    const found = metadata[key];
    const isOptional = key !== "lexicon";
    if (found?.toLowerCase() === wanted.toLowerCase() || (found === undefined && isOptional)) {
      continue;
    }
    if (found === undefined) throw new InputError(`${name} has no "${key}" in its metadata`);
    if (key === "lexicon" && anyLexicon) continue;
    const remedy = key === "lexicon"
      ? "; name that with --lexicon, or allow this one with --any-lexicon (for a player, any-lexicon=true)"
      : "";
    throw new InputError(
      `${name} is for the ${key} ${quote(found)}, not ${quote(wanted)}${remedy}`,
    );
  }
  await requireWordMap(engine, reporter);
  const winTable = await openWinTable();
  const isOwn = own?.shape[0] === FEATURES;
  const { provider = isOwn ? "wasm" : "cpu" } = options;
  const planeShape = encoder === "planes" ? planeShapeOf(engine.rules) : undefined;
  if (provider !== "wasm") return { winTable, provider, path, planeShape };
  if (isOwn) return { winTable, provider, own, path: options.path };
  throw new InputError(`${name} has a graph of its own, which the provider wasm cannot run`);
}

/** Says now, and not after hours of training, if a provider cannot run here. */
export async function checkProvider(provider: Exclude<Provider, "wasm">): Promise<void> {
  // From a URL, that is what brings the file here.
  await readFile(fileURLToPath(SHIPPED), MAX_MODEL_BYTES);
  await openSession(fileURLToPath(SHIPPED), provider);
}

/** Rates each row of features. A model with a `planeShape` needs the rows' planes too. */
export interface Runner {
  (rows: Float32Array, planes?: Uint8Array): Rating[] | Promise<Rating[]>;
  /** Rows that are written here, from its start, need not be copied. */
  readonly room?: Float32Array;
}

export function networkRunner(network: Network): (rows: Float32Array) => Rating[] {
  return (rows) => {
    const ratings: Rating[] = [];
    network.forEachOutput(
      rows,
      (row, from) => ratings.push(ratingOf(rows, row * FEATURES, network.outputs, from)),
      HEAD_OUTPUTS,
    );
    return ratings;
  };
}

/** The runner refuses the model as soon as it gives a rating that cannot be one. */
export async function openRunner(model: Model): Promise<Runner> {
  const name = model.path ?? "The model";
  if (model.provider === "wasm") {
    const network = await Network.openFrozen(model.own.shape, model.own.weights);
    const run = networkRunner(network);
    const runChecked: Runner = (rows) => checkRatings(run(rows), name);
    return Object.assign(runChecked, { room: network.inputs });
  }
  const run = await runtimeRunner(model.path, model.provider, model.planeShape).catch(blameModel);
  return async (rows, planes) => checkRatings(await run(rows, planes), name);
}

async function runtimeRunner(
  path: string,
  provider: Exclude<Provider, "wasm">,
  planeShape?: PlaneShape,
): Promise<Runner> {
  const session = await openSession(path, provider);
  const feeds = feedsOf(path, session.ports, planeShape);
  return async (rows, planes) => {
    const count = rows.length / FEATURES;
    const data = await session.run(feeds(rows, planes), OUTPUT_NAME);
    if (!data) throw new ModelError(`${quote(path)} has no output "${OUTPUT_NAME}"`);
    if (data.length !== 4 * count) {
      throw new ModelError(
        `${quote(path)} gave ${counted(data.length, "number")} for ${counted(count, "row")}; ` +
          `its output "${OUTPUT_NAME}" must have the shape [rows, 4]`,
      );
    }
    return Array.from({ length: count }, (_, row) => {
      const [win, draw, loss, spread] = data.subarray(4 * row, 4 * row + 4);
      return { win, draw, loss, spread };
    });
  };
}
