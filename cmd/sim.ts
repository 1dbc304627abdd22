import type { Analyst } from "../lib/analysis/analyst.ts";
import { AnalysisService } from "../lib/analysis/service.ts";
import { oneOf, wholeNumber } from "../lib/base/options.ts";
import { freshSeed } from "../lib/base/random.ts";
import {
  CANDIDATE_FLAGS,
  chooseCandidates,
  DEFAULT_CANDIDATES,
  secondsLeft,
  TIME_FLAG,
  WIN_TABLE_FLAG,
} from "../lib/cli/analysis.ts";
import { defineCommand, exitWith, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  FORMAT_FLAG,
  optionalFlag,
  SEED_FLAG,
  switchFlag,
  THREADS_FLAG,
  valueFlag,
} from "../lib/cli/flags.ts";
import { attempt } from "../lib/cli/inputs.ts";
import { Searches } from "../lib/cli/interrupt.ts";
import { LiveLines } from "../lib/cli/live.ts";
import { complain } from "../lib/cli/messages.ts";
import { MODEL_FLAGS, modelOf } from "../lib/cli/models.ts";
import { wantsText, writeRecord } from "../lib/cli/output.ts";
import { forEachPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import type { Model } from "../lib/evaluation/model.ts";
import { openWinTable } from "../lib/evaluation/win_table.ts";
import type { MoveRecord } from "../lib/formats/move_record.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import { particlesWithin } from "../lib/search/infer/inference.ts";
import { simRecord } from "../lib/search/sim/record.ts";
import { parsePlies } from "../lib/search/sim/simulator.ts";
import { STOP_RULES } from "../lib/search/sim/stopping.ts";
import type { SimTally } from "../lib/search/sim/tally.ts";
import { drawAnalysis } from "../lib/terminal/moves.ts";
import { drawSim } from "../lib/terminal/sim.ts";

const DEFAULT_ITERATIONS = 1000;
/** More than a thread could give a first round of rollouts, so no time is spent listing them. */
const CANDIDATES_A_SECOND = 2000;

const sim = defineCommand({
  name: "sim",
  needs: ["ffi"],
  summary: "Rank a position's moves by Monte-Carlo simulation",
  operands: "[inputs...]",
  examples: [
    "tilepipe sim game.gcg --turn 12 --plies 4 --iterations 5000 --stop 99 --infer",
    "tilepipe positions game.gcg --turn 12 | tilepipe movegen --top 5 | tilepipe sim --move '8D WO.D'",
  ],
  flags: {
    ...CANDIDATE_FLAGS,
    plies: valueFlag("N|end", "moves played after each candidate", parsePlies, 2),
    iterations: optionalFlag(
      "N",
      `for each candidate, at most (default: ${DEFAULT_ITERATIONS}, or no limit with --time)`,
      wholeNumber(1),
    ),
    ...TIME_FLAG,
    stop: valueFlag(
      "none|95|99",
      "drop candidates that are this sure to lose",
      oneOf(...STOP_RULES),
      "none",
    ),
    infer: switchFlag("deal the opponent's rack by what their moves suggest"),
    ...WIN_TABLE_FLAG,
    ...MODEL_FLAGS,
    ...POSITION_FLAGS,
    ...ENGINE_FLAGS,
    ...SEED_FLAG,
    ...THREADS_FLAG,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const { plies, stop, time: seconds, threads, seed = freshSeed() } = flags;
    const { iterations = seconds === undefined ? DEFAULT_ITERATIONS : Infinity } = flags;
    const winTable = await openWinTable(flags.winTable);
    const engines = new Engines(flags);
    const openModel = (engine: Engine): Promise<Model> | undefined =>
      flags.model === undefined ? undefined : modelOf(engine, flags);
    using service = new AnalysisService({ threads, winTable, openModel });
    const searches = new Searches();
    const live = wantsText(flags.format) ? new LiveLines() : undefined;
    // Positions overlap so that no thread idles between rounds, unless each has a clock or the screen.
    const overlap = live || seconds !== undefined ? 1 : threads;
    const underWay: Promise<void>[] = [];
    await forEachPosition(inputs, flags, async (input) => {
      const { position, record, place } = input;
      const began = performance.now();
      const engine = await engines.forPosition(
        input,
        iterations * plies * (flags.top ?? DEFAULT_CANDIDATES),
      );
      const top = flags.top &&
        Math.min(flags.top, Math.ceil(CANDIDATES_A_SECOND * threads * (seconds ?? Infinity)));
      const { candidates, named, recordOf } = chooseCandidates(engine, input, { ...flags, top });
      const recordsOf = (tallies: readonly SimTally[]): MoveRecord[] =>
        tallies.map((tally) => ({ ...recordOf(tally.candidate), sim: simRecord(tally) }));
      if (flags.infer && position.history.length === 0 && position.board.tileCount > 0) {
        complain(`${place}: The position has no history to infer from`);
      }
      await underWay.at(-overlap);
      const previous = underWay.at(-1);
      const { signal } = searches;
      const left = (): number | undefined => seconds && secondsLeft(seconds, began);
      const simulate = async (analyst: Analyst): Promise<SimTally[]> => {
        const budget = { particles: particlesWithin(seconds), seed, seconds: left(), signal };
        const beliefs = flags.infer ? await analyst.infer(position, budget) : undefined;
        if (flags.infer && !beliefs) complain(`${place}: There was no time to infer`);
        return await analyst.simulate(position, candidates, {
          ...{ plies, iterations, stop, seed, beliefs, signal, kept: named, seconds: left() },
          onRound: (tallies) => live?.show(() => drawSim(recordsOf(tallies), true)),
        });
      };
      const finished = attempt(place, () =>
        searches.run(async () => {
          const tallies = await service.consult(engine, simulate);
          await previous;
          live?.clear();
          if (tallies.length < candidates.length || (top !== flags.top && tallies.length >= top!)) {
            complain(`${place}: There was time for only the first ${tallies.length} candidates`);
          }
          const moves = recordsOf(tallies);
          writeRecord(flags.format, { ...record, moves }, () =>
            drawAnalysis(record, position, drawSim(moves)));
        }));
      if (underWay.push(finished.catch(exitWith)) > overlap) underWay.shift();
    });
    await Promise.all(underWay);
  },
});

export default sim;
if (import.meta.main) await runCommand(sim);
