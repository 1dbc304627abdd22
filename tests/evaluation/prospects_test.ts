import { Random } from "../../lib/base/random.ts";
import { BoardReader } from "../../lib/evaluation/board_reader.ts";
import { FEATURE_RUNS } from "../../lib/evaluation/columns.ts";
import { FIRST_BOARD_FEATURE } from "../../lib/evaluation/kernel_layout.ts";
import { forEachWord } from "../../lib/lexicon/word_graph.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { boardAfter, emptyBoard } from "../../lib/rules/board.ts";
import { Game } from "../../lib/rules/game.ts";
import { PASS } from "../../lib/rules/move.ts";
import { RACK_SIZE } from "../../lib/rules/rack.ts";
import { formatWord } from "../../lib/rules/tiles.ts";
import { engineNamed } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { plainProspects, wordList } from "../support/prospects.ts";
import { forSeeds, smallWorld } from "../support/small_worlds.ts";

const BOARD_RUNS = FEATURE_RUNS.filter(({ start }) => start >= FIRST_BOARD_FEATURE);
const KEYS = BOARD_RUNS.flatMap(({ name, width }) =>
  Array.from({ length: width }, (_, at) => `${name} ${at}`)
);

/**
 * Reads the boards of a game as the features do, candidate by candidate, foreseen or
 * not, with any pool and racks. Adds the names of the runs that were not all 0 to `seen`.
 */
async function checkGame(engine, words, random: Random, seen: Set<string>) {
  const { rules } = engine;
  const reader = await BoardReader.open(engine);
  const wholeSet = rules.tiles.counts.flatMap((count, tile) => Array(count).fill(tile));
  const someTiles = (length: number) =>
    Array.from({ length }, () => wholeSet[random.below(wholeSet.length)]).sort((a, b) => a - b);
  const someOutlook = () => {
    const held = someTiles(random.below(RACK_SIZE + 1));
    const room = RACK_SIZE - held.length;
    return { held, draws: random.below(4) ? room : random.below(room + 1) };
  };
  let pool, opponent, mover;
  const check = (before, move) => {
    // What stays the same lets the reader keep what it has worked out.
    if (!pool || random.below(3) === 0) {
      // With a power of two each share is exact, so no score is rounded into another bucket.
      pool = someTiles(8 << random.below(4));
      const counts = rules.tiles.counts.map((_, tile) =>
        pool.filter((each) => each === tile).length
      );
      reader.setPool(counts, pool.length);
    }
    if (!opponent || random.below(3) === 0) opponent = someOutlook();
    if (!mover || random.below(2) === 0) mover = someOutlook();
    const found = reader.read(move, opponent, mover);
    const board = boardAfter(before, move, emptyBoard(rules.layout));
    const expected = plainProspects(rules, board, words, pool, { opponent, mover });
    assert.deepEqual([...expected.keys()].filter((key) => !KEYS.includes(key)), []);
    for (const [at, key] of KEYS.entries()) {
      const value = expected.get(key) ?? 0;
      const isNear = Math.abs(found[at] - value) <= 1e-4 * value;
      assert.ok(isNear, `${key} is ${found[at]}, not ${value}`);
      if (value > 0) seen.add(key.split(" ")[0]);
    }
  };
  const game = new Game(rules, random);
  while (game.end === "unfinished") {
    const position = game.position();
    const moves = generatorOf(engine).top(position, 40);
    const [other, move] = [0, 1].map(() => moves[random.below(Math.min(8, moves.length))].move);
    if (random.below(4) === 0) reader.draw(position.board, someOutlook(), someOutlook(), [1]);
    reader.setBoard(position.board);
    if (random.below(2)) reader.foresee(moves);
    for (const each of random.shuffle([other, PASS])) check(position.board, each);
    game.apply(move);
  }
}

for (const variant of ["classic", "wordsmog"]) {
  Deno.test(`a board's prospects are the plain ones in small ${variant} worlds`, async () => {
    const seen = new Set();
    await forSeeds(25, async (seed) => {
      const { engine, random, spellings } = await smallWorld(seed, { variant, copies: 8 });
      await checkGame(engine, wordList(spellings, variant), random, seen);
    });
    assert.equal(seen.size, BOARD_RUNS.length);
  });
}

Deno.test("a board's prospects are the plain ones with long lanes, and with huge scores", async () => {
  const worlds = [
    { leastSize: 14 },
    { leastSize: 16, copies: 16 },
    { leastSize: 19, copies: 20, premiums: "................................ddtDq" },
    { leastSize: 4, premiums: "..qtDTQ", mostPoints: 2 },
    { mostPoints: 50 },
  ];
  for (const [seed, world] of worlds.entries()) {
    const options = { copies: 10, premiums: "........................ddtDTq", ...world };
    const { engine, random, spellings } = await smallWorld(seed, options);
    await checkGame(engine, wordList(spellings), random, new Set());
  }
});

Deno.test("a board's prospects are the plain ones in a real game", async () => {
  const engine = await engineNamed();
  const spellings = [];
  forEachWord(engine.lexicon.graph, (word) => spellings.push(formatWord(engine.rules.tiles, word)));
  const [words, seen] = [wordList(spellings), new Set()];
  await checkGame(engine, words, new Random(1), seen);
  assert.equal(seen.size, BOARD_RUNS.length);
});
