import { Blend } from "../../lib/analysis/blend.ts";
import { analysisFields } from "../../lib/analysis/record.ts";
import { AnalysisService } from "../../lib/analysis/service.ts";
import { mean, sum } from "../../lib/base/numbers.ts";
import { Random } from "../../lib/base/random.ts";
import { openWinTable } from "../../lib/evaluation/win_table.ts";
import { MOST_OPEN_ENGINES } from "../../lib/host/room.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { resultPoints } from "../../lib/rules/ending.ts";
import { isBingo, placedCount } from "../../lib/rules/move.ts";
import { formatMove } from "../../lib/rules/notation.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { leadOf, pastTurnOf } from "../../lib/rules/turn.ts";
import { Rollouts } from "../../lib/search/sim/rollout.ts";
import { Simulator } from "../../lib/search/sim/simulator.ts";
import { Solver } from "../../lib/search/solve/solver.ts";
import {
  CAT,
  engineNamed,
  positionOf,
  staticGame,
  toyEngine,
  toyRules,
} from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { eventually } from "../support/run.ts";

const engine = await engineNamed();
const turns = staticGame(engine, 3).map(({ position }) => position);
const [early, last] = [turns[6], turns.at(-1)];
const WORK = { iterations: 100, solverSeconds: 30 };
const figuresOf = ({ moves }) => moves.map(({ rated, win, spread }) => [rated.move, win, spread]);

Deno.test("the method suits the phase, and an endgame has the solver's value", async () => {
  using service = new AnalysisService({ threads: 2 });
  using solver = await Solver.open(engine);
  const simulated = await service.analyse(engine, early, WORK);
  assert.deepEqual([simulated.method, simulated.exact, simulated.judge], ["sim", false, "network"]);
  const { method, exact, moves: [best] } = await service.analyse(engine, last, WORK);
  const spread = leadOf(last) + (await solver.solve(last)).moves[0].value;
  assert.deepEqual([method, exact, best.spread, best.win], [
    "endgame",
    true,
    spread,
    resultPoints(spread) / 2,
  ]);
});

Deno.test("a fixed amount of work gives one answer on any threads, with the named move in it", async () => {
  const named = [generatorOf(engine).all(early).at(-40)];
  const answers = await Array.fromAsync([1, 3], async (threads) => {
    using service = new AnalysisService({ threads });
    return await service.analyse(engine, early, { ...WORK, top: 4, named, explains: true });
  });
  assert.deepEqual(figuresOf(answers[0]), figuresOf(answers[1]));
  const { moves } = answers[0];
  assert.deepEqual([moves.length, moves.at(-1).rated], [5, named[0]]);
  assert.ok(
    moves.every(({ win, tally }, rank) => tally && (rank === 0 || win <= moves[rank - 1].win)),
  );
});

Deno.test("answers stream, a signal ends the work, and other requests get through meanwhile", async () => {
  using service = new AnalysisService({ threads: 1, spare: 2 });
  const [controller, seen] = [new AbortController(), []];
  const endless = service.analyse(engine, early, {
    ...{ top: 3, explains: true, seconds: 1e5, signal: controller.signal },
    onAnswer: ({ method, rollouts }) => seen.push([method, rollouts]),
  });
  await eventually(() => seen.length >= 3);
  assert.ok((await service.analyse(engine, last, WORK)).exact);
  controller.abort();
  assert.equal((await endless).moves.length, 3);
  assert.deepEqual([seen[0], seen[1][0], seen[2][1] > seen[1][1]], [["rating", 0], "sim", true]);
  const cancelled = await service.analyse(engine, early, {
    seconds: 1e5,
    signal: AbortSignal.abort(),
  });
  assert.equal(cancelled.moves.length, 1);
});

Deno.test("memory comes back from solvers, and from more engines than are kept", async () => {
  const engines = await Array.fromAsync(
    { length: MOST_OPEN_ENGINES + 1 },
    (_, bingoBonus) => toyEngine(["CAT", "CATS", "CATZ"], { ...toyRules("ACSTVZ"), bingoBonus }),
  );
  const sizeOf = ({ memory }) => memory.grow(0);
  using service = new AnalysisService({ threads: 1 });
  const sizes = [];
  for (let round = 0; round < 4; round++) {
    for (const engine of engines) {
      const position = positionOf(`${CAT} SV/Z 0/0 0`, engine.rules);
      assert.equal((await service.analyse(engine, position, WORK)).moves[0].spread, 12);
      using solver = await Solver.open(engine);
      await solver.solve(position);
    }
    sizes.push(engines.map(sizeOf));
  }
  assert.deepEqual(sizes[3], sizes[1]);
});

