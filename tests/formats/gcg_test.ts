import { InputError } from "../../lib/base/errors.ts";
import { parseJson } from "../../lib/base/json.ts";
import { Random } from "../../lib/base/random.ts";
import { recordOfTranscript } from "../../lib/formats/game_record.ts";
import { checkGameRecord, transcriptOfRecord } from "../../lib/formats/game_record_reader.ts";
import { formatGcg } from "../../lib/formats/gcg/write.ts";
import { positionOfRecord } from "../../lib/formats/position_record_reader.ts";
import { recordOfGamePosition } from "../../lib/formats/position_record_writer.ts";
import { encodeGame } from "../../lib/formats/slog/encode.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { formatRack } from "../../lib/rules/rack.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { gameOf, mutated, PLAYERS, readGcg, selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { referenceLines, referencePath, referenceTest } from "../support/reference.ts";

const content = (game) =>
  JSON.parse(JSON.stringify({ ...recordOfTranscript(game), warnings: undefined }));
const messages = (game) =>
  game.warnings.map(({ line, message }) => `${line}: ${message}`).join("\n");
const rewritten = async (game) => (await readGcg(formatGcg(game)))[0];

/** A game's lines up to its last play, and what the loser is left with. */
async function almostOver() {
  const [game] = await selfplayed(1);
  const { player, action, score, total } = game.events.at(-1);
  const lines = formatGcg({ ...game, header: { id: "", players: [{ name: "a" }, { name: "b" }] } })
    .trim().split("\n");
  return {
    events: lines.filter((line) => line[0] === ">").slice(0, -1),
    winner: { seat: player, nick: "ab"[player], total: total - score },
    loser: { seat: 1 - player, nick: "ba"[player], total: game.scores[1 - player] },
    tiles: formatRack(ENGLISH, action.tiles),
    points: score / 2,
  };
}

Deno.test("a transfer ending keeps its totals and its two lines, in either order", async () => {
  const { events, winner, loser, tiles, points } = await almostOver();
  const lines = [
    `>${winner.nick}:  (${tiles}) +${points} ${winner.total + points}`,
    `>${loser.nick}: ${tiles} (${tiles}) -${points} ${loser.total - points}`,
  ];
  for (const ending of [lines, lines.toReversed()]) {
    const game = await gameOf(...events, ...ending);
    assert.deepEqual([game.scores[winner.seat], game.scores[loser.seat]], [
      winner.total + points,
      loser.total - points,
    ]);
    assert.deepEqual([game.end, messages(game)], ["out", ""]);
    assert.deepEqual(formatGcg(game).trim().split("\n").slice(-2), ending);
  }
});

Deno.test("six passes end with one penalty line each, however many the file has", async () => {
  const passes = Array(3).fill([">a: AEINRST - +0 0", ">b: DGOQUVZ - +0 0"]).flat();
  const penalties = [">b: DGOQUVZ (DGOQUVZ) +-30 -30", ">a: AEINRST (AEINRST) -7 -7"];
  for (const count of [0, 1, 2]) {
    const game = await gameOf(...passes, ...penalties.slice(0, count));
    assert.deepEqual([game.scores, game.end, game.warnings.length], [
      [-7, -30],
      "stalemate",
      2 - count,
    ]);
    assert.equal(formatGcg(game).match(/\) -\d+ -\d+$/gm).length, 2);
  }
});

Deno.test("a bonus and a note on the out play are kept", async () => {
  const { events, winner: { nick, seat, total }, tiles, points } = await almostOver();
  const final = total + 5 + 2 * points;
  const game = await gameOf(
    ...events,
    `>${nick}:  (challenge) +5 ${total + 5}`,
    `>${nick}:  (${tiles}) +${2 * points} ${final}`,
    "#note close",
    "and more",
  );
  for (const read of [game, await rewritten(game)]) {
    assert.deepEqual([read.scores[seat], read.events.at(-1).note, messages(read)], [
      final,
      "close\nand more",
      "",
    ]);
  }
});

