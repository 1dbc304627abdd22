// A table on a store in memory and a clock that the test turns.
import { SILENT } from "../../lib/base/reporter.ts";
import { parseTimeControl } from "../../lib/game/clock.ts";
import { PASS } from "../../lib/rules/move.ts";
import { parseMove } from "../../lib/rules/notation.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { Planner, SOMEONE } from "../../lib/session/planner.ts";
import { Table } from "../../lib/session/table.ts";
import { viewOf } from "../../lib/session/view.ts";
import { anagramsOf, judgeWords } from "../../lib/session/word_tools.ts";
import { engineNamed } from "../support/engines.ts";
import { readGcg } from "../support/games.ts";
import { assert } from "../support/libraries.ts";

const engine = await engineNamed();
const PEOPLE = ["Ann", "Bob"].map((name) => ({ ...SOMEONE, name }));

/** Ann is to open with ACTIIII. */
async function tableOf(terms, overrides = {}) {
  const files = new Map();
  let [choice, names, seconds] = ["", 0, 0];
  const store = {
    list: () =>
      Promise.resolve([...files.keys()].map((file, savedAt) => ({ file, savedAt })).reverse()),
    read: (file) => Promise.resolve(new TextEncoder().encode(files.get(file))),
    write: (file, gcg) => Promise.resolve(files.set(file, gcg)),
    remove: (file) => Promise.resolve(files.delete(file)),
    newFile: () => `${++names}`,
    listedName: (file) => file,
    readChoice: () => Promise.resolve(choice),
    writeChoice: (json) => Promise.resolve(choice = json),
  };
  const planner = new Planner({
    store,
    overrides,
    entrants: [],
    given: [],
    threads: 1,
    reporter: SILENT,
    openEngine: (rules) => Promise.resolve({ ...engine, rules }),
  });
  const [saved] = await readGcg("#player1 a Ann\n#player2 b Bob\n#rack1 ACTIIII");
  const plan = await planner.ofSaved(saved, { lexicon: "free", source: "free" }, PEOPLE, terms);
  const table = new Table({ planner, plan, seed: 1, now: () => 1000 * seconds });
  table.begin({ isPaused: false });
  return Object.assign(table, {
    files,
    store,
    wait: (more) => seconds += more,
    view: (seat = 0) => viewOf(table, seat),
    make: (move) =>
      table.session.move(table.session.activeSeat, move ? parseMove(ENGLISH, move) : PASS),
    /** Puts the game away, and takes it from its file again. */
    async reopen() {
      const { path } = table;
      table.playAgain(0);
      await table.resume(0, path);
    },
  });
}

Deno.test("a clock gains its increment, pauses, outlasts a resume, and charges for overtime", async () => {
  for (const [overtime, penalty] of [[0, 0], [0.001, 10], [60, 10], [61, 20]]) {
    await using table = await tableOf({ time: parseTimeControl("1+5"), passLimit: 2 });
    table.wait(20);
    table.make("8G CAT");
    table.wait(7);
    table.pause(0, true);
    table.wait(1000);
    assert.throws(() => table.make(), /paused/);
    await table.reopen();
    assert.deepEqual(table.view().clock.left, [45, 53]);
    table.make();
    table.wait(50 + overtime);
    table.make();
    table.wait(1000);
    for (const _ of ["as played", "as saved"]) {
      const { gcg, players, end, result } = table.view();
      const [{ scores, events, warnings }] = await readGcg(gcg);
      const charged = events.filter(({ action }) => action.kind === "time");
      assert.deepEqual([end, warnings, scores], [
        "stalemate",
        [],
        players.map(({ score }) => score),
      ]);
      assert.deepEqual(
        charged.map(({ player, score }) => [player, score]),
        penalty ? [[0, -penalty]] : [],
      );
      assert.equal(result.detail.includes(`Ann loses ${penalty} for overtime`), penalty > 0);
      await table.reopen();
    }
  }
});

