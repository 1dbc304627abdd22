// A model against the Monte-Carlo truth of some positions.
import { mean, rounded } from "../../base/numbers.ts";
import { Random } from "../../base/random.ts";
import { Evaluator } from "../../evaluation/evaluator.ts";
import { chanceOf } from "../../evaluation/head.ts";
import type { Model } from "../../evaluation/model.ts";
import type { PositionRecord } from "../../formats/position_record.ts";
import { positionOfRecord } from "../../formats/position_record_reader.ts";
import { readText, writeFile } from "../../host/files.ts";
import { fileURLToPath } from "../../host/paths.ts";
import { Pool } from "../../host/pool.ts";
import type { Engine } from "../../movegen/engine.ts";
import { rateNamedMove } from "../../movegen/rate_move.ts";
import { STANDARD_RULES } from "../../rules/rules.ts";
import type { SimRecord } from "../../search/sim/record.ts";
import { Rollouts } from "../../search/sim/rollout.ts";
import type { ComparedMove, TruthComparison } from "../run_types.ts";
import type { PositionPlan } from "./plan.ts";
import type { TrueMove, TruthSetup } from "./truth_worker.ts";

const SHIPPED = new URL("../../../positions/truth.jsonl", import.meta.url);
const MAX_TRUTH_BYTES = 2 ** 24;
const POSITIONS = 66;
export const USUAL_ROLLOUTS = 1000;

/** That of positions/, which is for the default lexicon. */
export async function shippedTruth(): Promise<TrueMove[]> {
  const lines = (await readText(fileURLToPath(SHIPPED), MAX_TRUTH_BYTES)).split("\n");
  return lines.filter(Boolean).map((line) => {
    const { id, cgp, history, moves }: PositionRecord = JSON.parse(line);
    const [{ move, sim }] = moves!;
    return { id: id!, cgp, history, move, truth: (sim as SimRecord).win };
  });
}

/**
 * The shipped truth, where it fits and no count of rollouts is given. Any other is made once, and
 * kept in the run's folder. Nothing for 0 rollouts.
 */
export async function truthOf(plan: PositionPlan): Promise<TrueMove[] | undefined> {
  const { engine, winTable, folder, threads, reporter, truthRollouts } = plan;
  const isStandard = JSON.stringify(engine.rules) === JSON.stringify(STANDARD_RULES);
  if (truthRollouts === undefined && engine.lexicon.isDefault && isStandard) return shippedTruth();
  const rollouts = truthRollouts ?? USUAL_ROLLOUTS;
  if (rollouts === 0) return undefined;
  const path = folder.file("games", `truth-${rollouts}.json`);
  const stored = await readText(path, MAX_TRUTH_BYTES).then(JSON.parse).catch(() => undefined);
  if (stored?.length === POSITIONS) return stored;
  const worker = new URL("./truth_worker.ts", import.meta.url);
  using pool = new Pool<TruthSetup, number, TrueMove>(
    worker,
    { engine, winTable, rollouts },
    threads,
  );
  const truth: TrueMove[] = [];
  for await (const move of pool.map(Array(POSITIONS).keys())) {
    reporter.progress("Rolling out the positions to compare on", truth.push(move), POSITIONS);
  }
  await writeFile(path, JSON.stringify(truth));
  return truth;
}

export async function compareWithTruth(
  engine: Engine,
  model: Model,
  truth: readonly TrueMove[],
): Promise<TruthComparison> {
  const batch = truth.map(({ cgp, history, move }) => {
    const { position } = positionOfRecord({ type: "position", cgp, history }, {
      tiles: engine.rules.tiles,
    });
    return { position, moves: [rateNamedMove(engine, position, move)] };
  });
  const ratings = await (await Evaluator.open(engine, model)).rate(batch);
  const moves = batch.map(({ position, moves: [rated] }, index): ComparedMove => {
    // A rollout of no plies is the win table's word on the move.
    const table = new Rollouts(engine, model.winTable, position, rated).play(0, new Random(0)).win;
    const { history: _, ...known } = truth[index];
    return {
      ...known,
      model: rounded(chanceOf(ratings[index]), 4),
      table: rounded(table, 4),
    };
  });
  const errorOf = (judge: "model" | "table"): number =>
    rounded(mean(moves.map((move) => Math.abs(move[judge] - move.truth))), 5);
  return { moves, errors: { model: errorOf("model"), table: errorOf("table") } };
}
