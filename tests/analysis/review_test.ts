// What a review makes of a game's turns, and how it lists them.
import { Career } from "../../lib/analysis/review/career.ts";
import { careerTables, mistakesOf } from "../../lib/analysis/review/tables.ts";
import { testDesk } from "../support/desk.ts";
import { assert } from "../support/libraries.ts";
import { eventually } from "../support/run.ts";

function mistake(turn, size, [bestWin, playedWin], equityLoss, uncertain?) {
  const [best, played] = [bestWin, playedWin].map((win, at) => ({ move: `8${"AB"[at]} AT`, win }));
  const winLoss = bestWin - playedWin;
  return {
    turn,
    player: 0,
    rack: "AT",
    move: played.move,
    mistake: size,
    best,
    played,
    winLoss,
    equityLoss,
    uncertain,
  };
}

Deno.test("the worst turns are in the order of the loss that is shown, and doubt is told", () => {
  const turns = [
    mistake(1, "large", [0.004, 0], 30),
    mistake(2, "small", [0.503, 0.5], 2, true),
    mistake(3, "large", [1, 1], 60),
    mistake(4, "medium", [0.55, 0.5], 1),
  ];
  const career = new Career();
  career.add("game", turns, 0);
  const { rows } = careerTables(career.record())[1];
  assert.deepEqual(rows.map((row) => [row[1], ...row.slice(-3)]), [
    ["4", "5.0%", "1.0", ""],
    ["2", "0.3%", "2.0", "perhaps"],
    ["3", "", "60.0", ""],
    ["1", "", "30.0", ""],
  ]);
  assert.deepEqual(mistakesOf(turns).map(({ turn }) => turn), [4, 2, 3, 1]);
});

async function reviewed(seat) {
  const { early, leave } = seat.start("watchReview");
  await seat.ask("startReview");
  const { rows } = await eventually(() => early.find(({ summary }) => summary));
  leave();
  return rows;
}

Deno.test("a turn lost to a challenge is no mistake, and a chosen pass is one", async () => {
  await using board = testDesk({
    review: { top: 2, iterations: 4, solverSeconds: 1, seed: 0, infers: false },
  });
  const seat = await board.create();
  await seat.enter("8g cat", "aeinrst lost challenge", "8g cats", "aeinrst pass", "deilors pass");
  const again = await board.open((await seat.ask("gcg")).text);
  assert.equal(again.sheet()[1], "lost a challenge 0 0");
  const rows = await reviewed(seat);
  assert.deepEqual([1, 3, 4].map((at) => [rows[at].label, rows[at].skipped ?? rows[at].mistake]), [
    ["lost a challenge", "The turn was lost to a challenge"],
    ["pass", "The pass looks like a turn lost to a challenge"],
    ["pass", "large"],
  ]);
  assert.ok(rows[4].uncertain, "Four rollouts prove nothing");

  await seat.go(1);
  await seat.enter("pass");
  await seat.go(0);
  await seat.enter("+5");
  assert.deepEqual((await reviewed(seat)).map(({ mistake }) => mistake), [
    undefined,
    "large",
    undefined,
    "large",
    "large",
  ]);
});
