import { mistakeSize } from "../../lib/analysis/review/turn.ts";
import { Random } from "../../lib/base/random.ts";
import { openWinTable, winChance } from "../../lib/evaluation/win_table.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { rateNamedMove } from "../../lib/movegen/rate_move.ts";
import { useWordMap } from "../../lib/movegen/word_map.ts";
import { copyBoard } from "../../lib/rules/board.ts";
import { Game } from "../../lib/rules/game.ts";
import { isBingo, leaveAfter, tilesUsed } from "../../lib/rules/move.ts";
import { bagSize, unseenTiles } from "../../lib/rules/position.ts";
import { formatRack, parseRack } from "../../lib/rules/rack.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { drawChance } from "../../lib/search/infer/draw_chance.ts";
import { inferLeave } from "../../lib/search/infer/inference.ts";
import { candidatesOf } from "../../lib/search/sim/candidates.ts";
import { Rollouts } from "../../lib/search/sim/rollout.ts";
import { MOST_SIBLINGS, SiblingRollouts } from "../../lib/search/sim/sibling_rollouts.ts";
import { Mean } from "../../lib/search/sim/tally.ts";
import { Simulator } from "../../lib/search/sim/simulator.ts";
import { EMPTY, engineNamed, positionOf, staticGame } from "../support/engines.ts";
import { gameOf } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { referenceLines, referencePath, referenceTest } from "../support/reference.ts";
import { forSeeds, smallWorld } from "../support/small_worlds.ts";

const winTable = await openWinTable();
const engine = await engineNamed();
const simulator = new Simulator({ engine, winTable });
const simulate = (position, top: number, options = {}) =>
  simulator.simulate(position, candidatesOf(engine, position, top), {
    plies: 2,
    iterations: 100,
    seed: 1,
    ...options,
  });
const lastPosition = async (...events: string[]) =>
  positionsOfGame(await gameOf(...events)).at(-1).position;

referenceTest("equities and chances agree with MAGPIE's within the joint error", async () => {
  const table = await openWinTable(referencePath("lexica", "winpct.csv"));
  const scores = { equity: [], win: [] };
  for (const { cgp, lexicon, moves } of referenceLines("reference", "sim.jsonl")) {
    const engine = await engineNamed(lexicon);
    const position = { ...positionOf(cgp), opponentRack: [] };
    const candidates = moves.map(({ move }) => rateNamedMove(engine, position, move));
    using simulator = new Simulator({ engine, winTable: table });
    for (
      const tally of await simulator.simulate(position, candidates, {
        plies: 2,
        iterations: 500,
        seed: cgp.length,
      })
    ) {
      const { sim } = moves[candidates.indexOf(tally.candidate)];
      for (const name of ["equity", "win"]) {
        scores[name].push(
          (tally[name].value - sim[name]) / Math.hypot(tally[name].error, sim[`${name}Error`]),
        );
      }
    }
  }
  for (const list of Object.values(scores)) {
    assert.ok(Math.max(...list.map(Math.abs)) < 4);
    assert.ok(Math.hypot(...list) / Math.sqrt(list.length) < 1.3);
  }
});

Deno.test("95% intervals cover the truth about 95% of the time", async () => {
  const { position } = staticGame(engine, 1)[8];
  const runs = await Array.fromAsync(
    { length: 300 },
    async (_, seed) => (await simulate(position, 1, { seed }))[0],
  );
  for (const name of ["win", "equity"]) {
    const truth = runs.reduce((sum, run) => sum + run[name].value, 0) / runs.length;
    const covered = runs.filter((run) =>
      Math.abs(run[name].value - truth) < 1.96 * run[name].error
    ).length / runs.length;
    assert.ok(covered > 0.91 && covered < 0.985, `${name}: ${covered}`);
  }
});

