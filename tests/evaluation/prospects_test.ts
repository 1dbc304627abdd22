import { Random } from "../../lib/base/random.ts";
import { BoardReader } from "../../lib/evaluation/board_reader.ts";
import { FEATURE_RUNS } from "../../lib/evaluation/columns.ts";
import { FIRST_BOARD_FEATURE } from "../../lib/evaluation/kernel_layout.ts";
import { forEachWord } from "../../lib/lexicon/word_graph.ts";
import { generatorOf, RATED_PASS } from "../../lib/movegen/generator.ts";
import { useWordMap } from "../../lib/movegen/word_map.ts";
import { boardAfter, emptyBoard } from "../../lib/rules/board.ts";
import { Game } from "../../lib/rules/game.ts";
import { leaveAfter } from "../../lib/rules/move.ts";
import { bagSize, unseenTiles } from "../../lib/rules/position.ts";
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
 * Describes some moves of each position of a game, alone or among many, and holds two of them to the
 * plain prospects. Adds the names of the runs that were not all 0 to `seen`.
 */
async function checkGame(engine, words, random: Random, seen: Set<string>) {
  const { rules } = engine;
  await useWordMap(engine);
  const reader = await BoardReader.open(engine);
  const check = (position, move) => {
    const [held, known] = [leaveAfter(position.rack, move), position.opponentRack];
    const board = boardAfter(position.board, move, emptyBoard(rules.layout));
    const expected = plainProspects(rules, board, words, unseenTiles(position), {
      opponent: { held: known, draws: RACK_SIZE - known.length },
      mover: { held, draws: Math.min(bagSize(position), RACK_SIZE - held.length) },
    });
    assert.deepEqual([...expected.keys()].filter((key) => !KEYS.includes(key)), []);
    for (const [at, key] of KEYS.entries()) {
      const [value, feature] = [expected.get(key) ?? 0, reader.row[FIRST_BOARD_FEATURE + at]];
      const found = feature * (feature + 1);
      assert.ok(Math.abs(found - value) <= 1e-4 * value, `${key} is ${found}, not ${value}`);
      if (value > 0) seen.add(key.split(" ")[0]);
    }
  };
  const game = new Game(rules, random);
  while (game.end === "unfinished" && game.bag.length > 0) {
    const known = game.racks[1 - game.onTurn].slice(
      0,
      random.below(2) * random.below(RACK_SIZE + 1),
    );
    const position = { ...game.position(), opponentRack: known };
    const best = generatorOf(engine).top(position, 30);
    const moves = random.shuffle([...best, RATED_PASS]).slice(0, random.below(3) ? undefined : 1);
    const nothing = { held: [], draws: 0 };
    if (random.below(4) === 0) reader.draw(emptyBoard(rules.layout), nothing, nothing, [1]);
    reader.setPosition(position);
    const count = reader.setMoves(moves, 0);
    for (let left = count; left > 0; left--) {
      const index = reader.next();
      if (index < 2) check(position, moves[index].move);
    }
    game.apply(best[random.below(Math.min(8, best.length))].move);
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
