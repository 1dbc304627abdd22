import { borrow } from "../../lib/host/loans.ts";
import { generatorOf, RATED_PASS } from "../../lib/movegen/generator.ts";
import { rateNamedMove } from "../../lib/movegen/rate_move.ts";
import { bagSize, bareView } from "../../lib/rules/position.ts";
import { leadOf, stateOf } from "../../lib/rules/turn.ts";
import { Stopwatch } from "../../lib/search/limit.ts";
import { Searcher, solverGround, TABLE_BYTES } from "../../lib/search/solve/endgame_kernel.ts";
import { PROOF_DEPTH } from "../../lib/search/solve/kernel_layout.ts";
import { continuation } from "../../lib/search/solve/open_position.ts";
import { solutionRecord } from "../../lib/search/solve/record.ts";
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
import { after, minimax } from "../support/minimax.ts";
import { referenceLines, referenceTest } from "../support/reference.ts";
import { smallEndgame } from "../support/small_endgames.ts";
import { forSeeds } from "../support/small_worlds.ts";

async function checkRanking({ engine, position, state }) {
  const { movesIn, valueOfMove } = minimax(engine);
  const expected = movesIn(state).map((rated) => [rated.move, valueOfMove(state, rated)])
    .sort((a, b) => b[1] - a[1]);
  using solver = await Solver.open(engine);
  for (const top of [1, 4, 1000]) {
    const { moves, exact } = await solver.solve(position, { top });
    assert.ok(exact);
    assert.deepEqual(moves.map(({ rated, value }) => [rated.move, value]), expected.slice(0, top));
    for (const { line, value } of moves) {
      let end = line.reduce(after, state);
      // A line stops at two passes.
      while (end.end === "unfinished") end = after(end, RATED_PASS);
      assert.equal(leadOf(end) - leadOf(state), value);
    }
  }
}

Deno.test("under each language's rules, every move's value and line are those of minimax", () =>
  forSeeds(60, async (seed) => {
    const endgame = seed % 5
      ? await smallEndgame(seed, [[2, 2], [3, 2], [2, 3]][seed % 3])
      : await smallEndgame(seed, [2, 2], "wordsmog");
    if (endgame) await checkRanking(endgame);
  }));

Deno.test("so they are against a tile that is stuck, for good or until a spot opens", async () => {
  let checked = 0;
  await forSeeds(120, async (seed) => {
    const endgame = await smallEndgame(seed, [4, 1]);
    if (!endgame) return;
    const { engine, position } = endgame;
    const stuck = [1, 2, 3, 4, 5].find((tile) =>
      generatorOf(engine).all(bareView(position.rules, position.board, [tile], position.rack))
        .every(({ move }) => move.kind === "pass")
    );
    if (!stuck) return;
    const racks = seed % 4 ? [position.rack, [stuck]] : [[stuck], position.rack];
    const [rack, opponentRack] = racks;
    const state = stateOf(position, racks, []);
    await checkRanking({ engine, position: { ...position, rack, opponentRack }, state });
    checked++;
  });
  assert.ok(checked >= 10, `only ${checked} had a stuck tile`);
});

Deno.test("what the kernel calls proven holds, at any depth and in any window", () =>
  forSeeds(20, async (seed) => {
    const endgame = await smallEndgame(seed, [3, 1 + seed % 2]);
    if (!endgame) return;
    const { engine, random, state } = endgame;
    const { movesIn, valueOf, valueOfMove } = minimax(engine);
    using table = borrow(engine.memory, TABLE_BYTES);
    using searcher = await Searcher.open(await solverGround(engine, table.address));
    using watch = new Stopwatch(engine);
    searcher.limit = watch.limit;
    const check = (truth: number, search) => {
      const alpha = truth - 10 + random.below(20);
      const beta = alpha + 1 + random.below(2) * random.below(20);
      const depth = [1, 2, 3, PROOF_DEPTH][random.below(4)];
      const { value, proven } = search(depth, alpha, beta);
      if (!proven) return assert.notEqual(depth, PROOF_DEPTH);
      assert.ok(value <= alpha || truth >= value);
      assert.ok(value >= beta || truth <= value);
    };
    for (const rated of movesIn(state)) {
      check(valueOfMove(state, rated), (...window) => searcher.searchIn(state, rated, ...window));
      const next = after(state, rated);
      if (next.end !== "unfinished") continue;
      const { position } = continuation(state, rated);
      check(valueOf(next), (...window) => searcher.search(position, ...window));
    }
  }));

