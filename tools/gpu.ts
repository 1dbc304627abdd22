// Takes the measurements that need a GPU: it trains a board network, times it in training and on each
// provider, beside PyTorch, and plays it against the shipped model. Each result is a line of JSON.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../lib/base/errors.ts";
import { rounded } from "../lib/base/numbers.ts";
import { anyText, oneOf, wholeNumber } from "../lib/base/options.ts";
import { Random } from "../lib/base/random.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { valueFlag } from "../lib/cli/flags.ts";
import { writeRecord } from "../lib/cli/output.ts";
import type { Rating } from "../lib/evaluation/head.ts";
import { openModel, openRunner } from "../lib/evaluation/model.ts";
import { RUNTIME_PROVIDERS } from "../lib/evaluation/providers/onnxruntime.ts";
import { readFile } from "../lib/host/files.ts";
import { openGpu } from "../lib/host/gpu.ts";
import { playGames } from "../lib/match/selfplay.ts";
import { type Engine, openEngine } from "../lib/movegen/engine.ts";
import { RowMaker } from "../lib/rows/row_maker.ts";
import { type Rows, rowsBetween } from "../lib/rows/tensors.ts";
import { STANDARD_RULES } from "../lib/rules/rules.ts";
import { parseBoardModel } from "../lib/train/board/file.ts";
import { USUAL_TOWER } from "../lib/train/board/layout.ts";
import { BoardNetwork, stateOfWeights, USUAL_BATCH } from "../lib/train/board/network.ts";
import { shuffledBatches } from "../lib/train/learner.ts";

const pathOf = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));
const TILEPIPE = [
  Deno.execPath(),
  "run",
  "-A",
  "-q",
  "--config",
  pathOf("deno.json"),
  pathOf("cmd/tilepipe.ts"),
];

/** Each is compared with the first that runs, which is `cpu`. */
const GRAPH_PROVIDERS = [...RUNTIME_PROVIDERS, "webgpu"] as const;

/** As many as the trainer sends to the GPU at once. */
const BATCHES_A_ROUND = 8;

const MATCH_SEED = 777;

const FLAGS = {
  run: valueFlag(
    "DIR",
    "the board network's run, which goes on if it is there",
    anyText,
    "runs/gpu",
  ),
  channels: valueFlag("N", "the tower's width", wholeNumber(1), USUAL_TOWER.channels),
  blocks: valueFlag("N", "its residual blocks", wholeNumber(0), USUAL_TOWER.blocks),
  batch: valueFlag("N", "rows at once", wholeNumber(4), USUAL_BATCH),
  games: valueFlag("N", "games in each generation", wholeNumber(1), 20_000),
  generations: valueFlag("N", "generations to train", wholeNumber(1), 10),
  matchGames: valueFlag("N", "games against the shipped model", wholeNumber(2), 40_000),
  provider: valueFlag(
    GRAPH_PROVIDERS.join("|"),
    "for that match",
    oneOf(...GRAPH_PROVIDERS),
    "webgpu",
  ),
  seconds: valueFlag("N", "to time each rate for", wholeNumber(0), 10),
  python: valueFlag("PROGRAM", "a Python that has torch and onnx", anyText, "python3"),
};

/** The last line of its output. */
async function resultOf([program, ...args]: (string | number)[]): Promise<Record<string, unknown>> {
  const command = new Deno.Command(`${program}`, { args: args.map(String), stderr: "inherit" });
  const { success, stdout } = await Promise.try(() => command.output()).catch(() => {
    throw new InputError(`Cannot start "${program}"`);
  });
  if (!success) throw new InputError(`${program} failed`);
  return JSON.parse(new TextDecoder().decode(stdout).trim().split("\n").at(-1) || "{}");
}

/** What cannot be measured here is a record too, with the reason. */
async function report(about: object, measure: () => Promise<object>): Promise<void> {
  const figures = await measure().catch((error) => {
    if (!(error instanceof InputError)) throw error;
    return { skipped: error.message };
  });
  writeRecord("json", { ...about, ...figures }, () => []);
}

/** After one round that is not timed, in which shaders are compiled. */
async function rowsPerSecond(rows: Rows, seconds: number, round: () => unknown): Promise<number> {
  await round();
  const began = performance.now();
  let rounds = 0;
  do {
    await round();
    rounds++;
  } while (performance.now() - began < 1000 * seconds);
  return Math.round(1000 * rounds * rows.count / (performance.now() - began));
}

