// The network that `train position` trains: its kind, its shape, and where it starts.
import { quote, UsageError } from "../../lib/base/errors.ts";
import { anyText, oneOf, type Parser, wholeNumber } from "../../lib/base/options.ts";
import { Random } from "../../lib/base/random.ts";
import { type FlagValues, optionalFlag } from "../../lib/cli/flags.ts";
import { reporter } from "../../lib/cli/messages.ts";
import { modelPathOf } from "../../lib/cli/models.ts";
import { checkProvider } from "../../lib/evaluation/model.ts";
import { MAX_LAYER_WIDTH, OUTPUT_BLOCK } from "../../lib/evaluation/network/kernel_layout.ts";
import { layerStarts } from "../../lib/evaluation/network/network.ts";
import { canWiden, widened } from "../../lib/evaluation/network/widen.ts";
import { planeShapeOf } from "../../lib/evaluation/planes.ts";
import { RUNTIME_PROVIDERS } from "../../lib/evaluation/providers/onnxruntime.ts";
import { openGpu } from "../../lib/host/gpu.ts";
import type { Engine } from "../../lib/movegen/engine.ts";
import { USUAL_TOWER, weightCount } from "../../lib/train/board/layout.ts";
import { BoardLearner } from "../../lib/train/board/learner.ts";
import { BATCH_STEP, checkBatch, USUAL_BATCH } from "../../lib/train/board/network.ts";
import type { Learner } from "../../lib/train/learner.ts";
import { perceptronLearner } from "../../lib/train/perceptron.ts";
import type { PositionPlan } from "../../lib/train/position/plan.ts";
import {
  type NetworkShape,
  openStart,
  perceptronShape,
  USUAL_LAYERS,
} from "../../lib/train/position/start.ts";
import { PositionTask } from "../../lib/train/position/task.ts";
import type { Settings } from "../../lib/train/run_types.ts";

const MAX_LAYERS = 8;
const MAX_WEIGHTS = 30_000_000;

const GRAPH_PROVIDERS = ["webgpu", ...RUNTIME_PROVIDERS] as const;

function multipleOf(step: number, most: number): Parser<number> {
  return (text) => {
    const value = wholeNumber(step, most)(text.trim());
    if (value % step === 0) return value;
    throw new UsageError(`Expected a multiple of ${step}, not ${quote(text)}`);
  };
}

function parseLayers(text: string): number[] {
  const layers = text.split(",").map(multipleOf(OUTPUT_BLOCK, MAX_LAYER_WIDTH));
  if (layers.length <= MAX_LAYERS) return layers;
  throw new UsageError(`Expected at most ${MAX_LAYERS} layers, not ${layers.length}`);
}

const BOARD_FLAGS = {
  channels: optionalFlag(
    "N",
    `board: the tower's width (default: ${USUAL_TOWER.channels})`,
    wholeNumber(1, 512),
  ),
  blocks: optionalFlag(
    "N",
    `board: its residual blocks (default: ${USUAL_TOWER.blocks})`,
    wholeNumber(0, 40),
  ),
  batch: optionalFlag(
    "N",
    `board: rows in each step (default: ${USUAL_BATCH})`,
    multipleOf(BATCH_STEP, 2048),
  ),
  provider: optionalFlag(
    GRAPH_PROVIDERS.join("|"),
    "board: what runs the model in its matches (default: webgpu)",
    oneOf(...GRAPH_PROVIDERS),
  ),
};

export const NETWORK_FLAGS = {
  network: optionalFlag(
    "perceptron|board",
    "board adds a residual tower over the planes, and trains on the GPU (default: perceptron)",
    oneOf("perceptron", "board"),
  ),
  layers: optionalFlag(
    "N,N,…",
    `widths of the hidden layers over the features (default: ${USUAL_LAYERS})`,
    parseLayers,
  ),
  ...BOARD_FLAGS,
  start: optionalFlag(
    "PATH|shipped",
    "begin with this model's shape and weights; --layers may widen a perceptron",
    anyText,
  ),
  siblings: optionalFlag(
    "N",
    "perceptron: learn from rollouts of N rival moves at each turn (default: from the move made)",
    wholeNumber(2, 30),
  ),
};

