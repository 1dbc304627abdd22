import { analysisFields } from "../../lib/analysis/record.ts";
import { AnalysisService } from "../../lib/analysis/service.ts";
import { Random } from "../../lib/base/random.ts";
import { SILENT } from "../../lib/base/reporter.ts";
import { generatorOf, RATED_PASS } from "../../lib/movegen/generator.ts";
import { createPlayer } from "../../lib/players/loading.ts";
import { parsePlayerSpec, preparePlayer } from "../../lib/players/registry.ts";
import { bagSize } from "../../lib/rules/position.ts";
import { leadOf, seenBy, stateOf } from "../../lib/rules/turn.ts";
import { Stopwatch } from "../../lib/search/limit.ts";
import { findTrap } from "../../lib/search/solve/trap.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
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

Deno.test("analysis names a trap only in a lost endgame, and best plays it", async () => {
  const engine = await engineNamed();
  using service = new AnalysisService({ threads: 1 });
  const playerOf = async (spec: string) =>
    createPlayer(await preparePlayer(parsePlayerSpec(spec), { engine, reporter: SILENT }), engine);
  using trapper = await playerOf("best:time=60");
  using plain = await playerOf("best:time=60,traps=off");
  const analyse = (position) => service.analyse(engine, position, { seconds: 60 });
  let unlikeBest = 0;
  for (let seed = 0; seed < 60 && unlikeBest === 0; seed++) {
    const turn = staticGame(engine, seed).find(({ position }) =>
      bagSize(position) === 0 && position.rack.length <= 3
    );
    if (!turn) continue;
    const { gain } = (await analyse(turn.position)).moves[0];
    const endingAt = (lead: number) => ({ ...turn.position, scores: [400 + lead - gain, 400] });
    assert.equal((await analyse(endingAt(1))).trap, undefined);
    const lost = endingAt(-1);
    const analysis = await analyse(lost);
    const { trap, moves: [best] } = analysis;
    assert.deepEqual([best.win, best.spread], [0, -1]);
    if (!trap || trap.line[0] === best.rated) continue;
    const { summary, trap: written } = analysisFields(lost, analysis).analysis;
    assert.match(summary, new RegExp(`a trap wins by ${written.spread} if`));
    const moves = [
      await trapper.choose(lost, new Random(0)),
      await plain.choose(lost, new Random(0)),
    ];
    assert.deepEqual(moves, [trap.line[0].move, best.rated.move]);
    if (JSON.stringify(moves[0]) !== JSON.stringify(moves[1])) unlikeBest++;
  }
  assert.equal(unlikeBest, 1);
});
