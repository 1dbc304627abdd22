import { generatorOf, RATED_PASS } from "../../lib/movegen/generator.ts";
import { leadOf, seenBy, stateOf } from "../../lib/rules/turn.ts";
import { Stopwatch } from "../../lib/search/limit.ts";
import { findTrap } from "../../lib/search/solve/trap.ts";
import { assert } from "../support/libraries.ts";
import { after } from "../support/minimax.ts";
import { smallEndgame } from "../support/small_endgames.ts";
import { forSeeds } from "../support/small_worlds.ts";

const staticMove = (engine, state) => generatorOf(engine).best(seenBy(state, []));

/** Every move of the mover's, against static replies. */
function mostLead(engine, state) {
  if (state.end !== "unfinished") return leadOf(state);
  const moves = state.onTurn === 0
    ? generatorOf(engine).all(seenBy(state, []))
    : [staticMove(engine, state)];
  return Math.max(...moves.map((rated) => mostLead(engine, after(state, rated))));
}

function playedOut(engine, state) {
  while (state.end === "unfinished") state = after(state, staticMove(engine, state));
  return leadOf(state);
}

Deno.test("a trap is found just when some line wins against static replies", async () => {
  let needingSearch = 0;
  await forSeeds(40, async (seed) => {
    const world = await smallEndgame(seed, [3, 3]);
    if (!world) return;
    const { engine, state } = world;
    using watch = new Stopwatch(engine);
    const most = mostLead(engine, state);
    if (most - playedOut(engine, state) > 60) return;
    const trapAt = (lead: number) => {
      const position = { ...world.position, scores: [lead, 0] };
      return findTrap(engine, position, staticMove(engine, state), watch.limit);
    };
    assert.equal(trapAt(-most), undefined);
    const { line, lead } = trapAt(1 - most);
    const end = line.reduce((now, rated) => {
      if (now.onTurn === 1) assert.deepEqual(rated, staticMove(engine, now));
      return after(now, rated);
    }, stateOf({ ...world.position, scores: [1 - most, 0] }, state.racks, []));
    assert.deepEqual([lead, leadOf(end), end.end !== "unfinished"], [1, 1, true]);
    if (most > playedOut(engine, state)) needingSearch++;
  });
  assert.ok(needingSearch >= 6, `${needingSearch}`);
});

Deno.test("the favourite is kept if it wins, and a stopped search finds nothing else", async () => {
  await forSeeds(10, async (seed) => {
    const world = await smallEndgame(seed, [3, 3]);
    if (!world) return;
    const { engine, state } = world;
    using watch = new Stopwatch(engine);
    watch.stop();
    const level = -playedOut(engine, after(state, RATED_PASS));
    const trapAt = (lead: number) =>
      findTrap(engine, { ...world.position, scores: [lead, 0] }, RATED_PASS, watch.limit);
    assert.equal(trapAt(level + 1).line[0], RATED_PASS);
    assert.equal(trapAt(level), undefined);
  });
});
