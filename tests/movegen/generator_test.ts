import { Random } from "../../lib/base/random.ts";
import { openEngine } from "../../lib/movegen/engine.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { portableKernel } from "../../lib/movegen/kernel.ts";
import { HOOK_CACHE_BYTES } from "../../lib/movegen/kernel_layout.ts";
import { TECHNIQUES } from "../../lib/movegen/tuning.ts";
import { useWordMap } from "../../lib/movegen/word_map.ts";
import { Game } from "../../lib/rules/game.ts";
import { STANDARD_LAYOUT } from "../../lib/rules/layout.ts";
import { leaveAfter } from "../../lib/rules/move.ts";
import { formatMove } from "../../lib/rules/notation.ts";
import { bagSize, unseenCounts } from "../../lib/rules/position.ts";
import { formatRack } from "../../lib/rules/rack.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { tileSetNamed } from "../../lib/rules/tile_sets.ts";
import {
  CAT,
  EMPTY,
  engineNamed,
  positionOf,
  staticGame,
  toyEngine,
  toyRules,
} from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { referenceLines, referencePath, referenceTest } from "../support/reference.ts";
import { forSeeds, naiveMoves, smallWorld } from "../support/small_worlds.ts";

const written = ({ rules }, moves) =>
  moves.filter(({ move }) => move.kind !== "pass")
    .map(({ move, score, equity }) => `${formatMove(rules.tiles, move)} ${score} ${equity}`);

async function checkAgainstNaive(seed: number, options) {
  const world = await smallWorld(seed, options);
  const { engine, random } = world;
  await useWordMap(engine);
  const generator = generatorOf(engine);
  const game = new Game(engine.rules, random);
  while (game.end === "unfinished") {
    const position = game.position();
    const all = generator.all(position);
    const expected = [...naiveMoves(world, position).values()];
    assert.deepEqual(written(engine, all).sort(), written(engine, expected).sort());
    assert.ok(all.every(({ equity }, at) => at === 0 || equity <= all[at - 1].equity));
    assert.deepEqual(generator.best(position), all[0]);
    assert.deepEqual(generator.top(position, 5), all.slice(0, 5));
    assert.deepEqual(
      generator.within(position, 6, 3),
      all.slice(0, 6).filter(({ equity }) => Math.round(1000 * (all[0].equity - equity)) <= 3000),
    );
    const highest = Math.max(...all.map(({ score }) => score));
    assert.equal(
      generator.topScoring(position).length,
      expected.filter(({ score }) => score === highest).length || 1,
    );
    if (random.below(3) === 0) generator.pin(position.board);
    game.apply(all[random.below(Math.min(all.length, 12))].move);
    const hidden = [...game.bag, ...game.racks.flat()];
    const offBoard = unseenCounts({ ...game.position(), rack: [] });
    assert.deepEqual(
      offBoard,
      offBoard.map((_, tile) => hidden.filter((other) => other === tile).length),
    );
  }
}

Deno.test("every move is what a naive generator finds, and tiles are conserved", () =>
  forSeeds(12, (seed) => checkAgainstNaive(seed, {})));

for (
  const [name, options] of Object.entries({
    "boards about as wide as a vector": { leastSize: 15, wordCount: 30, copies: 4 },
    "the widest boards": { leastSize: 19, wordCount: 30, copies: 4 },
    "scores too high for a byte": { mostPoints: 50, premiums: ".......dtqqDDTQ" },
    "leaves too far apart for a byte": { leaveScale: 30 },
  })
) {
  Deno.test(`every move is what a naive generator finds, with ${name}`, () =>
    forSeeds(3, (seed) => checkAgainstNaive(seed, options)));
}

for (const technique of TECHNIQUES) {
  Deno.test(`the moves are the same without ${technique}`, () =>
    forSeeds(3, (seed) => checkAgainstNaive(seed, { switchedOff: [technique] })));
}

for (const switchedOff of [[], ["shadow"]]) {
  Deno.test(`WordSmog's moves are what a naive generator finds (off: ${switchedOff})`, () =>
    forSeeds(4, (seed) => checkAgainstNaive(seed, { variant: "wordsmog", switchedOff })));
}

Deno.test("on a real lexicon the plain walk plays the same games as the tuned path", async () => {
  const plain = await openEngine(STANDARD_RULES, { switchedOff: ["shadow", "word-map"] });
  const tuned = await engineNamed();
  for (let seed = 0; seed < 30; seed++) {
    assert.deepEqual(staticGame(plain, seed), staticGame(tuned, seed));
  }
});

Deno.test("a listing with thousands of ties is in the order that the heap gives", async () => {
  const engine = await engineNamed();
  const generator = generatorOf(engine);
  const board = `${"15/".repeat(7)}6CAT6/${"15/".repeat(6)}15`;
  for (const rack of ["??AEINR", "??QSTUV", "?AEIRST"]) {
    const position = positionOf(`${board} ${rack}/ 0/10 0`, engine.rules);
    const all = generator.all(position).slice(0, -1);
    assert.deepEqual(written(engine, all), written(engine, generator.top(position, all.length)));
  }
});