Deno.test("a pass may have no rack", async () => {
  for (const rack of ["", "UNKNOWN", "_______"]) {
    const game = await gameOf(">a: ACT 8G CAT +10 10", `>b: ${rack} - +0 0`);
    assert.deepEqual([game.scores, game.events[1].rack, positionsOfGame(game).at(-1).player], [
      [10, 0],
      [],
      0,
    ]);
  }
});

Deno.test("a withdrawn phony leaves the board, counts as scoreless and shows its tiles", async () => {
  const game = await gameOf(">a: ACT 8G TCA +10 10", ">a: ACT -- -10 0");
  const { player, position } = positionsOfGame(game).at(-1);
  assert.deepEqual([game.scores, player, position.board.tileCount, position.scorelessTurns], [
    [0, 0],
    1,
    0,
    1,
  ]);
  assert.equal(formatRack(ENGLISH, position.opponentRack), "ACT");
  assert.match(formatGcg(game), />a: ACT -- -10 0/);
});

Deno.test("other alphabets survive a round trip", async () => {
  for (
    const [pragma, event] of [["polish", "ALŻ 8G ŻAL +16 16"], ["catalan", "ANY 8G ANY +22 22"]]
  ) {
    const game = await gameOf(`#tile-distribution ${pragma}`, `>a: ${event}`);
    assert.equal(messages(game), "");
    assert.ok(formatGcg(await rewritten(game)).includes(`>a: ${event}`));
  }
  assert.match(messages(await gameOf(">a: ALŻ 8G ŻAL +16 16")), /read as polish/);
});

Deno.test("a failed challenge may cost points", async () => {
  const game = await gameOf(">a: ACT 8G CAT +10 10", ">b: DEIORSU (challenge) -10 -10");
  assert.deepEqual([game.scores, messages(game)], [[10, -10], ""]);
});

Deno.test("a game reads the same however its file is laid out", async () => {
  const clean = `${PLAYERS}>a: ACT 8G CAT +10 10\n>b: ?ES 8G ...S +6 6\n>a: EIO -EI +0 10\n`;
  const [expected] = await readGcg(clean);
  for (
    const text of [
      `\ufeff${clean.replaceAll("\n", "\r\n\r\n")}`,
      clean.replaceAll("\n", "\r"),
      clean.replaceAll(" ", "  \t").trimEnd(),
      clean.replace("8G ...S", "8g CATS").replace("?ES", "se?"),
      clean.replace("...S", "(CAT)S").replace("+6 6", "+6 6 CATS, SO"),
      clean.replace("8G ...S", "J8 S").replace(/ (\d+)$/gm, ""),
    ]
  ) assert.deepEqual(await readGcg(text), [expected], text);
  assert.deepEqual(
    await readGcg(`#title x\n${clean}#note y\n#title z\n${clean}`).then((games) =>
      games.map(({ header }) => header.title)
    ),
    ["x", "z"],
  );
});

Deno.test("Latin-1 is read by the pragma or by request, and otherwise with a warning", async () => {
  const latin = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));
  const text = "#player1 a César\n#player2 b B\n";
  assert.equal(
    (await readGcg(latin(`#character-encoding ISO-8859-1\n${text}`)))[0].header.players[0].name,
    "César",
  );
  assert.equal((await readGcg(latin(text), {}, "latin1"))[0].header.players[0].name, "César");
  assert.match(messages((await readGcg(latin(text)))[0]), /^1: .*--encoding/);
  await assert.rejects(
    readGcg(latin(`#character-encoding EBCDIC\n${text}`)),
    /Unknown encoding "EBCDIC"/,
  );
});

