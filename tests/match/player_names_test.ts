import { PlayerSearch } from "../../lib/game/player_names.ts";
import { assert } from "../support/libraries.ts";

/** Each player is "name" or "name|nick". */
const GAMES = [
  ["First Séat|fs99", "Second Chair|Second"],
  ["first_seat", "Second Stool|Second"],
  ["fs99", "Second"],
  ["F. Seat", "bot-1"],
  ["bot-1", "bot-2"],
  ["bot:heat=1.5", "bot:heat=15"],
  ["Third Bench|Player_1", "Twin"],
  ["Player 1", "Fourth"],
  ["Twin", "twin"],
];

function find(...typed: string[]) {
  const search = new PlayerSearch(typed);
  for (const game of GAMES) {
    search.see(game.map((text) => text.split("|")).map(([name, nick]) => ({ name, nick })));
  }
  return search.find();
}

Deno.test("any spelling of a name or nickname finds all of one person's names", () => {
  const spellings = ["FIRST SEAT", "firstseat", "FS99", "f seat"];
  for (const typed of [...spellings, "Seat, First", "seat", "fs", "Frist Seat", "first seet"]) {
    const { names, isGuess } = find(typed);
    assert.deepEqual(names.sort(), ["F. Seat", "First Séat", "first_seat", "fs99"], typed);
    assert.equal(isGuess, !spellings.includes(typed), typed);
  }
});

Deno.test("numbers, shared nicknames and a game between them keep people apart", () => {
  for (const name of ["bot-1", "bot:heat=1.5", "Second Chair", "Third Bench", "Second", "twin"]) {
    assert.deepEqual(find(name).names, [name]);
  }
  assert.deepEqual(find("Second").passedOver, ["Second Chair", "Second Stool"]);
  assert.deepEqual(find("Third Bench", "Fourth").names, ["Third Bench", "Fourth"]);
});

Deno.test("a name that fits nobody, or several people, is refused with the candidates", () => {
  assert.throws(() => find("second"), /several.*"Second Chair" \(1 game\), "Second Stool"/);
  assert.throws(() => find("bot"), /several.*"bot-1" \(2 games\)/);
  assert.throws(() => find("TWIN"), /several/);
  assert.throws(() => find("bot-3"), /No player fits "bot-3"; there are .*"bot-2"/);
  assert.throws(() => find("bot-1", "bot-2"), /played each other/);
});