referenceTest("every reference position has MAGPIE's plays, scores and best equity", async () => {
  const walkers = new Map();
  for (
    const { cgp, lexicon, plays, scoreSum, top } of referenceLines("reference", "movegen.jsonl")
  ) {
    const tuned = await engineNamed(lexicon);
    const path = referencePath("lexica", `${lexicon}.kwg`);
    if (!walkers.has(lexicon)) {
      walkers.set(lexicon, await openEngine(tuned.rules, { lexicon: path }));
    }
    for (const generator of [tuned, walkers.get(lexicon)].map(generatorOf)) {
      const position = positionOf(cgp, tuned.rules);
      const found = generator.all(position).filter(({ move }) => move.kind === "play");
      assert.deepEqual([found.length, found.reduce((sum, { score }) => sum + score, 0)], [
        plays,
        scoreSum,
      ], cgp);
      assert.ok(Math.abs(generator.best(position).equity - (top[0].equity ?? -1000)) < 0.01, cgp);
    }
  }
});

Deno.test("an unknown opposing rack is not counted as bag", async () => {
  const rules = toyRules("CAT" + "AEINRST" + "EEEIOUVZ");
  const position = positionOf(`${CAT} AEINRST/ 0/10 0`, rules);
  assert.equal(bagSize(position), 1);
  const moves = generatorOf(await toyEngine(["CAT", "CATS"], rules)).all(position);
  assert.deepEqual(moves.map(({ move }) => formatMove(rules.tiles, move)), [
    "G8 .ATS",
    "8G ...S",
    "G8 .AT",
    "-",
  ]);
});

Deno.test("in WordSmog each order of a word is listed once", async () => {
  const engine = await toyEngine(["AT"], { ...STANDARD_RULES, variant: "wordsmog" });
  const plays = generatorOf(engine).all(positionOf(`${EMPTY} AT/ 0/0 0`, engine.rules))
    .filter(({ move }) => move.kind === "play").map(({ move, score }) =>
      `${formatMove(engine.rules.tiles, move)} ${score}`
    );
  assert.deepEqual(plays.sort(), ["8G AT 4", "8G TA 4", "8H AT 4", "8H TA 4"]);
});

Deno.test("a digraph that starts with another tile's letter is played as one tile", async () => {
  const rules = { ...STANDARD_RULES, tiles: tileSetNamed("catalan") };
  const generator = generatorOf(await toyEngine(["ANY"], rules));
  const position = positionOf(`${EMPTY} AN[NY]/ 0/0 0`, rules);
  const { move, score } = generator.best(position);
  assert.deepEqual([
    move.tiles.length,
    score,
    formatRack(rules.tiles, leaveAfter(position.rack, move)),
  ], [2, 22, "N"]);
  assert.ok(
    generator.all(positionOf(`${EMPTY} AN/ 0/0 0`, rules)).every(({ move }) =>
      move.kind !== "play"
    ),
  );
});

Deno.test("Polish tiles score and print as themselves", async () => {
  const rules = { ...STANDARD_RULES, tiles: tileSetNamed("polish"), layout: STANDARD_LAYOUT };
  const plays = generatorOf(await toyEngine(["ŻAL"], rules)).all(
    positionOf(`${EMPTY} ALŻ/ 0/0 0`, rules),
  );
  assert.ok(
    plays.some(({ move, score }) => formatMove(rules.tiles, move) === "8G ŻAL" && score === 16),
  );
});

Deno.test("a game's first position does not depend on the game before", async () => {
  const engine = await engineNamed();
  const first = staticGame(engine, 5);
  generatorOf(engine).best(new Game(engine.rules, new Random(9)).position());
  assert.deepEqual(staticGame(engine, 5), first);
});

Deno.test("a slot of the hook cache that two threads each wrote half of is not believed", async () => {
  const engine = await openEngine(STANDARD_RULES);
  const game = staticGame(engine, 1);
  const halves = new BigUint64Array(engine.memory.buffer, engine.hookCache, HOOK_CACHE_BYTES / 8);
  const used = [...halves.keys()].filter((at) => at % 2 === 1 && halves[at] !== 0n);
  assert.ok(used.length > 50);
  const hooks = used.map((at) => halves[at - 1]);
  used.forEach((at, index) => halves[at - 1] = hooks.at(index - 1));
  assert.deepEqual(staticGame(engine, 1), game);
});

Deno.test("the portable kernel finds what the tuned one does", async () => {
  const kernel = await portableKernel();
  await forSeeds(6, async (seed) => {
    const { engine, random } = await smallWorld(seed, {
      leastSize: seed % 2 ? 7 : 17,
      wordCount: 30,
      copies: 4,
    });
    await useWordMap(engine);
    assert.notEqual(kernel, engine.kernel);
    const [tuned, portable] = [engine, { ...engine, kernel }].map(generatorOf);
    for (const game = new Game(engine.rules, random); game.end === "unfinished";) {
      const top = tuned.top(game.position(), 20);
      assert.deepEqual(portable.top(game.position(), 20), top);
      game.apply(top[0].move);
    }
  });
});
