import { Random } from "../../lib/base/random.ts";
import { SILENT } from "../../lib/base/reporter.ts";
import { alphagramKey, combinationsOf } from "../../lib/lexicon/alphagrams.ts";
import { countPlays } from "../../lib/match/playability.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { Game } from "../../lib/rules/game.ts";
import { moveLabel } from "../../lib/rules/notation.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { parseWord } from "../../lib/rules/tiles.ts";
import { engineNamed } from "../support/engines.ts";
import { assert, fc } from "../support/libraries.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

/** Runs `lexicon` in a folder that has these word lists. */
async function withLists(lists: Record<string, string>) {
  const folder = await scratchFolder();
  for (const [name, words] of Object.entries(lists)) {
    await Deno.writeTextFile(`${folder.path}/${name}`, words.replaceAll(" ", "\n"));
  }
  const run = (args: string, stdin?: string) =>
    tilepipe(["lexicon", ...args.split(" ")], { cwd: folder.path, stdin });
  return Object.assign(folder, { run });
}

function drawsOf(bag: number[], count: number): number[][] {
  if (count === 0) return [[]];
  return bag.flatMap((tile, at) =>
    drawsOf(bag.slice(at + 1), count - 1).map((rest) => [tile, ...rest])
  );
}

Deno.test("the count of combinations is that of all draws, tried one by one", () => {
  const counts = fc.array(fc.nat(3), { minLength: 4, maxLength: 4 });
  const word = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 5 });
  fc.assert(
    fc.property(counts, word, fc.nat(4), (counts, word, mostBlanks) => {
      const countIn = (tiles, tile) => tiles.filter((each) => each === tile).length;
      const bag = counts.flatMap((count, tile) => Array(count).fill(tile));
      const spelling = drawsOf(bag, word.length).filter((draw) =>
        draw.every((tile) => countIn(draw, tile) <= (tile === 0 ? mostBlanks : countIn(word, tile)))
      );
      assert.equal(combinationsOf({ ...ENGLISH, counts }, word, mostBlanks), spelling.length);
    }),
    { seed: 1 },
  );
});

Deno.test("playability counts the words of static play, on any number of threads", async () => {
  const engine = await engineNamed();
  const expected = new Map<string, number>();
  for (let index = 0; index < 120; index++) {
    const game = new Game(engine.rules, new Random(5, index));
    while (game.end === "unfinished") {
      const position = game.position();
      const { move } = generatorOf(engine).best(position);
      const word = /^\w+ ([a-z]{7,})$/i.exec(moveLabel(ENGLISH, position.board, move))?.[1];
      const key = move.kind === "play" && word && alphagramKey(parseWord(ENGLISH, word));
      if (key) expected.set(key, (expected.get(key) ?? 0) + 1);
      game.apply(move);
    }
  }
  const counts = await countPlays({ engine, seed: 5 }, 120, 1, SILENT);
  assert.ok(expected.size > 300);
  // A single tile's other word counts too, and is seldom this long.
  assert.ok([...expected].every(([key, count]) => counts.get(key) >= count));
  assert.ok([...counts.keys()].filter((key) => key.length >= 7).length < 1.1 * expected.size);
  assert.deepEqual(await countPlays({ engine, seed: 5 }, 120, 2, SILENT), counts);
});

Deno.test("hooks are found for words and non-words, in tiles of several letters too", async () => {
  await using folder = await withLists({ "es.txt": "OCA CHOCA LOCA ROCA OCAS ÑOCA" });
  const { records, stderr, code } = await folder.run(
    "hooks --lexicon es.txt --tiles spanish",
    '\ufeffoca\r\n\r\n{"word":"ca","mine":1}\r\nO2\r\n',
  );
  const named = { lexicon: "es", lexiconSource: "flag", type: "word" };
  assert.deepEqual(records, [
    { word: "OCA", valid: true, frontHooks: ["CH", "L", "Ñ", "R"], backHooks: ["S"], ...named },
    { word: "CA", valid: false, frontHooks: ["O"], backHooks: [], mine: 1, ...named },
  ]);
  assert.deepEqual([code, stderr.includes("stdin:4")], [1, true]);
  const { stdout } = await folder.run("hooks --lexicon es.txt --tiles spanish --format text oca");
  assert.match(stdout, /^Lexicon es, .*\n +\[ch\]lñr OCA s\n$/);
});

Deno.test("alphagrams keep their rank in the whole lexicon, whatever is picked of them", async () => {
  await using folder = await withLists({
    "new.txt": "EAT TEA ZAX CAT ACT EATS ZZZZ QI",
    "old.txt": "EAT TEA CAT QI",
  });
  const list = async (flags: string) =>
    (await folder.run(`alphagrams --lexicon new.txt ${flags}`)).records
      .map(({ rank, alphagram, words }) =>
        `${rank} ${alphagram} ${words.map(({ word, notIn }) => word + (notIn ? "#" : ""))}`
      );
  assert.deepEqual(
    await list("--length 3-"),
    ["1 AET EAT,TEA", "2 ACT ACT,CAT", "3 AXZ ZAX", "1 AEST EATS", "2 ZZZZ ZZZZ"],
  );
  assert.deepEqual(await list("--length 3 --pattern *Z*"), ["3 AXZ ZAX"]);
  assert.deepEqual(await list("--length 3 --ranks 1-2 --not-in old.txt"), ["2 ACT ACT#,CAT"]);

  const { records: [first] } = await folder.run(
    "alphagrams --lexicon new.txt --length 3 --blanks 0",
  );
  assert.deepEqual([first.combinations, first.probability], [9 * 12 * 6, 0.00400742]);
  assert.deepEqual(first.words[0], { word: "EAT", frontHooks: [], backHooks: ["S"] });
  assert.match((await folder.run("alphagrams --lexicon new.txt")).stderr, /--length is 7 unless/);
  assert.equal((await folder.run("alphagrams --games 5")).code, 2);
});

Deno.test("by playability, an unlikely but useful word comes first", async () => {
  const flags = "--length 2 --order playability --games 200 --ranks 1-2 --format text";
  const { stdout } = await tilepipe(["lexicon", "alphagrams", ...flags.split(" ")]);
  assert.match(stdout, /sample of 200 games.*\n.*Plays.*\n +1 +IQ +\d+ +QI ns\n/);
});

Deno.test("the words that another lexicon lacks are found, across tile sets by spelling", async () => {
  await using folder = await withLists({
    "FISE2.txt": "CHAT AÑO CASA NO",
    "NWL23.txt": "CHAT NO WHO",
    "mine.txt": "AÑO NO",
  });
  const lacking = async (own: string, other: string) => {
    const { records, stderr } = await folder.run(
      `words --lexicon ${own}.txt --not-in ${other}.txt`,
    );
    assert.ok(records.every(({ lexicon, notIn }) => lexicon === own && notIn === other));
    assert.match(stderr, new RegExp(`that ${other} lacks: ${records.length}\n$`));
    return records.map(({ word }) => word);
  };
  assert.deepEqual(await lacking("FISE2", "NWL23"), ["AÑO", "CASA"]);
  assert.deepEqual(await lacking("NWL23", "FISE2"), ["WHO"]);
  assert.deepEqual(await lacking("FISE2", "mine"), ["CASA", "CHAT"]);
});

Deno.test("letters given to a list are sent to anagram", async () => {
  for (const list of ["alphagrams", "words"]) {
    const { code, stderr } = await tilepipe(["lexicon", list, "RETAINS"]);
    assert.equal(code, 2);
    assert.match(stderr, /^[^\n]*"RETAINS".*`tilepipe lexicon anagram`\n$/);
  }
});
