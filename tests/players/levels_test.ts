import assert from "node:assert/strict";
import { Random } from "../../lib/base/random.ts";
import { SILENT } from "../../lib/base/reporter.ts";
import { listWords } from "../../lib/lexicon/word_graph.ts";
import { crudeLeaveValue } from "../../lib/players/levels/crude_leave.ts";
import { LEVELS } from "../../lib/players/levels/levels.ts";
import { personPlayer } from "../../lib/players/levels/person.ts";
import { SKILLS } from "../../lib/players/levels/skills.ts";
import { openCommonWords, vocabularyOf } from "../../lib/players/levels/vocabulary.ts";
import { createPlayer } from "../../lib/players/loading.ts";
import { parsePlayerSpec, preparePlayer } from "../../lib/players/registry.ts";
import { wordsFormed } from "../../lib/rules/board.ts";
import { Game } from "../../lib/rules/game.ts";
import { formatMove } from "../../lib/rules/notation.ts";
import { parseRack } from "../../lib/rules/rack.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { formatWord, parseWord } from "../../lib/rules/tiles.ts";
import { CAT, engineNamed, positionOf, toyEngine } from "../support/engines.ts";
import { ROOT, tilepipe } from "../support/run.ts";

/** The mean score of a level against itself, and every word that it made. */
async function selfPlay(engine, name: string, games: number, reporter = SILENT) {
  const prepared = await preparePlayer(parsePlayerSpec(name), { engine, reporter });
  const player = await createPlayer(prepared, engine);
  const words: string[] = [];
  let points = 0;
  for (let seed = 0; seed < games; seed++) {
    const game = new Game(engine.rules, new Random(seed));
    const random = new Random(seed, 1);
    while (game.end === "unfinished") {
      const position = game.position();
      const move = await player.choose(position, random);
      const formed = move.kind === "play" ? wordsFormed(position.board, move) : [];
      words.push(...formed.map((word) => formatWord(ENGLISH, word)));
      game.apply(move);
    }
    points += game.scores[0] + game.scores[1];
  }
  return { meanScore: points / games / 2, words };
}

Deno.test("every level is a player, and the last is best", () => {
  assert.deepEqual(
    LEVELS.map(({ spec }) => parsePlayerSpec(spec).type),
    [...Object.keys(SKILLS), "best"],
  );
  assert.throws(() => parsePlayerSpec("champoin"), /did you mean "champion"/);
});

Deno.test("the manual's table has the figures that the game table shows", () => {
  const manual = Deno.readTextFileSync(`${ROOT}docs/levels.md`);
  for (const { name, meanScore, elo } of LEVELS) {
    assert.match(manual, new RegExp(`\`${name}\` +\\| ${meanScore} +\\| ${elo} `));
  }
});

Deno.test("a level scores about what its table says, and more than the one below", async () => {
  let below = 0;
  for (const { spec, meanScore: stated } of LEVELS.slice(0, -1)) {
    const { meanScore } = await selfPlay(await engineNamed(), spec, 12);
    assert.ok(meanScore > below && Math.abs(meanScore - stated) < 25, `${spec}: ${meanScore}`);
    below = meanScore;
  }
});

Deno.test("a beginner's words are all common, cross-words too", async () => {
  const engine = await engineNamed();
  const common = await openCommonWords(engine.lexicon, 20, "beginner", SILENT);
  assert.deepEqual(["HOUSE", "QI", "ZA", "PH"].filter((word) => common.has(word)), ["HOUSE"]);
  const { words } = await selfPlay(engine, "beginner", 4);
  assert.ok(words.length > 100);
  assert.deepEqual(words.filter((word) => !common.has(word)), []);
});

Deno.test("each level knows all that the one below does, in any language", async () => {
  const { lexicon } = await engineNamed();
  const sample = listWords(lexicon.graph).filter((word, at) => word.length < 4 || at % 50 === 0);
  for (const isEnglish of [true, false]) {
    let below = [];
    for (const skill of Object.values(SKILLS)) {
      const common = await openCommonWords(lexicon, skill.grade, "", SILENT);
      const knows = vocabularyOf(skill, ENGLISH, isEnglish ? common : undefined);
      const known = sample.filter(knows);
      assert.ok(below.every(knows) && known.length > below.length && known.length < sample.length);
      below = known;
    }
  }
});

Deno.test("with a lexicon that is not English, a level says what it does instead", async () => {
  const warnings: string[] = [];
  const reporter = { ...SILENT, warn: (message: string) => warnings.push(message) };
  await selfPlay(await toyEngine(["LE", "LA", "ET", "OU"]), "club", 1, reporter);
  assert.match(warnings.join(), /^There is a list .* only for English, so club knows .* of toy/);
});

Deno.test("a level that notices nothing looks again, and passes only for want of a word", async () => {
  const engine = await toyEngine(["CAT", "CATS"]);
  const rules = { ...engine.rules, exchangeMinimum: 100 };
  const position = positionOf(`${CAT} S/ 0/0 0`, rules);
  const moveKnowing = (word: string) => {
    const player = personPlayer(engine, { ...SKILLS.beginner, perPlace: 0 }, new Set([word]));
    return formatMove(ENGLISH, player.choose(position, new Random(1)));
  };
  assert.deepEqual(["CATS", "CAT"].map(moveKnowing), ["8G ...S", "-"]);
  assert.ok(vocabularyOf(SKILLS.club, ENGLISH, new Set())(parseWord(ENGLISH, "QI")));
});

Deno.test("the rules of thumb put leaves in a sensible order", () => {
  const values = ["?ER", "ERS", "RST", "IIU", "QVVV"]
    .map((leave) => crudeLeaveValue(ENGLISH, parseRack(ENGLISH, leave)));
  assert.ok(values.every((value, at) => at === 0 || value < values[at - 1]), `${values}`);
});

Deno.test("seeded games between levels are the same on any number of threads", async () => {
  const play = [
    "selfplay",
    "--player",
    "casual",
    "--player",
    "club",
    "--games",
    "6",
    "--seed",
    "1",
  ];
  const one = await tilepipe([...play, "--threads", "1"]);
  assert.equal(one.stdout.trim().split("\n").length, 6);
  assert.equal((await tilepipe([...play, "--threads", "2"])).stdout, one.stdout);
});
