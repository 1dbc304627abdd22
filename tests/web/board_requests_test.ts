// What the analysis board is told of a position, with no page.
import { testDesk } from "../support/desk.ts";
import { assert } from "../support/libraries.ts";
import { eventually } from "../support/run.ts";
import { BLUNDERS, SAMPLE_GAME } from "../support/sample_game.ts";

Deno.test("the analysis board's answers", async (t) => {
  await using board = testDesk();
  const seat = await board.open(SAMPLE_GAME);

  await t.step(
    "candidates come before any search, improve, and end when the page leaves",
    async () => {
      await seat.go(1);
      const { early, last, leave } = seat.start("analyse", {
        seconds: 600,
        moves: ["7G MEW", "9C WCM"],
      });
      const { moves } = await eventually(() => early.find(({ analysis }) => analysis?.rollouts));
      assert.equal(early[0].analysis, undefined);
      for (const listed of [early[0].moves, moves]) {
        assert.deepEqual(listed.filter(({ played }) => played).map(({ label }) => label), [
          "7G MEWL",
        ]);
        assert.ok(listed.some(({ move }) => move === "7G MEW"));
        assert.ok(listed.find(({ move }) => move === "9C WCM").phonies.includes("WCM"));
      }
      assert.ok(moves[0].rank === 1 && moves[0].winError > 0 && moves[0].why.heat.length === 15);
      leave();
      await last.catch(() => {});
    },
  );

  await t.step("an endgame has its line, and a pre-endgame its draws", async () => {
    await seat.go(23);
    const { analysis, moves: [best] } = await seat.ask("analyse", { seconds: 600 });
    assert.deepEqual([analysis.method, analysis.exact], ["endgame", true]);
    assert.deepEqual(best.steps[0].placements, best.placements);
    await seat.go(22);
    for (const { steps, spread } of (await seat.ask("analyse", { seconds: 600 })).moves) {
      const [ann, bob] = steps.at(-1).totals;
      assert.deepEqual([steps[0].rack.join(""), steps[0].left[1], ann - bob], [
        "ELMPTT",
        "ALOO",
        spread,
      ]);
    }
    await seat.go(20);
    assert.equal(seat.view.step.bag, 1);
    const { early, leave } = seat.start("analyse", { seconds: 600 });
    const { moves: [{ draws, win }] } = await eventually(() =>
      early.find(({ moves }) => moves[0].draws)
    );
    leave();
    const mean = draws.reduce((sum, draw) => sum + draw.chance * draw.win, 0);
    assert.ok(Math.abs(mean - win) < 1e-3);
  });

  await t.step("all moves can be searched", async () => {
    await seat.go(1);
    const search = async (filter) => (await seat.ask("moves", { filter, top: 2000 })).moves;
    const all = await search({});
    const cases = [
      [{ search: "me.l" }, ({ label }) => / .*ME.L/.test(label)],
      [{ search: "i9" }, ({ placements }) => placements.some(({ square }) => square === 128)],
      [{ keeps: "rr", uses: "w" }, ({ leave }) => /RR$/.test(leave)],
      [{ kind: "exchange" }, ({ kind }) => kind === "exchange"],
    ];
    for (const [filter, holds] of cases) {
      const found = await search(filter);
      assert.ok(found.length > 0 && found.length < all.length);
      assert.deepEqual(found, all.filter(holds), JSON.stringify(filter));
    }
    const scores = (await search({ sort: "score" })).map(({ score }) => score);
    assert.deepEqual(scores, scores.toSorted((a, b) => b - a));
  });

  await t.step("a review can be stopped and goes on, and practice judges an answer", async () => {
    const game = await board.open(BLUNDERS);
    await assert.rejects(game.ask("attempt", { text: "pass" }), /not been reviewed/);
    const { early } = game.start("watchReview");
    await game.ask("startReview");
    await game.ask("stopReview");
    await eventually(() => early.at(-1)?.isRunning === false);
    assert.equal(early.at(-1).summary, undefined);
    await game.ask("startReview");
    const { rows } = await eventually(() => early.find(({ summary }) => summary));
    assert.equal(rows[1].mistake, "large");
    await game.go(1);
    const verdicts = await Array.fromAsync(
      ["8g cats", "pass", rows[1].best.label],
      async (text) => (await game.ask("attempt", { text })).isSolved,
    );
    assert.deepEqual(verdicts, [false, false, true]);
  });

  await t.step("a request that is malformed or too large is refused in one line", async () => {
    await assert.rejects(board.ask("dance"), /^Error: Unknown type "dance"/);
    await assert.rejects(board.ask("show", { study: "game.gcg" }), /study/);
    await assert.rejects(board.ask("show", { study: "a".repeat(24) }), /not kept here/);
    await assert.rejects(seat.ask("analyse", { seconds: 1e6 }), /seconds/);
    await assert.rejects(board.open("x".repeat(10 * 2 ** 20)), /at most/);
  });
});
