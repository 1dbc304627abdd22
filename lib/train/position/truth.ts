// A model against the Monte-Carlo truth of the positions that ship with tilepipe.
import { fileURLToPath } from "node:url";
import { mean, rounded } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import { Evaluator } from "../../evaluation/evaluator.ts";
import { chanceOf } from "../../evaluation/head.ts";
import type { Model } from "../../evaluation/model.ts";
import { positionOfRecord, type PositionRecord } from "../../formats/position_record.ts";
import { readText } from "../../host/files.ts";
import type { Engine } from "../../movegen/engine.ts";
import { rateNamedMove } from "../../movegen/rate_move.ts";
import { STANDARD_RULES } from "../../rules/rules.ts";
import type { SimRecord } from "../../search/sim/record.ts";
import { Rollouts } from "../../search/sim/rollout.ts";
import type { ComparedMove, TruthComparison } from "../run_types.ts";

const TRUTH = new URL("../../../positions/truth.jsonl", import.meta.url);
const MAX_TRUTH_BYTES = 2 ** 24;

/** Nothing for an engine other than the one that the truth was made with. */
export async function compareWithTruth(
  engine: Engine,
  model: Model,
): Promise<TruthComparison | undefined> {
  const { lexicon, rules } = engine;
  if (!lexicon.isDefault || JSON.stringify(rules) !== JSON.stringify(STANDARD_RULES)) {
    return undefined;
  }
  const evaluator = await Evaluator.open(engine, model);
  const moves: ComparedMove[] = [];
  for (
    const line of (await readText(fileURLToPath(TRUTH), MAX_TRUTH_BYTES)).split("\n").filter(
      Boolean,
    )
  ) {
    const record: PositionRecord = JSON.parse(line);
    const { position } = positionOfRecord(record);
    const [{ move, sim }] = record.moves!;
    const rated = rateNamedMove(engine, position, move);
    const [rating] = await evaluator.rate([{ position, moves: [rated] }]);
    // A rollout of no plies is the win table's word on the move.
    const table = new Rollouts(engine, model.winTable, position, rated).play(0, new Random(0)).win;
    const chances = {
      truth: (sim as SimRecord).win,
      model: rounded(chanceOf(rating), 4),
      table: rounded(table, 4),
    };
    moves.push({ id: record.id!, cgp: record.cgp, move, ...chances });
  }
  const errorOf = (judge: "model" | "table"): number =>
    rounded(mean(moves.map((move) => Math.abs(move[judge] - move.truth))), 5);
  return { moves, errors: { model: errorOf("model"), table: errorOf("table") } };
}
