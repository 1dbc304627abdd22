// Getting games in, and losing none.
import { readGcg } from "../../lib/formats/gcg/parse.ts";
import { memoryShelf, testDesk } from "../support/desk.ts";
import { CAT } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { eventually } from "../support/run.ts";
import { BLUNDERS, SAMPLE_GAME } from "../support/sample_game.ts";
import { wooglesJson } from "../support/woogles.ts";

Deno.test("a game is the same however it was saved", async () => {
  await using board = testDesk();
  const sheet = (await board.open(SAMPLE_GAME)).sheet();
  const [game] = await readGcg(SAMPLE_GAME);
  for (
    const text of [
      `\ufeff${SAMPLE_GAME.replaceAll("\n", "\r\n\r\n")}`,
      JSON.stringify(wooglesJson(game), null, 2),
    ]
  ) {
    assert.deepEqual((await board.open(text)).sheet(), sheet);
  }
  const base64 = btoa(`#character-encoding ISO-8859-1\n${SAMPLE_GAME.replace("Ann", "Zoë")}`);
  const { study } = await board.ask("open", { files: [{ name: "old.gcg", base64 }] });
  assert.deepEqual((await board.sitAt(study)).view.names, ["Zoë", "Bob"]);
});

Deno.test("several games make a list, with what was left out", async () => {
  await using board = testDesk();
  const files = Object.entries({
    "two.gcg": SAMPLE_GAME + BLUNDERS,
    "one.cgp": `${CAT} AEINRST/ 0/10 0`,
    "bad.gcg": "#player1 a A\n#player2 b B\n>a: ABC 99Z CAB +1 1\n",
  }).map(([name, text]) => ({ name, text }));
  assert.equal((await board.ask("open", { files })).study, undefined);
  const { offered, leftOut, recent } = await board.ask("library");
  assert.deepEqual(offered.map(({ source, scores }) => `${source} ${scores}`), [
    "two.gcg 475,435",
    "two.gcg #2 10,6",
    "one.cgp 0,10",
  ]);
  assert.match(leftOut.join(), /^bad\.gcg: .*3/);
  assert.deepEqual(recent, []);
  await assert.rejects(board.open("hello"), /game\.gcg: /);
});

Deno.test("a set-up position names its impossible counts, and opens once it has none", async () => {
  await using board = testDesk();
  const tiles = Array(225).fill("").toSpliced(112, 3, "Z", "a", "Z");
  const setup = { tiles, racks: ["??", "q3"], scores: [5, 70], onTurn: 1, scorelessTurns: 0 };
  const wrong = await board.ask("setup", { setup, opens: true });
  assert.equal(wrong.study, undefined);
  assert.match(wrong.faults[0], /^Rack 2: /);
  assert.deepEqual(wrong.faults.slice(1), [
    "Too many blanks: 3, and the set has 2",
    "Too many Z: 2, and the set has 1",
  ]);
  const right = { ...setup, tiles: tiles.with(114, "P"), racks: ["?e", "quit"] };
  const seat = await board.sitAt((await board.ask("setup", { setup: right, opens: true })).study);
  assert.match(seat.view.step.cgp, /\/7ZaP5\/.* IQTU\/\?E 70\/5 0 lex free;/);
  assert.deepEqual([seat.view.step.onTurn, seat.view.step.totals], [1, [5, 70]]);
});

Deno.test("a lexicon that is missing leaves the game readable, and another can be chosen", async () => {
  await using board = testDesk({ overrides: {} });
  const seat = await board.open(SAMPLE_GAME.replace("free", "NOSUCH99"));
  assert.equal(seat.view.lexicon.summary, "NOSUCH99, named by the record");
  assert.equal(seat.sheet().length, 25);
  await assert.rejects(seat.ask("analyse", { seconds: 1 }), /NOSUCH99/);
  await assert.rejects(seat.edit({ kind: "lexicon", name: "../words.txt" }), /Choose a lexicon/);
  await seat.edit({ kind: "lexicon", name: "free" });
  assert.deepEqual([seat.view.lexicon.summary, seat.view.step.obstacle], [
    "free, as chosen",
    undefined,
  ]);
});

Deno.test("a restart keeps the place, the variations and the review, which goes on", async () => {
  const shelf = memoryShelf();
  {
    await using board = testDesk({ shelf });
    const seat = await board.open(BLUNDERS);
    await seat.try("8h trace");
    await seat.ask("startReview");
  }
  await using board = testDesk({ shelf });
  const seat = await board.open(BLUNDERS);
  assert.deepEqual([seat.view.place, seat.sheet(1)], [{ line: 1, at: 1 }, ["8H TRACE 16 16"]]);
  const { early } = seat.start("watchReview");
  const { rows } = await eventually(() => early.find(({ summary }) => summary));
  assert.deepEqual(rows.map(({ at }) => at), [0, 1, 2, 4]);
  const [listed] = (await board.ask("library")).recent;
  assert.deepEqual([listed.variations, listed.isReviewed], [1, true]);

  await seat.go(2);
  await seat.enter("9h in");
  await eventually(() => early.at(-1).rows.length === 2 && !early.at(-1).summary);
  assert.deepEqual(early.at(-1).rows[1].win, rows[1].win, "turns before a correction are kept");
  await seat.ask("forget");
  assert.deepEqual([...shelf.texts.keys()], []);
});

Deno.test("an edit of a game that another window has changed is refused", async () => {
  await using board = testDesk();
  const first = await board.create();
  const second = await board.sitAt(first.study);
  await first.enter("8g cat");
  await assert.rejects(second.enter("8g dog"), /another window/);
});

Deno.test("a shelf that fails, or a damaged file on it, is reported", async () => {
  const shelf = { ...memoryShelf(), write: () => Promise.reject(new Error("The disk is full")) };
  await using board = testDesk({ shelf });
  const seat = await board.create();
  await seat.enter("8g cat");
  assert.deepEqual([seat.view.saveFault, seat.sheet()], ["The disk is full", ["8G CAT 10 10"]]);
  const id = "0".repeat(24);
  shelf.texts.set(id, '{"format":1');
  await assert.rejects(board.sitAt(id), /is damaged/);
  assert.deepEqual((await board.ask("library")).recent, []);
});
