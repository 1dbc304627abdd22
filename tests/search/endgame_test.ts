import { generatorOf } from "../../lib/movegen/generator.ts";
import { rateNamedMove } from "../../lib/movegen/rate_move.ts";
import { Game } from "../../lib/rules/game.ts";
import { bagSize } from "../../lib/rules/position.ts";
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
import { minimax, movesIn, step } from "../support/minimax.ts";
import { referenceLines, referenceTest } from "../support/reference.ts";
import { forSeeds, smallWorld } from "../support/small_worlds.ts";

Deno.test("every move's value and line are those of plain minimax", () =>
  forSeeds(60, async (seed) => {
    const { engine, random } = await smallWorld(seed, {
      copies: 4,
      variant: seed % 5 ? "classic" : "wordsmog",
    });
    const game = new Game(engine.rules, random);
    while (game.bag.length > 0 && game.end === "unfinished") {
      game.apply(generatorOf(engine).topScoring(game.position())[0].move);
    }
    if (game.end !== "unfinished") return;
    const [rack, opponentRack] = game.racks.map((tiles) =>
      tiles.filter(Boolean).slice(0, 2 + random.below(2))
    );
    if (rack.length === 0 || opponentRack.length === 0) return;
    const position = { ...game.position(), rack, opponentRack, scorelessTurns: random.below(6) };
    const state = {
      board: game.board,
      racks: [rack, opponentRack],
      bag: [],
      zeros: position.scorelessTurns,
    };
    const valueOf = minimax(engine);
    const expected = movesIn(engine, state).map((rated) => [rated.move, valueOf(state, rated)])
      .sort((a, b) => b[1] - a[1]);
    using solver = await Solver.open(engine);
    for (const top of [1, 4, 1000]) {
      const { moves, exact } = await solver.solve(position, { top });
      assert.ok(exact);
      assert.deepEqual(
        moves.map(({ rated, value }) => [rated.move, value]),
        expected.slice(0, top),
      );
      let [total, now] = [0, state];
      // The line stops at two passes; the rest would change nothing.
      for (let ply = 0; now; ply++) {
        const [gain, next] = step(engine, now, moves[0].line[ply] ?? { move: { kind: "pass" } });
        [total, now] = [total + (ply % 2 ? -gain : gain), next];
      }
      assert.equal(total, moves[0].value);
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