async function solveToy(tiles: string, racks: string, zeros: number, named: string[] = []) {
  const rules = toyRules(tiles);
  const engine = await toyEngine(["CAT", "CATS", "CATZ"], rules);
  const position = positionOf(`${CAT} ${racks} 0/0 ${zeros}`, rules);
  using solver = await Solver.open(engine);
  return solutionRecord(
    position,
    await solver.solve(position, {
      named: named.map((text) => rateNamedMove(engine, position, text)),
    }),
  );
}

Deno.test("one pass does not end the game after a phony, but the sixth zero does", async () => {
  const valuesAt = async (zeros: number) =>
    (await solveToy("ACSTVZ", "SV/Z", zeros, ["pass"])).moves.map((
      { move, value },
    ) => [move, value]);
  for (const zeros of [0, 1, 4]) {
    assert.deepEqual(await valuesAt(zeros), [["8G ...S", 12], ["-", -25]]);
  }
  assert.deepEqual(await valuesAt(5), [["8G ...S", 12], ["-", 5]]);
});

Deno.test("a line stops when a player is out", async () => {
  const { value, line, exact } = await solveToy("ACSTZ", "S/Z", 0);
  assert.deepEqual([value, line, exact], [26, ["8G ...S"], true]);
});

referenceTest("every reference endgame has MAGPIE's value", async () => {
  const solvers = new Map();
  for (const { cgp, lexicon, value } of referenceLines("reference", "endgame.jsonl")) {
    if (!solvers.has(lexicon)) solvers.set(lexicon, await Solver.open(await engineNamed(lexicon)));
    const { moves, exact } = await solvers.get(lexicon).solve(positionOf(cgp));
    assert.deepEqual([moves[0].value, exact], [value, true], cgp);
  }
});

referenceTest("endgames that other solvers got wrong reach their values", async () => {
  for (const { cgp, lexicon, kind, expected } of referenceLines("reference", "hard.jsonl")) {
    if (kind !== "endgame") continue;
    const value = expected.value ?? expected.valueAtLeast;
    const position = positionOf(cgp);
    const found = new AbortController();
    // Against a stuck tile the value comes long before its proof.
    const onProgress = ({ moves }) =>
      position.opponentRack.length === 1 && moves[0].value === value && found.abort();
    using solver = await Solver.open(await engineNamed(lexicon), 1);
    const { moves, exact } = await solver.solve(position, { onProgress, signal: found.signal });
    assert.ok(exact || found.signal.aborted);
    assert.equal(moves[0].value, value, cgp);
  }
});

Deno.test("threads change no answer, and a search that is stopped says so", async () => {
  const engine = await engineNamed();
  using alone = await Solver.open(engine);
  using together = await Solver.open(engine, 2);
  const endgames = [1, 2, 3, 4, 5, 6].map((seed) =>
    staticGame(engine, seed).map(({ position }) => position).find((position) =>
      bagSize(position) === 0
    )
  );
  for (
    const position of endgames.filter(({ rack, opponentRack }) =>
      rack.length + opponentRack.length < 13
    )
  ) {
    assert.deepEqual(
      await together.solve(position, { top: 3 }),
      await alone.solve(position, { top: 3 }),
    );
  }
  const largest = endgames.toSorted((a, b) => b.opponentRack.length - a.opponentRack.length)[0];
  const stopped = await together.solve(largest, { top: 50, signal: AbortSignal.abort() });
  assert.ok(!stopped.exact && stopped.moves[0].line.length > 0);
});
