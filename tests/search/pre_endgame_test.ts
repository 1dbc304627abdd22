import { sameMove } from "../../lib/rules/move.ts";
import { unseenTiles } from "../../lib/rules/position.ts";
import { solutionRecord } from "../../lib/search/solve/record.ts";
import { Solver } from "../../lib/search/solve/solver.ts";
import { CAT, positionOf, toyEngine, toyRules } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { minimax, movesIn } from "../support/minimax.ts";

for (const pool of ["EEEIOUVZ", "EEEIOUVZS"]) {
  Deno.test(`with ${pool.length - 7} in the bag, outcomes are those of plain enumeration`, async () => {
    const rules = toyRules("CAT" + "AEINRST" + pool);
    const engine = await toyEngine(["CAT", "CATS", "CATE", "SCAT", "ZA", "TIE"], rules);
    const valueOf = minimax(engine);
    using solver = await Solver.open(engine);
    const start = positionOf(`${CAT} AEINRST/ 0/10 0`, rules);
    const unseen = unseenTiles(start);
    const orders = unseen.flatMap((_, first) =>
      pool.length === 8
        ? [[first]]
        : [...unseen.keys()].filter((at) => at !== first).map((at) => [first, at])
    );
    const states = orders.map((order) => (
      {
        board: start.board,
        racks: [start.rack, unseen.filter((_, at) => !order.includes(at))],
        bag: order.map((at) => unseen[at]),
        zeros: 0,
      }
    ));
    const values = movesIn(engine, states[0]).map((rated) => ({
      rated,
      values: states.map((state) => valueOf(state, rated)),
    }));
    for (const lead of [-30, -8, 0, 5, 200]) {
      const position = { ...start, scores: [lead, 0] };
      const mean = (list) => list.reduce((sum, value) => sum + value) / list.length;
      const expected = values.map(({ rated, values }) => ({
        rated,
        win: mean(values.map((value) => (1 + Math.sign(lead + value)) / 2)),
        value: mean(values),
      }))
        .sort((a, b) => b.win - a.win || b.value - a.value);
      for (const top of [1, 3, 100]) {
        const solution = await solver.solve(position, { top });
        const { moves, exact } = solutionRecord(position, solution);
        assert.ok(exact && moves.length === Math.min(top, expected.length));
        moves.forEach(({ win, value }, rank) => {
          assert.ok(sameMove(solution.moves[rank].rated.move, expected[rank].rated.move));
          assert.ok(
            Math.abs(win - expected[rank].win) < 1e-5 &&
              Math.abs(value - expected[rank].value) < 1e-3,
          );
        });
        if (pool.length > 8) continue;
        const play = moves.find(({ kind }) => kind === "play");
        if (play) {
          assert.deepEqual(play.draws.map(({ tiles, chance }) => `${tiles}${chance * 8}`), [
            "E3",
            "I1",
            "O1",
            "U1",
            "V1",
            "Z1",
          ]);
        }
      }
    }
  });
}
