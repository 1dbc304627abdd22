import { Random } from "../../lib/base/random.ts";
import { formatGcg } from "../../lib/formats/gcg/write.ts";
import { isAsTyped, readTypedPlay } from "../../lib/game/typed_play.ts";
import { wordJudge } from "../../lib/lexicon/judge.ts";
import { formatMove, parseMove } from "../../lib/rules/notation.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { resumeGame } from "../../lib/session/saved_game.ts";
import { drawForFirstMove } from "../../lib/session/seats.ts";
import { describeSettings, readSettings } from "../../lib/session/stored_settings.ts";
import { CAT, EMPTY, engineNamed, positionOf } from "../support/engines.ts";
import { gameOf, readGcg } from "../support/games.ts";
import { assert } from "../support/libraries.ts";

const engine = await engineNamed();
const HEADER = { id: "", players: [{ name: "a" }, { name: "b" }] };

async function afterOpening(rule: string, word: string) {
  const referee = resumeGame(engine, await gameOf("#rack1 ACTIIII"), rule, new Random(1));
  referee.move(parseMove(ENGLISH, `8G ${word}`));
  return referee;
}

Deno.test("each challenge rule has its cost, and the game resumes from its GCG", async () => {
  for (
    const [rule, word, scores, onTurn] of [
      ["single", "CAT", [10, 0], 1],
      ["double", "CAT", [10, 0], 0],
      ["five-point", "CAT", [15, 0], 1],
      ["ten-point", "CAT", [20, 0], 1],
      ["five-point", "TCA", [0, 0], 1],
    ]
  ) {
    const referee = await afterOpening(rule, word);
    assert.deepEqual(referee.challenge(), word === "CAT" ? [] : [word]);
    assert.deepEqual([referee.game.scores, referee.game.onTurn], [scores, onTurn]);
    assert.throws(() => referee.challenge(), /no play to challenge/);
    const text = formatGcg(referee.transcript(HEADER));
    const [saved] = await readGcg(text);
    assert.deepEqual([
      saved.warnings,
      formatGcg(resumeGame(engine, saved, rule, new Random(2)).transcript(HEADER)),
    ], [[], text]);
    referee.undo([0]);
    assert.deepEqual([referee.game.scores, referee.game.board.tileCount, referee.game.bag.length], [
      [0, 0],
      0,
      86,
    ]);
  }
  const strict = resumeGame(engine, await gameOf("#rack1 ACTIIII"), "void", new Random(1));
  assert.match(strict.faultOf(parseMove(ENGLISH, "8G TCA")), /Not in the lexicon/);
});

Deno.test("a game is not cut short by resuming it under a rule that would have ended it", async () => {
  const saved = await gameOf(">a: ACT - +0 0", ">b: S - +0 0", ">a: ACT 8G CAT +10 10");
  const strict = { ...engine, rules: { ...engine.rules, passLimit: 2 } };
  assert.throws(() => resumeGame(strict, saved, "void", new Random(1)), /turn 3: By these rules/);
});

Deno.test("settings are read in either form, even after an editor made their spaces hard", () => {
  const settings = {
    players: ["human", "exec:a > b v c"],
    challenge: "double",
    endScoring: "split",
  };
  const sentence = "Played with tilepipe: human v hasty; challenge double; end scoring split";
  for (const space of [" ", "\u00a0"]) {
    assert.deepEqual(readSettings(describeSettings(settings).replaceAll(" ", space)), settings);
    assert.deepEqual(readSettings(sentence.replaceAll(" ", space)).players, ["human", "hasty"]);
  }
  assert.throws(() => readSettings(describeSettings(settings).slice(0, -1)), /The description/);
});

Deno.test("a play is read as people type it", () => {
  const read = (board: string, rack: string, text: string) =>
    formatMove(
      ENGLISH,
      readTypedPlay(
        positionOf(`${board} ${rack}/ 0/0 0`),
        text,
        wordJudge(engine.lexicon.graph, "classic"),
      ),
    );
  for (
    const [board, rack, text, move] of [
      [EMPTY, "IQUZ?", "8h quiz", "8H QUIZ"],
      [EMPTY, "IQUZ", "Quiz H8", "H8 QUIZ"],
      [EMPTY, "?QUZ", "H8 QUIZ", "H8 QUiZ"],
      [EMPTY, "?IQUZ", "8H QUIz", "8H QUIz"],
      [CAT, "SS", "8f scats", "8F S...S"],
      [CAT, "SS", "8f ss", "8F S...S"],
      [CAT, "S", "j8 s", "8G ...S"],
      [CAT, "ER?", "8g ery", "8G ...ERy"],
    ]
  ) assert.equal(read(board, rack, text), move);
  assert.throws(() => read(EMPTY, "?AN", "8h ana"), /8H aNA or 8H ANa/);
  assert.throws(() => read(EMPTY, "AN", "8h ant"), /lacks T/);
});

Deno.test("a play that draws in letters of the board is not as it was typed", () => {
  const isWord = wordJudge(engine.lexicon.graph, "classic");
  for (
    const [text, expected] of [
      ["8f scats", true],
      ["8F S...S", true],
      ["9g as", true],
      ["8f ss", false],
      ["8j sass", false],
      ["8d ass", false],
      ["g9 as", false],
      ["j8 s", false],
    ]
  ) {
    const position = positionOf(`${CAT} ASSS/ 0/0 0`);
    assert.equal(isAsTyped(ENGLISH, text, readTypedPlay(position, text, isWord)), expected, text);
  }
});

Deno.test("either player may win the draw for first move", () => {
  const firsts = Array.from(
    { length: 200 },
    (_, seed) =>
      drawForFirstMove([{ name: "a" }, { name: "b" }], ENGLISH, new Random(seed)).seated[0].name,
  );
  assert.ok(Math.abs(firsts.filter((name) => name === "a").length - 100) < 25);
});
