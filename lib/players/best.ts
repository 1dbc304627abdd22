// The analysis service's first choice, on a clock.
import { analyse } from "../analysis/analyse.ts";
import type { Parts } from "../analysis/analysis.ts";
import { Analyst, shippedModelFor } from "../analysis/analyst.ts";
import { decimal, wholeNumber } from "../base/options.ts";
import type { Model } from "../evaluation/model.ts";
import { allocate } from "../host/shared_memory.ts";
import { Threads } from "../host/threads.ts";
import { generatorOf } from "../movegen/generator.ts";
import { useWordMap } from "../movegen/word_map.ts";
import type { Move } from "../rules/move.ts";
import { bagSize } from "../rules/position.ts";
import { type SolverGround, solverGround, TABLE_BYTES } from "../search/solve/endgame_kernel.ts";
import { ENDGAME_OPTIONS, STATIC } from "./endgame_option.ts";
import { MODEL_OPTIONS, modelOf } from "./model_options.ts";
import { definePlayerType, onOrOff, type Player } from "./player.ts";
import { timeShare } from "./time_share.ts";

const UNTIMED_SECONDS = 0.5;
/** With a smaller share of the clock than this, the static move is made at once. */
const LEAST_SECONDS = 0.02;
const MOST_THREADS = 256;

interface BestSetup {
  seconds?: number;
  solverSeconds?: number;
  /** What each request says besides its time. */
  settings: Parts & { plies?: number; iterations?: number };
  endsStatically: boolean;
  threads: number;
  background: boolean;
  ground: SolverGround;
  model?: Model;
}

/** A count of iterations takes the place of the usual time, except for the solvers. */
function timesOf(
  setup: BestSetup,
  share: number | undefined,
): { seconds?: number; solverSeconds: number } {
  const within = (wanted: number | undefined): number =>
    Math.min(wanted ?? share ?? UNTIMED_SECONDS, share ?? Infinity);
  const isCounted = setup.settings.iterations !== undefined &&
    (setup.seconds ?? share) === undefined;
  return {
    seconds: isCounted ? undefined : within(setup.seconds),
    solverSeconds: within(setup.solverSeconds ?? setup.seconds),
  };
}

export default definePlayerType({
  options: {
    time: decimal(0.001),
    iterations: wholeNumber(1),
    plies: wholeNumber(1, 100),
    threads: wholeNumber(1, MOST_THREADS),
    ...MODEL_OPTIONS,
    infer: onOrOff,
    sim: onOrOff,
    "pre-endgame": onOrOff,
    ...ENDGAME_OPTIONS,
  },
  async prepare(options, context): Promise<BestSetup> {
    const { engine, reporter } = context;
    const { time: seconds, "solver-time": solverSeconds, threads = context.threads ?? 1 } = options;
    await useWordMap(engine, reporter);
    const ground = await solverGround(engine, allocate(engine.memory, TABLE_BYTES));
    const background = context.threads !== undefined;
    const settings = {
      plies: options.plies,
      iterations: options.iterations,
      infers: options.infer,
      simulates: options.sim,
      solvesPreEndgames: options["pre-endgame"],
      solvesEndgames: options.endgame !== false,
      findsTraps: options.traps,
    };
    // Unless a model is asked for, a game that the shipped one does not suit goes without.
    const model = (options.model ?? options.provider) === undefined
      ? await shippedModelFor(engine)
      : await modelOf(options, context);
    const endsStatically = options.endgame === STATIC;
    return { seconds, solverSeconds, settings, endsStatically, threads, background, ground, model };
  },
  create(setup, engine): Player {
    const { settings, ground, model } = setup;
    const threads = new Threads(setup.threads, { background: setup.background });
    threads.warmUp();
    const analyst = new Analyst(engine, threads, { ground, openModel: () => model });
    return {
      async choose(position, random, { clock, signal } = {}): Promise<Move> {
        const share = clock && timeShare(position, clock);
        const isRushed = signal?.aborted || (share !== undefined && share < LEAST_SECONDS);
        if (isRushed || (setup.endsStatically && bagSize(position) === 0)) {
          return generatorOf(engine).best(position).move;
        }
        const request = { ...settings, ...timesOf(setup, share), seed: random.uint32(), signal };
        const { moves, trap } = await analyse(analyst, position, request);
        return (trap?.line[0] ?? moves[0].rated).move;
      },
      [Symbol.dispose](): void {
        analyst[Symbol.dispose]();
        threads[Symbol.dispose]();
      },
    };
  },
});
