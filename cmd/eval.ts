import { rounded } from "../lib/base/numbers.ts";
import { CANDIDATE_FLAGS, chooseCandidates } from "../lib/cli/analysis.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import { ENGINE_FLAGS, FORMAT_FLAG } from "../lib/cli/flags.ts";
import { MODEL_FLAGS, modelOf } from "../lib/cli/models.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { forEachPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import { Evaluator, worthOf } from "../lib/evaluation/evaluator.ts";
import type { Rating } from "../lib/evaluation/head.ts";
import type { MoveRecord } from "../lib/formats/move_record.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import { drawAnalysis, drawMoves } from "../lib/terminal/moves.ts";
import { percent, signed } from "../lib/terminal/style.ts";

const netOf = (move: MoveRecord): Rating => move.net as Rating;

const COLUMNS = {
  Win: (move: MoveRecord): string => percent(netOf(move).win),
  Draw: (move: MoveRecord): string => percent(netOf(move).draw),
  Loss: (move: MoveRecord): string => percent(netOf(move).loss),
  Spread: (move: MoveRecord): string => signed(netOf(move).spread, 1),
};

const evaluate = defineCommand({
  name: "eval",
  needs: ["ffi"],
  summary: "Rate a position's moves with a neural network",
  operands: "[inputs...]",
  examples: [
    "tilepipe eval game.gcg --turn 12 --top 5",
    "tilepipe selfplay | tilepipe positions | tilepipe eval --model runs/net/model.onnx",
  ],
  flags: { ...CANDIDATE_FLAGS, ...MODEL_FLAGS, ...POSITION_FLAGS, ...ENGINE_FLAGS, ...FORMAT_FLAG },
  async run(flags, inputs): Promise<void> {
    const engines = new Engines(flags);
    const evaluators = new WeakMap<Engine, Promise<Evaluator>>();
    await forEachPosition(inputs, flags, async (input) => {
      const { position, record } = input;
      const engine = await engines.forPosition(input, 1);
      if (!evaluators.has(engine)) {
        evaluators.set(
          engine,
          modelOf(engine, flags).then((model) => Evaluator.open(engine, model)),
        );
      }
      const { candidates, recordOf } = chooseCandidates(engine, input, flags);
      const ratings = await (await evaluators.get(engine)!).rate([{ position, moves: candidates }]);
      const moves = [...ratings.keys()].sort((a, b) => worthOf(ratings[b]) - worthOf(ratings[a]))
        .map((index) => {
          const net = Object.fromEntries(
            Object.entries(ratings[index]).map(([name, value]) => [name, rounded(value, 6)]),
          );
          return { ...recordOf(candidates[index]), net };
        });
      writeRecord(
        flags.format,
        { ...record, moves },
        () => drawAnalysis(record, position, drawMoves(moves, COLUMNS)),
      );
    });
  },
});

export default evaluate;
if (import.meta.main) await runCommand(evaluate);
