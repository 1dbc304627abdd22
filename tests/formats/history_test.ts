import { Random } from "../../lib/base/random.ts";
import { formatHistory, parseHistory } from "../../lib/formats/history.ts";
import { copyBoard } from "../../lib/rules/board.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";

const positionsOf = (engine, seed) => staticGame(engine, seed).map(({ position }) => position);

const read = (position, changes = {}) =>
  parseHistory(formatHistory(position), { ...position, ...changes });

Deno.test("a history reads the same whichever was read before it", async () => {
  const engine = await engineNamed();
  const positions = [1, 2].flatMap((seed) => positionsOf(engine, seed));
  for (const position of [...positions, ...new Random(3).shuffle([...positions, ...positions])]) {
    assert.deepEqual(read(position), position.history);
  }
});

Deno.test("a history that goes on from the last is held to its own board and rules", async () => {
  const positions = positionsOf(await engineNamed(), 1);
  const [before, after] = positions.slice(-2);
  const total = (turns) => turns.reduce((sum, { score = 0 }) => sum + score, 0);
  read(before);
  const poorer = read(after, { rules: { ...after.rules, bingoBonus: 0 } });
  assert.ok(total(poorer) <= total(after.history) - 50);
  read(before);
  const board = copyBoard(after.board);
  board.squares[board.layout.start] = board.squares[board.layout.start] % 26 + 1;
  assert.throws(() => read(after, { board }), /not on the board/);
});
