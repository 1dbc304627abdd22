import { Random } from "../../lib/base/random.ts";
import { testDesk } from "../support/desk.ts";
import { assert } from "../support/libraries.ts";
import { SAMPLE_GAME } from "../support/sample_game.ts";

Deno.test("variations form a tree, and a move that was made before is followed", async () => {
  await using board = testDesk();
  const seat = await board.open(SAMPLE_GAME);
  const main = seat.sheet();
  await seat.try("8d binit");
  assert.deepEqual([seat.view.place, seat.view.lines.length], [{ line: 0, at: 1 }, 1]);
  await seat.try("7g mew");
  assert.equal(seat.view.step.rack.join(""), "ACFHOPR", "the next rack is the game's");
  await seat.try("6f fap", "pass");
  await seat.go(2, 1);
  await seat.try("-cf");
  assert.deepEqual(seat.view.lines.map(({ parent, from }) => [parent, from]), [
    [undefined, 0],
    [0, 1],
    [1, 2],
  ]);
  await seat.go(1);
  await seat.try("7g mew");
  assert.deepEqual(seat.view.place, { line: 1, at: 2 });
  assert.match((await seat.ask("gcg")).text, /7G MEW .*\n.*6F FAP/);
  await seat.edit({ kind: "deleteVariation", line: 1 });
  assert.equal(seat.view.lines.length, 1);
  await seat.act("undo");
  assert.deepEqual([seat.view.lines.length, seat.sheet()], [3, main]);
});

Deno.test("other tiles for either player change the analysis, and not the game", async () => {
  await using board = testDesk();
  const seat = await board.open(SAMPLE_GAME);
  await seat.try("opp qz");
  assert.match(seat.view.step.cgp, / BCIINRT\/QZ /);
  await assert.rejects(seat.try("opp zz"), /Z/);
  await seat.try("retains");
  assert.deepEqual([seat.view.place.line, seat.view.step.rack.join("")], [1, "AEINRST"]);
  assert.equal(seat.view.lines[0].rows[0].rack, "BCIINRT");
});

for (const start of ["game", "position"]) {
  Deno.test(`random play from a ${start} ends, keeps every tile, and undoes`, async () => {
    await using board = testDesk();
    const game = await board.open(SAMPLE_GAME);
    await game.go(17);
    const seat = start === "game" ? game : await board.open(game.view.step.cgp);
    const [before, random] = [seat.view, new Random(5)];
    let plays = 0;
    while (seat.view.step.turn !== undefined) {
      const { step: { rack, unseen, board: { tiles }, rackSize } } = seat.view;
      const elsewhere = tiles.filter(Boolean).length + rack.length;
      assert.equal(unseen.reduce((sum, { count }) => sum + Math.abs(count), elsewhere), 100);
      assert.equal(rack.length, rackSize);
      const { moves } = await seat.ask("moves", { top: 4 });
      const others = moves.filter(({ played }) => !played);
      await seat.try(others[random.below(others.length)].move);
      assert.ok(++plays < 100);
    }
    const [main, line] = seat.view.lines;
    assert.match(line.result, /wins|draw/);
    assert.deepEqual(line.rows.flatMap(({ warnings }) => warnings), []);
    assert.deepEqual(main, before.lines[0]);
    while (seat.view.canUndo) await seat.act("undo");
    assert.deepEqual([seat.view.lines, seat.view.step], [before.lines, before.step]);
  });
}
