// Analysis for a front end, away from the thread that answers its user.
import { type GameReview, reviewGame } from "../analysis/review/game.ts";
import { REVIEW_DEFAULTS } from "../analysis/review/turn.ts";
import { openWinTable } from "../evaluation/win_table.ts";
import { moveRecord } from "../formats/move_record.ts";
import type { Transcript } from "../game/transcript.ts";
import type { StartWorker } from "../host/worker_messages.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../movegen/generator.ts";
import { useWordMap } from "../movegen/word_map.ts";
import { spelledOut } from "../rules/notation.ts";
import type { Position } from "../rules/position.ts";
import { simRecord } from "../search/sim/record.ts";
import { candidatesOf, Simulator } from "../search/sim/simulator.ts";
import { Solver } from "../search/solve/solver.ts";
import { placementsOf } from "./board_view.ts";
import type { ListedMove } from "./view_types.ts";

const SIM = { plies: 2, iterations: 2000, seconds: 5, stop: "99", seed: 0 } as const;
const SIM_CANDIDATES = 12;

/** Quicker than the command's, since someone is waiting. */
const REVIEW = { ...REVIEW_DEFAULTS, iterations: 1000, seconds: 2 };

export type AdviceJob =
  | {
    readonly kind: "moves";
    readonly position: Position;
    readonly sort: string;
    readonly top: number;
  }
  | { readonly kind: "sim"; readonly position: Position }
  | { readonly kind: "review"; readonly transcript: Transcript };

export type Advice = { moves: ListedMove[]; total: number } | { review: GameReview };

export function listedMove(position: Position, rated: RatedMove): ListedMove {
  const { rules: { tiles }, board } = position;
  const { move } = rated;
  const record = moveRecord(position, rated);
  if (move.kind === "play") {
    return {
      ...record,
      label: spelledOut(tiles, board, move),
      placements: placementsOf(tiles, board, move),
    };
  }
  return {
    ...record,
    label: move.kind === "pass" ? "pass" : `exchange ${record.move.slice(1)}`,
    placements: [],
  };
}

export const startWorker: StartWorker<Engine, AdviceJob, Advice> = async (engine) => {
  const simulator = new Simulator({ engine, winTable: await openWinTable() });
  let solver: Solver | undefined;
  return async (job) => {
    if (job.kind === "moves") {
      const all = generatorOf(engine).all(job.position);
      if (job.sort === "score") all.sort((a, b) => b.score - a.score);
      return {
        moves: all.slice(0, job.top).map((rated) => listedMove(job.position, rated)),
        total: all.length,
      };
    }
    await useWordMap(engine);
    if (job.kind === "review") {
      solver ??= await Solver.open(engine);
      return { review: await reviewGame({ ...REVIEW, engine, simulator, solver }, job.transcript) };
    }
    const tallies = await simulator.simulate(
      job.position,
      candidatesOf(engine, job.position, SIM_CANDIDATES),
      SIM,
    );
    const moves = tallies.map((tally) => ({
      ...listedMove(job.position, tally.candidate),
      sim: simRecord(tally),
    }));
    return { moves, total: moves.length };
  };
};