async function sampleRows(engine: Engine, count: number): Promise<Rows> {
  const { winTable } = await openModel(engine);
  const hasty = { name: "hasty", type: "hasty", setup: {} } as const;
  const match = { engine, players: [hasty, hasty], seed: 1, pairs: false };
  const games = { start: 0, end: Math.ceil(count / 15) };
  const played = await Array.fromAsync(playGames({ match, products: { slog: true } }, games, 1));
  const sources = played.flatMap(({ slog }) => slog).map(({ index, game }) => ({
    number: index,
    slog: game,
  }));
  const maker = await RowMaker.open({ engine, winTable, encoder: "planes" });
  return rowsBetween(maker.layout, await maker.rowsOf(sources), 0, count);
}

function greatestDifference(
  a: readonly Rating[],
  b: readonly Rating[],
  names: (keyof Rating)[],
): number {
  const gaps = a.flatMap((rating, row) =>
    names.map((name) => Math.abs(rating[name] - b[row][name]))
  );
  return rounded(gaps.reduce((most, gap) => Math.max(most, gap)), 8);
}

await runCommand(defineCommand({
  name: "gpu",
  summary: "Measure the board network on this machine's GPU",
  examples: ["deno task gpu", "deno task gpu --channels 96 --blocks 10 --provider cuda"],
  needs: ["run", "ffi"],
  flags: FLAGS,
  async run(flags): Promise<void> {
    const { run, channels, blocks, batch, games, generations, matchGames, provider, seconds } =
      flags;
    const gpu = await openGpu();
    const size = ["--channels", channels, "--blocks", blocks, "--batch", batch];
    const path = join(run, "model.onnx");
    const { name: card, isSoftware } = gpu;
    writeRecord(
      "json",
      { measure: "machine", card, isSoftware, channels, blocks, batch },
      () => [],
    );
    await resultOf([
      ...[...TILEPIPE, "train", "position", "--run", run, "--lexicon", "free", "--no-dashboard"],
      ...["--network", "board", ...size, "--start", "shipped", "--provider", provider],
      ...["--games", games, "--generations", generations, "--match-games", 0],
    ]);

    const engine = await openEngine(STANDARD_RULES);
    const rows = await sampleRows(engine, BATCHES_A_ROUND * batch);
    const { planeShape } = await openModel(engine, { path });
    const { shape, weights } = parseBoardModel(await readFile(path, Infinity), planeShape!)!;
    await report({ measure: "training", by: "webgpu" }, async () => {
      const network = new BoardNetwork(gpu, shape, batch);
      await network.setState(stateOfWeights(weights));
      const plan = shuffledBatches(rows.count, batch, new Random(1));
      return {
        rowsPerSecond: await rowsPerSecond(rows, seconds, () => network.learn(rows, plan, 1e-5, 1)),
      };
    });

    let first: Rating[] | undefined;
    for (const provider of GRAPH_PROVIDERS) {
      await report({ measure: "inference", by: provider }, async () => {
        const runner = await openRunner(await openModel(engine, { path, provider }));
        const [features, planes] = [rows.features.length, rows.planes!.length].map((all) =>
          all / BATCHES_A_ROUND
        );
        let ratings: Rating[] = [];
        const rate = await rowsPerSecond(rows, seconds, async () => {
          ratings = [];
          for (let at = 0; at < BATCHES_A_ROUND; at++) {
            ratings.push(
              ...await runner(
                rows.features.subarray(at * features, (at + 1) * features),
                rows.planes!.subarray(at * planes, (at + 1) * planes),
              ),
            );
          }
        });
        first ??= ratings;
        return {
          rowsPerSecond: rate,
          chanceDifference: greatestDifference(ratings, first, ["win", "draw", "loss"]),
          spreadDifference: greatestDifference(ratings, first, ["spread"]),
        };
      });
    }

    const example = [flags.python, pathOf("docs/examples/board_net.py")];
    const torch = resultOf([...example, "--rates", channels, blocks, batch, seconds]);
    for (const measure of ["training", "inference"]) {
      await report({ measure, by: "pytorch" }, async () => {
        const { device, [measure]: rowsPerSecond } = await torch;
        return { device, rowsPerSecond };
      });
    }

    await report({ measure: "match", by: provider }, async () => {
      const { games, winRate, winRateError } = await resultOf([
        ...[...TILEPIPE, "selfplay", "--lexicon", "free", "--summary", "--pairs"],
        ...["--games", matchGames, "--seed", MATCH_SEED],
        ...["--player", `neural:model=${path},provider=${provider}`, "--player", "neural"],
      ]);
      return { games, winRate, winRateError };
    });
  },
}));
