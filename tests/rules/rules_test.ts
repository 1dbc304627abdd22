import { Random } from "../../lib/base/random.ts";
import { Game } from "../../lib/rules/game.ts";
import { layoutNamed, parseLayout } from "../../lib/rules/layout.ts";
import { moveFault } from "../../lib/rules/legality.ts";
import { PASS } from "../../lib/rules/move.ts";
import { parseCoordinate, parseMoveOnBoard } from "../../lib/rules/notation.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { scorePlay } from "../../lib/rules/scoring.ts";
import { ENGLISH, parseTileSet, TILE_SET_NAMES, tileSetNamed } from "../../lib/rules/tile_sets.ts";
import { formatTiles, formatWord, parseAsciiTiles, parseTiles } from "../../lib/rules/tiles.ts";
import { CAT, EMPTY, positionOf, toyRules } from "../support/engines.ts";
import { assert, fc } from "../support/libraries.ts";
import { referencePath, referenceTest } from "../support/reference.ts";

const dealt = (rules, tiles: string) =>
  new Game(rules, new Random(1), [0, 0], parseTiles(ENGLISH, tiles).reverse());
const moveIn = ({ board }, text: string) => parseMoveOnBoard(ENGLISH, board, text);

Deno.test("each refusal has its reason", () => {
  const isWord = (letters) => ["CAT", "CATS", "AT"].includes(formatWord(ENGLISH, letters));
  for (
    const [board, move, reason] of [
      [EMPTY, "1A AT", /must cover H8/],
      [EMPTY, "8H A", /at least two tiles/],
      [CAT, "8N RAT", /off the board/],
      [CAT, "1A AT", /must touch/],
      [CAT, "8G RAT", /already at G8/],
      [CAT, "9G A.T", /No tile at H9/],
      [CAT, "8G CAT", /places no tile/],
      [CAT, "8G CATZ", /lacks Z/],
      [CAT, "8G CATE", /Not in the lexicon: CATE/],
      [CAT, "-Q", /lacks Q/],
    ]
  ) {
    const position = positionOf(`${board} AEINRST/ 0/0 0`);
    assert.match(moveFault(position, moveIn(position, move), isWord), reason);
  }
});

Deno.test("an exchange needs seven tiles in the bag", () => {
  const fault = (extra: string) => {
    const position = positionOf(`${EMPTY} AAAAAAA/ 0/0 0`, toyRules("A".repeat(20) + extra));
    return moveFault(position, moveIn(position, "-A"));
  };
  assert.match(fault(""), /needs 7 tiles in the bag, which has 6/);
  assert.equal(fault("A"), undefined);
});

Deno.test("premiums, cross words, blanks and bingos score", () => {
  for (
    const [board, move, score] of [[EMPTY, "8D QUIZZ", 84], [EMPTY, "8D qUIZZ", 44], [
      CAT,
      "J2 RETINAS",
      67,
    ], [CAT, "9H AT", 8]]
  ) {
    const position = positionOf(`${board} / 0/0 0`);
    assert.equal(scorePlay(STANDARD_RULES, position.board, moveIn(position, move)), score, move);
  }
});

Deno.test("six passes end the game, and each player loses their own tiles", () => {
  const game = dealt(STANDARD_RULES, "AEINRST" + "DGOQUVZ");
  for (let turn = 0; turn < 6; turn++) {
    assert.equal(game.end, "unfinished");
    game.apply(PASS);
  }
  assert.deepEqual([game.end, game.scores, game.adjustments.length], ["stalemate", [-7, -30], 2]);
});

Deno.test("both ways of counting the end give one spread", () => {
  for (const [endScoring, scores] of [["tournament", [126, 0]], ["split", [96, -30]]]) {
    const game = dealt({ ...STANDARD_RULES, endScoring }, "AEINRST" + "DGOQUVZ");
    game.apply(moveIn(game, "8H RETAINS"));
    assert.deepEqual([game.end, game.scores], ["out", scores]);
  }
});

Deno.test("tiles of every set read back as they are written", () => {
  for (const name of TILE_SET_NAMES) {
    const set = tileSetNamed(name);
    const tile = fc.tuple(
      fc.integer({ min: 1, max: set.letters.length - 1 }),
      fc.constantFrom(0, 128),
    ).map(([a, b]) => a | b);
    const property = fc.property(fc.array(tile), (tiles) => {
      const text = formatTiles(set, tiles);
      assert.deepEqual(parseTiles(set, text), tiles);
      assert.deepEqual(parseAsciiTiles(set, text, "?") ?? tiles, tiles);
    });
    fc.assert(property, { seed: 1 });
  }
});

Deno.test("a coordinate is digits and a letter, in either order and case", () => {
  const text = fc.string({ unit: fc.constantFrom(..."0189@AHZ[`az{-é"), maxLength: 4 });
  const property = fc.property(text, (text) => {
    const match = /^(?:(\d{1,2})([A-Z])|([A-Z])(\d{1,2}))$/.exec(text.toUpperCase());
    const expected = match &&
      {
        row: (match[1] ?? match[4]) - 1,
        column: (match[2] ?? match[3]).charCodeAt(0) - 65,
        down: !!match[3],
      };
    assert.deepEqual(parseCoordinate(text), expected ?? undefined);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

Deno.test("a board file's fault is named with its line", () => {
  assert.throws(() => parseLayout("...\n.x.\n...", "b.txt"), /b.txt:2: Unknown square "x"/);
  assert.throws(() => parseLayout("...\n".repeat(22), "b.txt"), /3 to 21 rows/);
});

Deno.test("a board or a tile set reads the same with a line of spaces, or 9.0 for 9", () => {
  assert.deepEqual(parseLayout("D..\n \n   \n..T\n", "b"), parseLayout("D..\n...\n..T", "b"));
  assert.deepEqual(
    parseTileSet("?,2.0,0.0,0.0\nA,9.0,1E+00,1.0", "t"),
    parseTileSet("?,2,0,0\nA,9,1,1", "t"),
  );
});

referenceTest("the built-in tile sets and the large board are the ones that others use", () => {
  const read = (name: string) => Deno.readTextFileSync(referencePath("lexica", name));
  for (const name of ["english", "french", "german", "catalan", "polish"]) {
    assert.deepEqual(parseTileSet(read(`${name}.csv`), name), tileSetNamed(name));
  }
  assert.deepEqual(parseLayout(read("standard21.txt"), "standard21"), layoutNamed("standard21"));
});