Deno.test("every move is compared with the favourite on all of its own deals", async () => {
  using service = new AnalysisService({ threads: 1 });
  const blunder = generatorOf(engine).all(early).at(-40);
  const rated = [blunder, ...generatorOf(engine).top(early, 3)];
  // The ratings are wrong on purpose, and so doubtful that the rollouts overturn them.
  const blend = new Blend(
    early,
    rated.map((rated, rank) => ({ rated, win: 0.5 - rank / 1000, spread: 0 })),
    0.2,
  );
  const tallies = await service.consult(
    engine,
    (analyst) =>
      analyst.simulate(early, rated, {
        plies: 2,
        iterations: 400,
        seed: 1,
        stop: blend.pruner({ fewest: 2, tolerance: 0, margin: 2.9, fewestToDecide: 150 }, () =>
          false),
      }),
  );
  const countOf = (move) => tallies.find(({ candidate }) => candidate === move).win.count;
  assert.equal(countOf(blunder), 400);
  assert.equal(blend.rank(tallies).at(-1).rated, blunder);
});

Deno.test("the network at the horizon sees the move before the last", async () => {
  const [candidate] = generatorOf(engine).top(early, 1);
  const rollouts = new Rollouts(engine, await openWinTable(), early, candidate);
  for (const plies of [1, 2, 3]) {
    const { replies, last } = rollouts.play(plies, new Random(plies));
    const { move, score } = [candidate, ...replies].at(-2);
    assert.deepEqual(last.history.at(-1), pastTurnOf(move, score));
  }
});

Deno.test("out of time, a simulation has figures for the first and the kept moves, and lists no other", async () => {
  using simulator = new Simulator({ engine, winTable: await openWinTable() });
  const candidates = generatorOf(engine).top(early, 300);
  const options = {
    plies: Infinity,
    iterations: 100,
    seed: 1,
    kept: [candidates[200]],
    signal: AbortSignal.abort(),
  };
  const tallies = await simulator.simulate(early, candidates, options);
  assert.deepEqual(tallies.map(({ candidate }) => candidates.indexOf(candidate)).sort(), [0, 200]);
});

Deno.test("the why adds up to the rollouts that it came from", async () => {
  using service = new AnalysisService({ threads: 1 });
  const analysis = await service.analyse(engine, early, {
    iterations: 300,
    top: 2,
    explains: true,
  });
  for (const [rank, { why }] of analysisFields(early, analysis).moves.entries()) {
    const replies = analysis.moves[rank].tally.replies.map(({ rated }) => rated);
    const scores = replies.map(({ score }) => score);
    const near = (a, b, within) => assert.ok(Math.abs(a - b) < within, `${a} ${b}`);
    assert.equal(why.deals, 300);
    near(why.plies[0].meanScore, mean(scores), 0.01);
    near(
      why.plies[0].scoreDeviation,
      Math.sqrt(mean(scores.map((score) => (score - mean(scores)) ** 2))),
      0.01,
    );
    near(why.plies[0].bingoRate, mean(replies.map(({ move }) => Number(isBingo(move)))), 0.001);
    near(
      sum(why.heat.flat()),
      mean(replies.map(({ move }) => move.kind === "play" ? placedCount(move) : 0)),
      0.1,
    );
    assert.ok(
      why.heat.flat().every((share, square) => share === 0 || early.board.squares[square] === 0),
    );
    const [{ move, chance }] = why.likeliest;
    near(
      chance,
      mean(replies.map((reply) => Number(formatMove(ENGLISH, reply.move) === move))),
      0.001,
    );
    assert.ok(
      why.dangerous.every(({ meanScore }) =>
        meanScore > mean(scores) + why.plies[0].scoreDeviation - 0.1
      ),
    );
  }
});