Deno.test("a contradiction is kept and told, and an impossible move is an error", async () => {
  const miscounted = await gameOf(">a: ACT 8G CAT +12 12", ">b: XYZ 8G ...S +6 5");
  assert.deepEqual([
    miscounted.events[0].score,
    miscounted.events[0].computedScore,
    miscounted.scores,
  ], [12, 10, [12, 5]]);
  assert.match(
    messages(miscounted),
    /^3: Scored as 12.*\n4: The rack XYZ lacks S\n4: The total is 5/,
  );
  await assert.rejects(gameOf(">a: ACT 8G CAT +10 10", ">b: DOG 8G DOG +5 5"), {
    line: 4,
    message: /already at G8/,
  });
  await assert.rejects(gameOf(`#note ${"x".repeat(70_000)}`), {
    line: 3,
    message: /at most 65536/,
  });
  await assert.rejects(gameOf(...Array(1001).fill(">a: A - +0 0")), /at most 1000 events/);
});

Deno.test("names and notes cannot break a line or forge an event", async () => {
  const game = await gameOf(">a: ACT 8G CAT +10 10");
  const forged = "x\n>b: S 8G ...S +6 6\r#player1 z Z\u2028>b: - +0 0";
  game.events[0].note = forged;
  const header = {
    id: "",
    players: [{ name: forged }, { name: forged }],
    title: forged,
    pragmas: [forged, "#player1 q Q"],
  };
  const games = await readGcg(formatGcg({ ...game, header }));
  assert.deepEqual(games.map(({ events, scores }) => [events.length, scores]), [[1, [10, 0]]]);
});

Deno.test("self-play survives GCG and JSON, handicaps too, and its positions hide the other rack", async () => {
  for (const game of await selfplayed(30, { randomOpeningMean: 3, randomHandicapMax: 50 })) {
    const read = await rewritten(game);
    assert.deepEqual([content(read).turns, read.scores, messages(read)], [
      content(game).turns,
      game.scores,
      "",
    ]);
    assert.deepEqual(content(transcriptOfRecord(checkGameRecord(content(game)))), content(game));
    for (const found of positionsOfGame(read)) {
      const { position } = found;
      assert.deepEqual(
        positionOfRecord(recordOfGamePosition(found, read.header)).position,
        position,
      );
      assert.equal(position.opponentRack.length > 0, position.board.tileCount >= 86);
    }
  }
});

referenceTest(
  "the corpus gives its final scores, survives a round trip, and no fault goes unremarked",
  async () => {
    const harmless = /lexicon_missing|note_before_events/;
    for (const { file, valid, finalScores } of referenceLines("gcg", "index.jsonl")) {
      const [game] = await readGcg(Deno.readFileSync(referencePath("gcg", file))).catch((error) => {
        assert.ok(error instanceof InputError && !valid, `${file}: ${error}`);
        return [];
      });
      if (!game) continue;
      if (!valid) assert.ok(game.warnings.length > 0 || harmless.test(file), file);
      // The index gives both players one total where they share a nickname.
      else if (!/Both players have the nickname/.test(messages(game))) {
        assert.deepEqual(game.scores, finalScores, file);
      }
      if (valid) assert.deepEqual(content(await rewritten(game)), content(game), file);
    }
  },
);

Deno.test("mutated games and positions give only clean errors", async () => {
  const [game] = await selfplayed(1);
  const text = (bytes) => new TextDecoder().decode(bytes);
  const useGame = (
    read,
  ) => [
    formatGcg(read),
    positionsOfGame(read).map((found) => recordOfGamePosition(found, read.header)),
    encodeGame(read),
  ];
  const readers = [
    [formatGcg(game), async (bytes) => (await readGcg(bytes)).map(useGame)],
    [
      JSON.stringify(content(game)),
      (bytes) => useGame(transcriptOfRecord(checkGameRecord(Object(parseJson(text(bytes)))))),
    ],
    [
      JSON.stringify(recordOfGamePosition(positionsOfGame(game)[9], game.header)),
      (bytes) => positionOfRecord(Object(parseJson(text(bytes)))),
    ],
  ];
  for (const [sample, read] of readers) {
    let refused = 0;
    for (let seed = 0; seed < 1500; seed++) {
      const bytes = mutated(new TextEncoder().encode(sample), new Random(seed));
      await (async () => await read(bytes))().catch((error) => {
        assert.ok(error instanceof InputError, `${error.stack}\n${text(bytes)}`);
        refused++;
      });
    }
    assert.ok(refused > 300);
  }
});