type NetworkFlags = FlagValues<typeof NETWORK_FLAGS>;

export interface ChosenNetwork {
  /** What a run must not change. */
  readonly settings: Settings;
  /** What it opens ends with `stack`. */
  learnerFor(plan: PositionPlan, stack: DisposableStack): Learner | Promise<Learner>;
}

function shapeOfRun({ layers = `${USUAL_LAYERS}`, channels, blocks }: Settings): NetworkShape {
  return { layers: parseLayers(`${layers}`), channels, blocks } as NetworkShape;
}

function checkFits(flags: NetworkFlags, start: NetworkShape): void {
  const { network, start: name } = flags;
  if (network === "perceptron" && start.channels !== undefined) {
    throw new UsageError(`${quote(name!)} is a board network, and cannot start a perceptron`);
  }
  for (const key of ["layers", "channels", "blocks"] as const) {
    const [wanted, found] = [flags[key], start[key]];
    if (wanted === undefined || found === undefined || `${wanted}` === `${found}`) continue;
    const isPerceptron = network !== "board" && start.channels === undefined;
    if (isPerceptron && key === "layers" && canWiden(start.layers, flags.layers!)) continue;
    throw new UsageError(`--${key} is ${wanted}, but ${quote(name!)} has ${found}`);
  }
}

function checkSize(weights: number): void {
  if (weights <= MAX_WEIGHTS) return;
  throw new UsageError(`That network has ${weights} weights; the limit is ${MAX_WEIGHTS}`);
}

/** A run that has `stored` settings no longer needs the model that it started from. */
export async function networkOf(
  engine: Engine,
  flags: NetworkFlags,
  stored?: Settings,
): Promise<ChosenNetwork> {
  const start = flags.start === undefined || stored
    ? undefined
    : await openStart(engine, modelPathOf(flags.start), reporter);
  if (start) checkFits(flags, start);
  const known = start ?? (flags.start !== undefined && stored ? shapeOfRun(stored) : undefined);
  const { network = known?.channels ? "board" : "perceptron" } = flags;
  const layers = flags.layers ?? known?.layers ?? USUAL_LAYERS;
  const perceptron = perceptronShape({ layers });
  // Runs from before these flags have none of these settings.
  const settings = {
    network: network === "board" ? network : undefined,
    start: flags.start,
    layers: `${layers}` === `${USUAL_LAYERS}` ? undefined : `${layers}`,
  };
  if (network === "perceptron") {
    const stray = Object.keys(BOARD_FLAGS).find((name) =>
      flags[name as keyof NetworkFlags] !== undefined
    );
    if (stray) throw new UsageError(`--${stray} is for --network board`);
    checkSize(layerStarts(perceptron).at(-1)!);
    return {
      settings: { ...settings, siblings: flags.siblings },
      learnerFor: (plan, stack) =>
        perceptronLearner(
          stack.use(new PositionTask(plan, perceptron, flags.siblings)),
          start &&
            widened(start.weights, perceptronShape(start), perceptron, new Random(plan.seed)),
        ),
    };
  }
  if (flags.siblings) throw new UsageError("--siblings is for --network perceptron");
  const channels = flags.channels ?? known?.channels ?? USUAL_TOWER.channels;
  const blocks = flags.blocks ?? known?.blocks ?? USUAL_TOWER.blocks;
  const { batch = USUAL_BATCH, provider = "webgpu" } = flags;
  const shape = { planes: planeShapeOf(engine.rules), channels, blocks, perceptron };
  checkSize(weightCount(shape));
  if (provider !== "webgpu") await checkProvider(provider);
  const gpu = await openGpu();
  checkBatch(gpu, shape, batch);
  if (gpu.isSoftware) {
    reporter.warn(`WebGPU has only ${gpu.name}, which runs on the CPU and is very slow`);
  }
  return {
    settings: { ...settings, channels, blocks, batch },
    learnerFor: (plan) =>
      new BoardLearner({ ...plan, gpu, shape, batch, provider, start: start?.weights }),
  };
}
