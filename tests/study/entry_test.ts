// Entering a game from its score sheet, and correcting it.
import { testDesk } from "../support/desk.ts";
import { assert } from "../support/libraries.ts";
import { SAMPLE_GAME } from "../support/sample_game.ts";

Deno.test("every kind of line is taken, with a whole rack, part of one or none", async () => {
  await using board = testDesk();
  const seat = await board.create();
  await seat.enter("aceinrt", "8g cat", "# An opening", "9g zq", "--", "s 8g cats", "+5", "-3");
  await seat.enter("einrstu pass", "J5 DOgS", "einrstu exchange ut", "time bob 10");
  assert.deepEqual(seat.sheet(), [
    "8G CAT 10 10",
    "9G ZQ 64 64",
    "challenged off -64 0",
    "8G CATS 6 16",
    "challenge 5 21",
    "exchange 3 0 0",
    "pass 0 21",
    "J5 DOgS 6 6",
    "exchange TU 0 21",
    "time penalty -10 -4",
  ]);
  const [first, phony] = seat.view.lines[0].rows;
  assert.deepEqual([first.rack, first.note], ["ACEINRT", "An opening"]);
  assert.deepEqual([phony.rack, phony.isWithdrawn, phony.phonies], ["QZ", true, [
    "ZQ",
    "CZ",
    "AQ",
  ]]);
  const again = await board.open((await seat.ask("gcg")).text);
  assert.deepEqual(again.sheet(), seat.sheet());
});

Deno.test("a line that cannot be is refused with its cause, and changes nothing", async () => {
  await using board = testDesk();
  const seat = await board.create();
  const refusals = {
    "--": /Only a play can be challenged/,
    "delete": /nothing to delete/,
    "zz": /Z/,
    "aeinrst 8g quiz": /rack/,
    "1a cat": /must cover H8/,
    "time 10": /Name the player/,
    "(eiu) 1": /scoreless turns/,
    "# early": /needs a move/,
  };
  for (const [line, cause] of Object.entries(refusals)) {
    await assert.rejects(seat.enter(line), cause, line);
  }
  assert.deepEqual([(await seat.go(0)).version, seat.sheet()], [1, []]);
});

Deno.test("a play is the word that was typed, or is refused", async () => {
  await using board = testDesk();
  const seat = await board.create();
  await seat.enter("8g cat");
  const refusals = {
    "8e fled": /Another tile is already at G8/,
    "8f ss": /Another tile is already at G8/,
    "8j ox": /that is 8G CATOX; type the whole word/,
    "j8 z": /that is 8G CATZ/,
  };
  for (const [line, cause] of Object.entries(refusals)) {
    await assert.rejects(seat.enter(line), cause, line);
  }
  const tried = async (text) => (await seat.ask("check", { kind: "try", text })).label;
  assert.deepEqual([await tried("8f ss"), await tried("8g catz")], ["8F SCATS", "8G CATZ"]);
  await assert.rejects(tried("8e fled"), /Another tile/);
  await assert.rejects(tried("8j ox"), /CATOX/);
  // Round the board's A, these letters would make the valid HAAF.
  await seat.enter("h7 haf");
  assert.deepEqual(seat.view.lines[0].rows[1].phonies, ["HAF"]);
});

Deno.test("a correction names the later turns that it changed or broke", async () => {
  await using board = testDesk();
  const seat = await board.create();
  await seat.enter("8g cat", "8g cats", "j8 sox", "9f oh");
  assert.deepEqual(seat.view.consequences, []);
  const after = async (line: string) => {
    await seat.go(0);
    await seat.enter(line);
    const { consequences } = seat.view;
    assert.deepEqual((await seat.act("undo")).consequences, []);
    return consequences;
  };
  assert.deepEqual(await after("acinrst 8g cat 12"), []);
  assert.deepEqual(await after("8g eat"), [
    "Turn 2 was 8G CATS, and is now 8G EATS.",
    "Turn 4 is still 9F OH, but now forms OH, EH.",
  ]);
  assert.equal(
    (await after("8g zat"))[0],
    "Turn 2 was 8G CATS, and is now 8G ZATS. Not in the lexicon: ZATS.",
  );
  for (const line of ["8h at", "--"]) {
    assert.deepEqual(await after(line), [
      "Turn 2, 8G CATS, no longer fits: No tile at G8 to play through. It holds up 2 later turns.",
    ]);
  }
  await seat.enter("8g cate");
  await seat.go(1);
  await seat.enter("8g cates");
  assert.deepEqual(
    seat.view.consequences[0],
    "Turn 3 fits again, as J8 EOX. Not in the lexicon: EOX.",
  );
});

Deno.test("a score that the sheet has wrong is kept, with a warning", async () => {
  await using board = testDesk();
  const seat = await board.create();
  await seat.enter("8g cat 12", "8g cats");
  assert.deepEqual(seat.sheet(), ["8G CAT 12 12", "8G CATS 6 6"]);
  assert.deepEqual(seat.view.lines[0].rows[0].warnings, ["Scored as 12, but it is worth 10"]);
});

Deno.test("an earlier move is corrected, and the rest is scored anew or waits", async () => {
  await using board = testDesk();
  const seat = await board.create();
  await seat.enter("8g cat", "8g cats", "j8 sox");
  await seat.go(0);
  await seat.enter("8g hat");
  assert.deepEqual(seat.sheet(), ["8G HAT 12 12", "8G HATS 7 7", "J8 SOX 26 38"]);
  await seat.enter("8g hate");
  assert.deepEqual(seat.sheet(), ["8G HATE 14 14", "8G ...S", "J8 .OX"]);
  assert.ok(seat.view.lines[0].fault);
  await assert.rejects(seat.ask("gcg"), /First correct the move/);
  await seat.go(1);
  await seat.enter("8g hates");
  assert.deepEqual(seat.sheet(), ["8G HATE 14 14", "8G HATES 8 8", "J8 EOX 26 40"]);
  await seat.enter("insert -abc", "insert pass");
  assert.deepEqual(seat.view.lines[0].rows.map(({ player }) => player), [0, 1, 1, 1, 0]);
  await seat.act("undo");
  await seat.act("undo");
  await seat.act("redo");
  await seat.enter("delete");
  assert.equal(seat.sheet().length, 3);
});

Deno.test("the ending follows from the moves, and the file's game can be had back", async () => {
  await using board = testDesk();
  const seat = await board.open(SAMPLE_GAME);
  const asRead = seat.sheet();
  await seat.go(23);
  await seat.enter("--");
  assert.equal(seat.view.lines[0].result, undefined);
  await seat.go(99);
  await seat.edit({ kind: "revert" });
  assert.deepEqual(seat.sheet(), asRead);
  await seat.go(99);
  await seat.enter("delete", "14c aloo", "time 1 -50");
  assert.deepEqual(seat.sheet().slice(-2), ["out, for L 2 435", "time penalty -50 425"]);
  assert.equal(seat.view.lines[0].result, "Bob wins, 435 to 425");
  await assert.rejects(seat.enter("pass"), /The game is over/);
});

Deno.test("six scoreless turns end a game, with the tiles left as they are typed", async () => {
  await using board = testDesk();
  const seat = await board.create();
  await seat.enter(...Array(6).fill("pass"), "(aeinrst) 1", "(aeiouqz) bob");
  assert.equal(seat.view.lines[0].result, "Ann wins, -7 to -25");
});
