// A game that the analysis board kept opens with all the work on it.
import { folderShelf } from "../../lib/host/shelf.ts";
import { testDesk } from "../support/desk.ts";
import { assert } from "../support/libraries.ts";
import { eventually } from "../support/run.ts";
import { workspace } from "./pins.ts";

Deno.test("a kept study has its place, correction, variation and review", async () => {
  await using space = await workspace();
  await using board = testDesk({ shelf: folderShelf(`${space.path}/studies`, 2 ** 20) });
  const [{ id }] = (await board.ask("library")).recent;
  const seat = await board.sitAt(id);
  assert.deepEqual([seat.view.place, seat.sheet(1)], [{ line: 1, at: 1 }, ["8H CERTAIN 70 70"]]);
  assert.equal(seat.sheet().at(-1), "J5 GODS 8 8");
  assert.equal((await seat.go(0)).step.theirs, "QZ");
  const { early } = seat.start("watchReview");
  const { rows, summary, isRunning } = await eventually(() => early[0]);
  assert.deepEqual([rows.length, rows[0].mistake, summary.rows.length, isRunning], [
    6,
    "large",
    2,
    false,
  ]);
  await seat.edit({ kind: "revert" });
  assert.equal(seat.sheet().at(-1), "J5 DOgS 6 6");
});
