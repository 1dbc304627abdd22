import { quickCheck } from "../../lib/base/quick_check.ts";
import { Random } from "../../lib/base/random.ts";
import { Label, v } from "../../lib/base/schema.ts";
import { GameSchema, TurnSchema } from "../../lib/formats/game_schema.ts";
import { assert } from "../support/libraries.ts";

const Schema = v.object({
  ...GameSchema.entries,
  id: v.optional(Label),
  turns: v.pipe(v.array(v.partial(TurnSchema, ["rack"])), v.maxLength(2)),
});
const TURN = { player: 0, rack: "A", move: "-", kind: "pass", score: 0, total: 0, note: "" };
const GAME = {
  type: "game",
  id: 1,
  players: [{ name: "a" }, { name: "b", nick: "b" }],
  turns: [TURN, TURN],
  scores: [0, 0],
  end: "out",
  bingoBonus: 50,
  pragmas: ["#a"],
  slog: { sampledTurn: 0, flags: 0 },
};
const VALUES = [undefined, null, true, "", "play", 0, 1, 2, -1, 0.5, 999_999, 1e6, -1e6]
  .concat([[], [1, 2], ["a"], [TURN], [TURN, TURN, TURN], {}, { toString: 1 }]);

Deno.test("the quick check agrees with valibot on spoilt records", () => {
  const random = new Random(1);
  const pick = (list) => list[random.below(list.length)];
  let valid = 0;
  for (let round = 0; round < 5000; round++) {
    const game = JSON.parse(JSON.stringify(GAME));
    const part = pick([game, game, ...game.turns, game.players, game.players[1], game.slog]);
    part[pick(Object.keys(part))] = pick(VALUES);
    const read = JSON.parse(JSON.stringify(game));
    assert.equal(quickCheck(Schema)(read), v.is(Schema, read), JSON.stringify(read));
    valid += Number(v.is(Schema, read));
  }
  assert.ok(valid > 500 && valid < 4500);
});
