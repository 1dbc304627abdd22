import { Random } from "../../lib/base/random.ts";
import { SILENT } from "../../lib/base/reporter.ts";
import { rateNamedMove } from "../../lib/movegen/rate_move.ts";
import { createPlayer } from "../../lib/players/loading.ts";
import { parsePlayerSpec, preparePlayer } from "../../lib/players/registry.ts";
import { timeShare } from "../../lib/players/time_share.ts";
import { formatMove } from "../../lib/rules/notation.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";

Deno.test("shares of a clock use most of it, and never all", async () => {
  const engine = await engineNamed();
  for (const [start, increment] of [[1500, 0], [60, 0], [10, 5], [3, 0]]) {
    for (let seed = 0; seed < 10; seed++) {
      let secondsLeft = start;
      for (const { position } of staticGame(engine, seed).filter((_, turn) => turn % 2 === 0)) {
        secondsLeft -= timeShare(position, { secondsLeft, increment }) + 0.05;
        assert.ok(secondsLeft > 0.5, `${secondsLeft} s left of ${start}`);
        secondsLeft += increment;
      }
      if (start >= 60) assert.ok(secondsLeft < 0.4 * start);
    }
  }
});

Deno.test("best moves at once without time, and at a signal on threads of its own", async () => {
  const engine = await engineNamed();
  const context = { engine, reporter: SILENT, threads: 2 };
  using best = await createPlayer(await preparePlayer(parsePlayerSpec("best"), context), engine);
  const { position, rated } = staticGame(engine, 1)[4];
  const choose = (secondsLeft, signal?) =>
    best.choose(position, new Random(1), { clock: { secondsLeft, increment: 0 }, signal });
  assert.deepEqual(await choose(0.5), rated.move);
  const move = await choose(1e9, AbortSignal.timeout(300));
  const named = formatMove(engine.rules.tiles, move);
  assert.deepEqual(rateNamedMove(engine, position, named).move, move);
});