Deno.test("stopping early picks the full run's move with far fewer rollouts, on any threads", async () => {
  const spent = [0, 0];
  using threaded = new Simulator({ engine, winTable }, 2);
  for (const { position } of staticGame(engine, 2).slice(2, 8)) {
    const [full, stopped] = [
      await simulate(position, 10, { iterations: 600 }),
      await simulate(position, 10, { iterations: 600, stop: "99" }),
    ];
    assert.deepEqual(stopped[0].candidate, full[0].candidate);
    [full, stopped].forEach((tallies, run) =>
      tallies.forEach(({ win }) => spent[run] += win.count)
    );
    const again = await threaded.simulate(position, candidatesOf(engine, position, 10), {
      plies: 2,
      iterations: 600,
      seed: 1,
      stop: "99",
    });
    assert.deepEqual(
      again.map(({ win }) => [win.count, win.value]),
      stopped.map(({ win }) => [win.count, win.value]),
    );
  }
  assert.ok(spent[1] < spent[0] / 2, `${spent}`);
});

Deno.test("tiles shown by a phony stay on their rack in every rollout", async () => {
  const position = {
    ...await lastPosition(">a: QXZ 8G ZQX +56 56", ">a: QXZ -- -56 0"),
    rack: parseRack(ENGLISH, "AEINR"),
  };
  const rollouts = new Rollouts(
    engine,
    winTable,
    position,
    rateNamedMove(engine, position, "8G RAIN"),
  );
  for (let seed = 0; seed < 200; seed++) {
    const [theirs, own] = [1, 2].map((plies) =>
      formatRack(ENGLISH, rollouts.play(plies, new Random(seed)).last.rack)
    );
    assert.match(theirs, /Q.*X.*Z/);
    assert.match(own, /^[^QXZ]{7}$/);
  }
});

async function checkSiblings(seed: number, options) {
  const { engine, random } = await smallWorld(seed, options);
  if (seed % 4 !== 3) await useWordMap(engine);
  const game = new Game(engine.rules, random);
  while (game.end === "unfinished") {
    const position = game.position();
    const all = generatorOf(engine).all(position);
    const candidates = random.shuffle([...all]).slice(0, 1 + random.below(MOST_SIBLINGS));
    const plies = [1, 2, 3, Infinity][random.below(4)];
    const deals = [0, 1, 2];
    const siblings = new SiblingRollouts(engine, winTable, position, candidates);
    const shared = deals.map((deal) => {
      const play = siblings.deal(plies, new Random(seed, deal));
      return candidates.map((_, index) => {
        const result = play(index);
        const { last } = result;
        return last ? { ...result, last: { ...last, board: copyBoard(last.board) } } : result;
      });
    });
    candidates.forEach((candidate, index) => {
      const alone = new Rollouts(engine, winTable, position, candidate);
      for (const deal of deals) {
        assert.deepEqual(shared[deal][index], alone.play(plies, new Random(seed, deal)));
      }
    });
    game.apply(all[random.below(Math.min(all.length, 12))].move);
  }
}

for (
  const [name, options] of Object.entries({
    "on small boards": {},
    "on the widest boards": { leastSize: 19, wordCount: 30, copies: 4 },
    "in WordSmog": { variant: "wordsmog" },
  })
) {
  Deno.test(`candidates that share their searches get the rollouts of each alone, ${name}`, () =>
    forSeeds(4, (seed) => checkSiblings(seed, options)));
}

Deno.test("a pass that ends the game with a win is found", async () => {
  const [best] = await simulate(positionOf(`${EMPTY} ?AEINRS/DGOQUVZ 0/0 5`), 5);
  assert.deepEqual([best.candidate.move.kind, best.win.value, best.equity.value], ["pass", 1, 24]);
});

Deno.test("when every move loses or wins, spread decides", async () => {
  for (const scores of ["0/900", "900/0"]) {
    for (const stop of ["none", "99"]) {
      const tallies = await simulate(positionOf(`${EMPTY} AEINRST/ ${scores} 0`), 120, {
        iterations: 64,
        stop,
      });
      assert.ok(isBingo(tallies[0].candidate.move) && !isBingo(tallies.at(-1).candidate.move));
    }
  }
  assert.equal(mistakeSize({ win: 0.001, equity: 60 }, { win: 0.002, equity: 10 }), "large");
  assert.equal(mistakeSize({ win: 0.02, equity: 60 }, { win: 0.001, equity: 10 }), "small");
});

