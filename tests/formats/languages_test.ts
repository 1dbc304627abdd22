import { Random } from "../../lib/base/random.ts";
import { recordOfTranscript } from "../../lib/formats/game_record.ts";
import { transcriptOfRecord } from "../../lib/formats/game_record_reader.ts";
import { formatGcg } from "../../lib/formats/gcg/write.ts";
import { positionOfRecord } from "../../lib/formats/position_record_reader.ts";
import { recordOfPosition } from "../../lib/formats/position_record_writer.ts";
import { rulesOf } from "../../lib/game/setting.ts";
import { readTypedPlay } from "../../lib/game/typed_play.ts";
import { wordJudge } from "../../lib/lexicon/judge.ts";
import { openEngine } from "../../lib/movegen/engine.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { rateNamedMove } from "../../lib/movegen/rate_move.ts";
import { Game } from "../../lib/rules/game.ts";
import { SUPER_LAYOUT } from "../../lib/rules/layout.ts";
import { PASS } from "../../lib/rules/move.ts";
import { formatMove } from "../../lib/rules/notation.ts";
import { parseRack } from "../../lib/rules/rack.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { resumeGame } from "../../lib/session/saved_game.ts";
import { EMPTY, toyEngine } from "../support/engines.ts";
import { gameOf, PLAYERS, readGcg, selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";

const SPANISH = rulesOf({ lexicon: "FILE2017" });
const LARGE = Array(21).fill("21").join("/");

const positionOf = (cgp: string) => positionOfRecord({ type: "position", cgp }).position;
const letters = ({ tiles }, rack) => rack.map((tile) => tiles.letters[tile]).join(" ");
const messages = (game) => game.warnings.map(({ message }) => message).join("\n");

Deno.test("a lexicon's name gives its language", () => {
  const names = { SLV26: "slovene", CGL: "german", RD29: "german", DSW25: "dutch", IWI: "english" };
  for (const [lexicon, tiles] of Object.entries(names)) {
    assert.equal(rulesOf({ lexicon }).tiles.name, tiles);
  }
});

Deno.test("the library refuses English tiles for a lexicon of another language", async () => {
  await assert.rejects(
    openEngine(STANDARD_RULES, { lexicon: "x/FRA20.kwg" }),
    /french tiles.*rulesOf/,
  );
});

Deno.test("on a Spanish rack, bare letters are tiles of their own", () => {
  const read = (text, held?) =>
    letters(SPANISH, parseRack(SPANISH.tiles, text, held && parseRack(SPANISH.tiles, held)));
  assert.equal(read("aeiorrt"), "A E I O R R T");
  assert.equal(read("[CH]OOCH"), "C CH H O O");
  assert.equal(read("[C]H[L]L"), "C H L L");
  assert.equal(read("ACHEIOST"), "A CH E I O S T");
  assert.deepEqual([read("rr", "[RR]R"), read("rr", "[RR]RR")], ["RR", "R R"]);
  assert.throws(() => read("ACHELLOS"), /more than 7 tiles; did you mean A\[CH\]E\[LL\]OS/);
});

Deno.test("a Spanish game or board written without brackets is read the way that adds up", async () => {
  const spanish = (event) => gameOf("#lexicon FILE2017", `>a: ${event}`);
  const [apart, joined] = [
    await spanish("CHOO 8G OCHO +18 18"),
    await spanish("CHOO 8G OCHO +14 14"),
  ];
  assert.deepEqual([letters(SPANISH, apart.events[0].rack), messages(apart)], ["C H O O", ""]);
  assert.equal(letters(SPANISH, joined.events[0].rack), "CH O O");
  assert.match(messages(joined), /^Pairs of letters without square brackets[^\n]*$/);
  for (const [row, count] of [["6OCHO5", 4], ["6OCHO6", 3]]) {
    const cgp = `${EMPTY.split("/").with(7, row).join("/")} A/ 0/0 0 ld spanish;`;
    assert.equal(positionOf(cgp).board.tileCount, count);
  }
});

Deno.test("a typed Spanish word needs no brackets", async () => {
  const engine = await toyEngine(["ocho"], SPANISH);
  const isWord = wordJudge(engine.lexicon.graph, "classic");
  const position = positionOf(`${EMPTY} [CH]OOCH/ 0/0 0 ld spanish;`);
  const moves = [
    readTypedPlay(position, "8g ocho", isWord),
    rateNamedMove(engine, position, "8G OCHO").move,
  ];
  for (const move of moves) assert.equal(formatMove(SPANISH.tiles, move), "8G O[CH]O");
});

Deno.test("each language ends a game by its own count of passes and exchanges", () => {
  const turnsToEnd = (tiles, move) => {
    const game = new Game(rulesOf({ tiles }), new Random(1));
    while (game.end === "unfinished") game.apply(move(game.position()));
    return game.turns.length;
  };
  const exchange = ({ rack }) => ({ kind: "exchange", tiles: rack });
  const counts = { english: [6, 6], spanish: [4, 12], german: [4, 50], polish: [4, 6] };
  for (const [tiles, expected] of Object.entries(counts)) {
    assert.deepEqual([turnsToEnd(tiles, () => PASS), turnsToEnd(tiles, exchange)], expected, tiles);
  }
});

Deno.test("Spanish allows an exchange of as many tiles as the bag has", async () => {
  const engine = await toyEngine(["ocho"], SPANISH);
  const game = new Game(SPANISH, new Random(1));
  const position = { ...game.position(), rack: parseRack(SPANISH.tiles, "JÑQVXYZ") };
  const exchanges = (bag) => {
    position.board.tileCount = 86 - bag;
    return generatorOf(engine).all(position).filter(({ move }) => move.kind === "exchange").length;
  };
  assert.deepEqual([0, 1, 2].map(exchanges), [0, 7, 28]);
});

Deno.test("a game that was played to six scoreless turns keeps that rule, in any language", async () => {
  const passes = (count) =>
    Array.from(
      { length: count },
      (_, turn) => turn % 2 ? ">b: DEGOORS - +0 0" : ">a: AEINRST - +0 0",
    );
  const exchanges = [">a: AEINRST -A +0 0", ">b: DEGOORS -D +0 0"];
  const penalties = [">b: DEGOORS (DEGOORS) -9 -9", ">a: AEINRST (AEINRST) -7 -7"];
  const cases = [
    [[...passes(6), ...penalties], "stalemate", 6],
    [[...exchanges, ...exchanges, ...passes(2), ...penalties], "stalemate", 6],
    [[...passes(4), "#rack1 AEINRST"], "unfinished", 6],
    [passes(5), "unfinished", 6],
    [[...passes(4), ...penalties], "stalemate", 12],
    [passes(4), "stalemate", 12],
    [[...exchanges, ...exchanges, ...passes(2)], "unfinished", 12],
  ];
  for (const [lines, end, limit] of cases) {
    const game = await gameOf("#tile-distribution spanish", ...lines);
    const { scorelessLimit: _, passLimit: __, ...silent } = recordOfTranscript(game);
    const copies = [recordOfTranscript(game), silent].map((record) => transcriptOfRecord(record));
    const scores = end === "stalemate" ? [-7, -9] : [0, 0];
    for (const read of [game, ...copies, ...await readGcg(formatGcg(game))]) {
      assert.deepEqual(
        [read.end, read.scores, read.rules.scorelessLimit],
        [end, scores, limit],
        `${lines}`,
      );
    }
    const resumed =
      resumeGame(await toyEngine(["ocho"], game.rules), game, "void", new Random(1)).game;
    assert.deepEqual([resumed.end, resumed.scores], [end, scores]);
  }
});

Deno.test("a CGP carries its rules, and names what Macondo would take for English", () => {
  const operations = (given) => {
    const read = positionOfRecord({ type: "position", cgp: `${EMPTY} A/ 0/0 0 ${given}` });
    const { cgp } = recordOfPosition(read.position, read.lexicon);
    assert.deepEqual(positionOf(cgp), read.position);
    return cgp.split("0/0 0 ")[1];
  };
  assert.equal(operations("lex FRA24; cr triple; etl 9;"), "lex FRA24; ld french; etl 9;");
  assert.equal(
    operations("lex FILE2017; cr 10pt"),
    "lex FILE2017; ld spanish; etl 1; mcnz 12; mcnp 4;",
  );
  assert.equal(operations("ld german; mcnz 6; mcnp 0"), "ld german; mcnz 6; mcnp 0;");
  const history = Array(5).fill("-");
  const { position } = positionOfRecord({ cgp: `${EMPTY} A/ 0/0 5 ld polish;`, history });
  assert.equal(position.rules.passLimit, undefined);
});

Deno.test("Super Scrabble goes by all of its names", async () => {
  const rulesUnder = async (...pragmas) => {
    const { rules: { tiles, layout, variant } } = await gameOf(
      ...pragmas,
      ">a: ACT 11J CAT +10 10",
    );
    return `${tiles.name} ${layout.size} ${variant}`;
  };
  assert.equal(await rulesUnder("#game-type classic_super"), "english_super 21 classic");
  assert.equal(await rulesUnder("#game-type WordSmog_Super"), "english_super 21 wordsmog");
  assert.equal(await rulesUnder("#board-layout SuperCrosswordGame"), "english_super 21 classic");
  assert.equal(await rulesUnder("#board-layout super", "#lexicon FRA24"), "french 21 classic");
  assert.equal(rulesOf({}, { layout: SUPER_LAYOUT }).tiles.name, "english_super");
  for (const rest of ["A/ 0/0 0", "A/ 0/0 0 var classic_super;", "???S/ 0/0 0 bdn standard21;"]) {
    assert.equal(positionOf(`${LARGE} ${rest}`).rules.tiles.name, "english_super");
  }
});

Deno.test("stored games on the large board keep the ordinary tiles that they did not name", async () => {
  const rules = rulesOf({ board: "standard21" });
  assert.equal(rules.tiles.name, "english");
  assert.equal(positionOf(`${LARGE} A/ 0/0 0 bdn standard21;`).rules.tiles.name, "english");
  const [game] = await selfplayed(1, { engine: await openEngine(rules) });
  const unnamed = formatGcg(game).replace("#tile-distribution english\n", "");
  const saved = `#description Played with tilepipe: human v hasty\n#board-layout super\n${PLAYERS}`;
  const passes = ">a: AEINRST - +0 0\n>b: DEGOORS - +0 0\n".repeat(3);
  const stalled =
    `#board-layout super\n${PLAYERS}${passes}>b: DEGOORS (DEGOORS) -9 -9\n>a: AEINRST (AEINRST) -7 -7`;
  for (const gcg of [unnamed, saved, stalled]) {
    const [read] = await readGcg(gcg);
    assert.deepEqual([read.rules.tiles.name, messages(read)], ["english", ""]);
  }
});

Deno.test("a pragma's fault is told at its line", async () => {
  for (const pragma of ["game-type", "board-layout", "tile-distribution"]) {
    await assert.rejects(gameOf("#title x", `#${pragma} odd`, "#lexicon X"), {
      line: 4,
      message: /"odd"/,
    });
  }
});

Deno.test("tiles in another encoding point to --encoding", async () => {
  for (const pragma of ["#title x", "#lexicon RD29"]) {
    const bytes = Uint8Array.from(
      `${PLAYERS}${pragma}\n>a: BÄR 8G BÄR +20 20`,
      (c) => c.charCodeAt(0),
    );
    await assert.rejects(readGcg(bytes), { line: 4, message: /--encoding/ });
    assert.equal((await readGcg(bytes, {}, "latin1"))[0].rules.tiles.name, "german");
  }
});
