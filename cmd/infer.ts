import { InputError } from "../lib/base/errors.ts";
import { decimal, wholeNumber } from "../lib/base/options.ts";
import { Random } from "../lib/base/random.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import { ENGINE_FLAGS, FORMAT_FLAG, optionalFlag, valueFlag } from "../lib/cli/flags.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { forEachPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import {
  DEFAULT_PARTICLES,
  DEFAULT_TEMPERATURE,
  inferLeave,
} from "../lib/search/infer/inference.ts";
import { inferenceRecord } from "../lib/search/infer/record.ts";
import { drawInference } from "../lib/terminal/inference.ts";
import { drawAnalysis } from "../lib/terminal/moves.ts";

const infer = defineCommand({
  name: "infer",
  summary: "Work out what the opponent kept, from their moves so far",
  operands: "[inputs...]",
  examples: [
    "tilepipe infer game.gcg --turn 12",
    "tilepipe infer game.gcg --temperature 4 --top 5",
  ],
  flags: {
    top: valueFlag("N", "how many of the likeliest leaves to list", wholeNumber(0), 15),
    particles: valueFlag(
      "N",
      "racks to try at each turn",
      wholeNumber(1, 200_000),
      DEFAULT_PARTICLES,
    ),
    temperature: valueFlag(
      "POINTS",
      "how far from the best move they stray",
      decimal(0.01),
      DEFAULT_TEMPERATURE,
    ),
    turns: optionalFlag("N", "weigh only their last N turns (default: all)", wholeNumber(1)),
    seed: valueFlag("N", "chooses the racks to try", wholeNumber(0), 0),
    ...POSITION_FLAGS,
    ...ENGINE_FLAGS,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const { particles, temperature, turns } = flags;
    const engines = new Engines(flags);
    await forEachPosition(inputs, flags, async ({ position, record, lexicon }) => {
      if (position.history.length === 0 && position.board.tileCount > 0) {
        throw new InputError(
          "The position has no history; give a game, or a record from positions",
        );
      }
      const engine = await engines.open(position.rules, lexicon, particles);
      const random = new Random(flags.seed);
      const posterior = inferLeave(engine, position, { random, particles, temperature, turns });
      const inference = inferenceRecord(position, posterior, flags.top);
      writeRecord(
        flags.format,
        { ...record, inference },
        () => drawAnalysis(record, position, drawInference(inference)),
      );
    });
  },
});

export default infer;
if (import.meta.main) await runCommand(infer);
