import { formatCgp } from "../../lib/formats/cgp.ts";
import { positionAfter } from "../../lib/game/moves_after.ts";
import { namedMoves } from "../../lib/game/named_move.ts";
import { formatMove } from "../../lib/rules/notation.ts";
import { bagSize } from "../../lib/rules/position.ts";
import { rackWithout } from "../../lib/rules/rack.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { CAT, EMPTY, engineNamed, positionOf, staticGame } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";

const after = (cgp: string, ...moves: string[]) =>
  formatCgp(positionAfter(positionOf(cgp), moves).position);
const rowEight = (row: string) => EMPTY.split("/").with(7, row).join("/");

Deno.test("moves carry a position forward, with only what each player knows", () => {
  const start = `${EMPTY} ACEISTX/Q 0/0 0`;
  assert.equal(after(start, "8G CAT"), `${CAT} Q/ 0/10 0`);
  assert.equal(after(start, "8g cat", "-3"), `${CAT} EISX/ 10/0 1`);
  assert.equal(after(start, "8g cat", "pass"), `${CAT} EISX/Q 10/0 1`);
  assert.equal(after(start, "x ix", "pass"), `${EMPTY} ACEST/Q 0/0 2`);
});

Deno.test("with the rack unknown, lower case is a blank only in a word of mixed case or after dots", () => {
  for (const text of ["8g at", "8G at", "8G AT"]) {
    assert.equal(after(`${EMPTY} / 0/0 0`, text), `${rowEight("6AT7")} / 0/4 0`);
  }
  assert.equal(after(`${EMPTY} / 0/0 0`, "8G cAT"), `${rowEight("6cAT6")} / 0/4 0`);
  for (const [text, row] of [["8g cats", "6CATS5"], ["8g ...s", "6CATS5"], ["8G ...s", "6CATs5"]]) {
    assert.ok(after(`${CAT} / 0/10 0`, text).startsWith(rowEight(row)), text);
  }
});

Deno.test("a move that cannot be made is refused with its cause", () => {
  for (
    const [racks, moves, cause] of [
      ["AEINRST/ 0/0 0", ["8G CAT"], /lacks C/],
      ["AEINRS/ 0/0 0", ["8G CAT"], /no room/],
      ["/ 0/0 0", ["1A CAT"], /must cover H8/],
      ["/ 0/0 0", ["8G ZzZzZ"], /lacks/],
      ["/ 0/0 0", ["cat"], /Expected a play/],
      ["/ 0/0 4", ["-", "-2"], /The game is over/],
    ]
  ) assert.throws(() => after(`${EMPTY} ${racks}`, ...moves), cause);
});

Deno.test("following a game's own moves reaches its own boards, scores and endgame racks", async () => {
  const turns = staticGame(await engineNamed(), 2);
  const texts = turns.map(({ rated }) => formatMove(ENGLISH, rated.move));
  for (let from = 0; from < turns.length - 1; from++) {
    for (const to of [from + 1, turns.length - 1]) {
      const [{ position }, real] = [
        positionAfter(turns[from].position, texts.slice(from, to)),
        turns[to].position,
      ];
      assert.deepEqual([position.board, position.scores, position.history], [
        real.board,
        real.scores,
        real.history,
      ]);
      assert.deepEqual(rackWithout(position.rack, real.rack), []);
      if (bagSize(turns[from].position) === 0) assert.equal(formatCgp(position), formatCgp(real));
    }
  }
});

Deno.test("a named move is read as in GCG where the rack allows that, and else as it is typed", async () => {
  const engine = await engineNamed();
  const read = (text: string) =>
    formatMove(ENGLISH, namedMoves(engine, positionOf(`${CAT} ?EIRSTX/ 0/10 0`), [text])[0].move);
  assert.deepEqual(
    ["8G ...s", "j8 sit", "8G CATS", "exchange x", "-ix", "PASS"].map(read),
    ["8G ...s", "J8 SIT", "8G ...S", "-X", "-IX", "-"],
  );
  assert.throws(() => read("j8 sxt"), /Not in the lexicon: SXT/);
});