Deno.test("a challenge is told in words, and under the triple rule it settles the game", async () => {
  for (
    const [rule, word, label, notice, winner] of [
      ["double", "CAT", "lost a challenge", /CAT is valid. Bob loses a turn/],
      ["ten-point", "CAT", "challenge bonus", /Ann gets 10 points/],
      ["triple", "CAT", "challenged, stands", /CAT is valid/, 0],
      ["triple", "TCA", "challenged off", /TCA is not valid/, 1],
    ]
  ) {
    await using table = await tableOf({ rule });
    table.make(`8G ${word}`);
    table.session.challenge(1);
    assert.match(table.view().notice, notice);
    const { gcg } = table.view();
    await table.reopen();
    const view = table.view();
    assert.deepEqual([view.turns.at(-1).label, view.result?.winner, view.gcg], [
      label,
      winner,
      gcg,
    ]);
  }
});

Deno.test("two people apart keep their own seats, and must agree to undo or to leave", async () => {
  await using table = await tableOf({});
  const { people, people: { keys } } = table;
  const leave = keys.map((key) => table.visit({ key }, () => {}));
  const nameOf = (visitor) => table.session.sitters[people.seatOf(table.session, visitor)]?.name;
  assert.deepEqual([{}, { person: 1 }, { key: "guess" }].map(nameOf), Array(3).fill(undefined));
  assert.throws(() => people.keyOf(table.session, 1, [keys[0]]), /another device/);
  table.make("8G CAT");
  table.undo(0);
  assert.throws(() => table.answer(0, true), /other person must agree/);
  table.answer(1, false);
  assert.equal(table.view().turns.length, 1);
  table.undo(0);
  table.make();
  assert.throws(() => table.answer(1, true), /Nothing waits/);
  const first = table.path;
  for (const starter of ["you", "opponent", "draw", "draw", "you"]) {
    const bob = people.seatOf(table.session, { key: keys[1] });
    const { session } = table;
    await table.newGame(bob, { first: starter });
    assert.equal(table.session, session);
    table.answer(1 - bob, true);
    assert.deepEqual(keys.map((key) => nameOf({ key })), ["Ann", "Bob"]);
  }
  await table.resume(0, first);
  table.answer(1, true);
  await table.saved;
  assert.deepEqual(keys.map((key) => nameOf({ key })), ["Ann", "Bob"]);
  assert.deepEqual([table.view().turns.length, [...table.files.keys()]], [2, [first]]);
  leave.forEach((leave) => leave());
});

Deno.test("words can be looked up, but not while a challenge could be made", async () => {
  await using open = await tableOf({});
  assert.deepEqual(judgeWords(open.session, "cat, Tca").map(({ valid }) => valid), [true, false]);
  assert.deepEqual(anagramsOf(open.session, "tca").words.slice(0, 2), ["ACT", "CAT"]);
  await using strict = await tableOf({ rule: "single" });
  assert.throws(() => judgeWords(strict.session, "cat"), /challenge rule/);
  assert.throws(() => anagramsOf(strict.session, "cat"), /challenge rule/);
  strict.session.resign(1);
  assert.ok(judgeWords(strict.session, "cat")[0].valid);
});

Deno.test("a phony that came off is spelled out on the score sheet", async () => {
  await using table = await tableOf({ rule: "double" });
  table.make("8G CAT");
  table.make();
  table.make("G8 .I");
  table.session.challenge(1);
  assert.deepEqual(table.view().turns.slice(2).map(({ label }) => label), [
    "G8 CI",
    "challenged off",
  ]);
});

Deno.test("a default lexicon beats the one that an earlier run remembered, but not a fresh choice", async () => {
  await using table = await tableOf({}, { lexicon: "other.kwg", defaultLexicon: "free" });
  const menu = () => table.planner.menu(table.session.plan, 0);
  const earlier = { ...(await menu()).choice, lexicon: "other", passes: 3 };
  await table.store.writeChoice(JSON.stringify(earlier));
  assert.deepEqual((await menu()).choice, { ...earlier, lexicon: "free" });
  await table.planner.remember(earlier);
  assert.deepEqual((await menu()).choice, earlier);
});
