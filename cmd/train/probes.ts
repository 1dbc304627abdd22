import { wholeNumber } from "../../lib/base/options.ts";
import { type Command, defineCommand } from "../../lib/cli/command.ts";
import { engineOf } from "../../lib/cli/engines.ts";
import { ENGINE_FLAGS, switchFlag, valueFlag } from "../../lib/cli/flags.ts";
import type { Engine } from "../../lib/movegen/engine.ts";
import { perceptronLearner } from "../../lib/train/perceptron.ts";
import { maxMovePerLane } from "../../lib/train/probes/max_move_per_lane.ts";
import { type Probe, ProbeTask } from "../../lib/train/probes/probe.ts";
import { rackBest } from "../../lib/train/probes/rack_best.ts";
import { wordValidity } from "../../lib/train/probes/word_validity.ts";
import { RunFolder } from "../../lib/train/run_folder.ts";
import { checkRunFiles, runPathOf, settingsOfEngine, withTilesOfRun } from "./common.ts";
import { LOOP_FILES, LOOP_FLAGS, runLoop } from "./networks.ts";

/** `tool` describes the probe's tool, if it has one. */
function probeCommand(
  name: string,
  summary: string,
  makeProbe: (engine: Engine, seed: number, hasTool: boolean) => Probe,
  tool?: string,
): Command {
  return defineCommand({
    name,
    summary,
    needs: ["net", "run"],
    examples: [`tilepipe train ${name} --run runs/${name} --generations 5${tool ? " --tool" : ""}`],
    flags: {
      ...tool === undefined ? {} : { tool: switchFlag(`also give the network ${tool}`) },
      rows: valueFlag("N", "examples in each generation", wholeNumber(1), 200_000),
      ...ENGINE_FLAGS,
      ...LOOP_FLAGS,
    },
    async run(flags): Promise<void> {
      const { rows, seed } = flags;
      const path = runPathOf(flags);
      checkRunFiles(path, LOOP_FILES);
      const hasTool = flags.tool === true;
      const engine = await engineOf(await withTilesOfRun(flags), tool === undefined ? Infinity : 0);
      using folder = new RunFolder(path, {
        trainer: name,
        ...settingsOfEngine(engine),
        tool: hasTool,
        rows,
        seed,
      });
      const metadata = { trainer: name, lexicon: engine.lexicon.name, tool: `${hasTool}` };
      const task = new ProbeTask(makeProbe(engine, seed, hasTool), seed, rows, metadata);
      await runLoop(await perceptronLearner(task), folder, flags);
    },
  });
}

export const probes = [
  probeCommand(
    "word-validity",
    "Learn to tell words from phonies",
    wordValidity,
    "a walk of the word graph",
  ),
  probeCommand(
    "rack-best",
    "Learn the length of a rack's longest word",
    rackBest,
    "a search of the rack's subsets",
  ),
  probeCommand("max-move-per-lane", "Learn the best play in each row and column", maxMovePerLane),
];