Deno.test("the win table rises with the spread", () => {
  for (let unseen = 1; unseen <= 95; unseen++) {
    for (let spread = -500; spread < 500; spread += 7) {
      assert.ok(winChance(winTable, spread, unseen) <= winChance(winTable, spread + 7, unseen));
    }
  }
  assert.ok(Math.abs(winChance(winTable, 0, 93) - 0.557) < 0.01);
});

const infer = (position, options = {}) =>
  inferLeave(engine, position, { random: new Random(1), particles: 400, ...options });

Deno.test("a challenge bonus changes nothing that is inferred", async () => {
  const plain = infer(await lastPosition(">a: ACT 8G CAT +10 10"));
  assert.ok(plain.leaves.every(({ leave }) => leave.length === 4));
  assert.deepEqual(
    infer(await lastPosition(">a: ACT 8G CAT +10 10", ">a:  (challenge) +5 15")).leaves,
    plain.leaves,
  );
});

Deno.test("an exchange is weighed as an exchange", async () => {
  const { kept, leaves } = infer(await lastPosition(">a: ACT 8G CAT +10 10", ">b:  -1 +0 0"), {
    particles: 3000,
  });
  const holding = (letter: string) =>
    leaves.reduce(
      (sum, { leave, chance }) => sum + chance * formatRack(ENGLISH, leave).includes(letter),
      0,
    );
  assert.ok(kept === 6 && leaves.every(({ leave }) => leave.length === 6));
  // By chance alone these would be 0.06, 0.12 and 0.23.
  assert.ok(holding("Q") < 0.04 && holding("V") < 0.08 && holding("S") > 0.25);
});

Deno.test("after a small exchange, more racks steady the chances, and the errors say by how much", async () => {
  const position = await lastPosition(">b:  -1 +0 0");
  const runs = (options) => {
    const posteriors = Array.from(
      { length: 8 },
      (_, seed) => infer(position, { random: new Random(seed), particles: 60, ...options }),
    );
    let [seen, said] = [0, 0];
    for (let tile = 0; tile < ENGLISH.letters.length; tile++) {
      const chances = new Mean();
      for (const { leaves, errorOf } of posteriors) {
        chances.add(
          leaves.reduce((sum, { leave, chance }) => sum + chance * leave.includes(tile), 0),
        );
        said += errorOf(tile) ** 2 / posteriors.length;
      }
      seen += chances.deviation ** 2;
    }
    return { seen: Math.sqrt(seen), said: Math.sqrt(said) };
  };
  const [hurried, steady] = [runs({ hasTime: () => false }), runs({})];
  assert.ok(steady.seen < 0.75 * hurried.seen, JSON.stringify([hurried, steady]));
  assert.ok(Math.abs(Math.log(steady.said / steady.seen)) < 0.3, JSON.stringify(steady));
});

Deno.test("the whole game tells more of the true leave than the last move, and that more than chance", () => {
  const logs = { prior: 0, last: 0, whole: 0 };
  for (let seed = 0; seed < 8; seed++) {
    const turns = staticGame(engine, seed);
    for (let turn = 3; bagSize(turns[turn].position) > 0; turn++) {
      const [{ position }, before] = [turns[turn], turns[turn - 1]];
      if (before.rated.move.kind !== "play" || tilesUsed(before.rated.move).length < 3) continue;
      const leave = leaveAfter(before.position.rack, before.rated.move);
      logs.prior += Math.log(drawChance(unseenTiles(position), leave));
      logs.last += Math.log(infer(position, { turns: 1, particles: 200 }).chanceOf(leave));
      logs.whole += Math.log(infer(position, { particles: 200 }).chanceOf(leave));
    }
  }
  assert.ok(logs.whole > logs.last && logs.last > logs.prior, JSON.stringify(logs));
});

Deno.test("the posterior's own chances agree with its particles", () => {
  const { position } = [4, 5, 6, 7].flatMap((seed) => staticGame(engine, seed).slice(5, 15)).find((
    { position: { history } },
  ) => history.at(-1).play && tilesUsed(history.at(-1).play).length === 6);
  const { leaves, chanceOf } = infer(position, { particles: 8000 });
  for (const { leave, chance } of leaves) assert.ok(Math.abs(chanceOf(leave) - chance) < 0.02);
});
