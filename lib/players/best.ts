// Everything at once, on a clock: the solvers near the end, and before that a simulation with
// inference. A short simulation is noisy, so it corrects a model's rating instead of replacing it.
import { decimal, wholeNumber } from "../base/options.ts";
import type { Random } from "../base/random.ts";
import { Evaluator, meritOf } from "../evaluation/evaluator.ts";
import { type Model, openModel } from "../evaluation/model.ts";
import { openWinTable, winChance, type WinTable } from "../evaluation/win_table.ts";
import { allocate } from "../host/shared_memory.ts";
import type { Engine } from "../movegen/engine.ts";
import type { RatedMove } from "../movegen/generator.ts";
import type { Move } from "../rules/move.ts";
import { bagSize, type Position } from "../rules/position.ts";
import { STANDARD_RULES } from "../rules/rules.ts";
import { beliefsOf, inferLeave, particlesWithin } from "../search/infer/inference.ts";
import { horizonOf } from "../search/sim/horizon.ts";
import { candidatesOf, Simulator, withExtras } from "../search/sim/simulator.ts";
import { type SolverGround, solverGround, TABLE_BYTES } from "../search/solve/endgame_kernel.ts";
import { MAX_BAG_WITHOUT_LIMIT, Solver } from "../search/solve/solver.ts";
import { definePlayerType, type Player } from "./player.ts";

const DEFAULT_SECONDS = 0.5;

/** Bags this small are played out to the end, with many more candidates. */
const LATE_BAG = 7;
const [EARLY_MOVES, LATE_MOVES] = [20, 60];
const [EARLY_CANDIDATES, LATE_CANDIDATES] = [6, 12];

/** How far a rating's lead over another move is usually wrong, as a chance of winning. */
const [EARLY_DOUBT, LATE_DOUBT] = [0.012, 0.06];

/** A move rated this many doubts behind is not worth a rollout. */
const HOPELESS = 3;

const INFERRED_TURNS = 2;

/** With less time than this, the pre-endgame solver does not get beyond its guesses. */
const PRE_ENDGAME_SECONDS = 2;

interface BestSetup {
  seconds: number;
  plies: number;
  winTable: WinTable;
  ground: SolverGround;
  model?: Model;
}

class BestPlayer implements Player {
  readonly #engine: Engine;
  readonly #setup: BestSetup;
  readonly #solver: Solver;
  readonly #evaluator?: Evaluator;
  readonly #simulator: Simulator;

  constructor(engine: Engine, setup: BestSetup, solver: Solver, evaluator?: Evaluator) {
    const { winTable, model } = setup;
    this.#engine = engine;
    this.#setup = setup;
    this.#solver = solver;
    this.#evaluator = evaluator;
    this.#simulator = new Simulator({ engine, winTable, horizon: model && horizonOf(model) });
  }

  async choose(position: Position, random: Random): Promise<Move> {
    const { seconds } = this.#setup;
    const deadline = performance.now() + 1000 * seconds;
    const bag = bagSize(position);
    if (bag === 0 || (bag <= MAX_BAG_WITHOUT_LIMIT && seconds >= PRE_ENDGAME_SECONDS)) {
      const { moves } = await this.#solver.solve(position, { seconds, withoutLines: true });
      return moves[0].rated.move;
    }
    return (await this.#simulate(position, random, deadline)).move;
  }

  async #simulate(position: Position, random: Random, deadline: number): Promise<RatedMove> {
    const engine = this.#engine;
    const isLate = bagSize(position) <= LATE_BAG;
    const doubt = isLate ? LATE_DOUBT : EARLY_DOUBT;
    const ratings = await this.#rate(
      position,
      candidatesOf(engine, position, isLate ? LATE_MOVES : EARLY_MOVES),
    );
    const [favourite, ...others] = [...ratings.keys()].sort((a, b) =>
      ratings.get(b)! - ratings.get(a)!
    );
    const ratedLead = (move: RatedMove): number =>
      (ratings.get(move) ?? 0) - ratings.get(favourite)!;
    const rivals = others.filter((move) => ratedLead(move) > -HOPELESS * doubt)
      .slice(0, (isLate ? LATE_CANDIDATES : EARLY_CANDIDATES) - 1);
    const candidates = withExtras(position, [favourite, ...rivals]);
    if (candidates.length === 1) return favourite;
    const particles = particlesWithin(this.#setup.seconds);
    const posterior = inferLeave(engine, position, { random, particles, turns: INFERRED_TURNS });
    const tallies = await this.#simulator.simulate(position, candidates, {
      plies: isLate ? Infinity : this.#setup.plies,
      iterations: Infinity,
      seconds: (deadline - performance.now()) / 1000,
      stop: "95",
      seed: random.uint32(),
      beliefs: beliefsOf(posterior, random),
    });
    const standard = tallies.find(({ candidate }) => candidate === favourite)!;
    const leads = tallies.map((tally) => {
      const lead = tally.leadOver(standard, "win");
      // Rollouts that all agree may only be too few.
      const noise = lead.error ** 2 + 1 / lead.count ** 2;
      const trust = tally.candidate.move.kind === "pass" ? 1 : doubt ** 2 / (doubt ** 2 + noise);
      return trust * lead.value + (1 - trust) * ratedLead(tally.candidate);
    });
    return tallies[leads.indexOf(Math.max(...leads))].candidate;
  }

  /** About the chance of winning after each move. */
  async #rate(position: Position, moves: readonly RatedMove[]): Promise<Map<RatedMove, number>> {
    const lead = position.scores[0] - position.scores[1];
    const merits = (await this.#evaluator?.rate([{ position, moves }]))?.map(meritOf) ??
      moves.map(({ equity }) =>
        1 - winChance(this.#setup.winTable, -lead - equity, bagSize(position)) + equity * 1e-5
      );
    return new Map(moves.map((move, index) => [move, merits[index]]));
  }
}

const OPTIONS = { time: decimal(0.001), plies: wholeNumber(1, 100) };

export default definePlayerType({
  options: OPTIONS,
  async prepare(
    { time: seconds = DEFAULT_SECONDS, plies = 2 },
    { engine, reporter },
  ): Promise<BestSetup> {
    const { tiles, layout, variant } = engine.rules;
    // The shipped model reads the lexicon through the move generator, so it suits any English one.
    const suits = tiles.name === STANDARD_RULES.tiles.name &&
      layout.name === STANDARD_RULES.layout.name &&
      variant === STANDARD_RULES.variant;
    const model = suits ? await openModel(engine, { anyLexicon: true, reporter }) : undefined;
    return {
      seconds,
      plies,
      model,
      winTable: await openWinTable(),
      ground: await solverGround(engine, allocate(engine.memory, TABLE_BYTES)),
    };
  },
  async create(setup, engine): Promise<Player> {
    const evaluator = setup.model && await Evaluator.open(engine, setup.model);
    return new BestPlayer(engine, setup, new Solver(setup.ground), evaluator);
  },
});
