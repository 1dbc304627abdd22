import { recordOfTranscript } from "../../lib/formats/game_record.ts";
import { readGames } from "../../lib/formats/read_games.ts";
import { assert } from "../support/libraries.ts";
import { tilepipe } from "../support/run.ts";
import { wooglesJson } from "../support/woogles.ts";

const PLAYERS = [{ nickname: "a" }, { nickname: "b" }];
const CAT = { rack: "ACT", row: 7, column: 6, playedTiles: "CAT", score: 10, cumulative: 10 };

const read = async (json) => recordOfTranscript((await readGames(JSON.stringify(json)))[0]);
const game = (events, more = {}) => read({ players: PLAYERS, events, ...more });
const base64 = (...bytes) => btoa(String.fromCharCode(...bytes));

const EVENTS = `#player1 a First
#player2 b Second
#lexicon NWL23
>a: ?ACTXYZ 8G CaT +8 8
#note A blank
>a: BDEFXYZ (challenge) +5 13
>b: EIOQRSU H7 Q.R +11 11
>b: EIOQRSU -- -11 0
>a: BDEFXYZ -XYZ +0 13
>b: EIOQRSU - +0 0
>a: BDEFGHI - +0 13
>b: EIOQRSU - +0 0
>a: BDEFGHI - +0 13
>a: BDEFGHI (BDEFGHI) -17 -4
>b: EIOQRSU (EIOQRSU) -16 -16
>b: EIOQRSU (time) -10 -26`;

Deno.test("a history or a document, in either spelling, reads as its GCG does", async () => {
  const { stdout } = await tilepipe(["selfplay", "--games", "5", "--seed", "3"]);
  const spanish = "#player1 a a\n#player2 b b\n#lexicon FILE2017\n>a: [CH]EÑ? 8G [CH]Eñ +12 12";
  const games = (await Promise.all([EVENTS, spanish, stdout].map((text) => readGames(text))))
    .flat();
  assert.deepEqual(games.flatMap(({ warnings }) => warnings), []);
  for (const transcript of games) {
    const { turns, scores, end, lexicon } = recordOfTranscript(transcript);
    for (const options of [{}, { go: true }, { document: true }, { document: true, go: true }]) {
      const found = await read(wooglesJson(transcript, options));
      assert.deepEqual(
        [found.turns, found.scores, found.end, found.lexicon, found.warnings],
        [turns, scores, end, lexicon, undefined],
      );
    }
  }
});

Deno.test("games are found in every layout and wrapper", async () => {
  const one = { players: PLAYERS, events: [CAT] };
  const [line, indented] = [JSON.stringify(one), JSON.stringify(one, null, 2)];
  const gcg = "#player1 a a\n#player2 b b\n>a: ACT 8G CAT +10 10";
  for (
    const text of [
      `${line}\n${line}`,
      line + line,
      `\ufeff\n${indented}\n\n${indented}\n`.replaceAll("\n", "\r\n"),
      `[${line},${line}]`,
      `[\n${line},\n${line}\n]`,
      JSON.stringify([one, one], null, "\t"),
      JSON.stringify([one, one], null, 1).replace(/^ +/gm, ""),
      JSON.stringify([{ history: one }, { game_history: one }]),
      `${JSON.stringify({ document: one })}\n${JSON.stringify({ gcg }, null, 2)}`,
    ]
  ) assert.deepEqual((await readGames(text)).map(({ scores }) => scores), [[10, 0], [10, 0]], text);
});

Deno.test("an old history names its players, and the second may have gone first", async () => {
  const { players, scores, racks, warnings, description } = await game(
    [{ ...CAT, nickname: "b" }],
    {
      second_went_first: true,
      last_known_racks: ["XYZ", "EEE"],
      final_scores: [0, 10],
      play_state: 2,
    },
  );
  assert.deepEqual(
    [players.map(({ name }) => name), scores, racks, warnings, description],
    [["b", "a"], [10, 0], ["EEE", "XYZ"], undefined, "[Ended early, won by a]"],
  );
});

Deno.test("a document of version 1 has other numbers for blanks and Norwegian tiles", async () => {
  const play = (...tiles) => [{ row: 7, column: 7, playedTiles: base64(...tiles) }];
  const old = { version: 1, racks: [] };
  assert.equal((await game(play(255, 20), old)).turns[0].move, "8H aT");
  const norwegian = { ...old, letterDistribution: "norwegian" };
  assert.equal((await game(play(31, 256 - 20), norwegian)).turns[0].move, "8H Ør");
});

Deno.test("challenges, resigning and losing on time", async () => {
  const { turns, description, warnings, end, conceded } = await game([
    CAT,
    { type: "CHALLENGE", playerIndex: 1 },
    { type: "UNSUCCESSFUL_CHALLENGE_TURN_LOSS", playerIndex: 1, rack: "Q" },
    { type: "TIMED_OUT" },
    { type: "TIME_PENALTY", lostScore: "20", cumulative: -10 },
  ], { playState: "GAME_OVER", finalScores: [-10, 0], winner: 1 });
  assert.deepEqual(turns.map(({ move, note }) => [move, note]), [
    ["8G CAT", undefined],
    ["-", "#unsuccessful-challenge"],
    ["(time)", undefined],
  ]);
  assert.deepEqual([description, warnings, end, conceded], [
    "[Ended on time, won by b]",
    undefined,
    "unfinished",
    { seat: 0, cause: "time" },
  ]);
});

Deno.test("the board, tiles and variant are the game's own", async () => {
  const { board, tiles, variant, scores } = await game([{ position: "11J", playedTiles: "CAT" }], {
    boardLayout: "SuperCrosswordGame",
    letterDistribution: "english_super",
    variant: "wordsmog_super",
  });
  const { rules } = (await readGames(JSON.stringify({ players: PLAYERS, lexicon: "FRA20" })))[0];
  assert.deepEqual([variant, scores, rules.tiles.name], ["wordsmog", [10, 0], "french"]);
  assert.ok(board === "standard21" && [undefined, "english_super"].includes(tiles));
});

Deno.test("a contradiction warns, and a fault names its place", async () => {
  const { warnings } = await game([{ ...CAT, position: "G8" }], {
    playState: 2,
    finalScores: [9, 0],
  });
  assert.match(warnings.map(({ message }) => message).join("|"), /"G8".*8G\|.*9 and 0.*10 and 0/);
  for (
    const [events, more, cause] of [
      [[CAT, { type: 12 }], {}, /Line 1: .*"events\[1\].type"/],
      [[{ ...CAT, playerIndex: 2 }], {}, /"events\[0\].playerIndex"/],
      [[{ ...CAT, nickname: "c" }], {}, /Event 1: No player has the nickname "c"/],
      [[CAT, CAT, { ...CAT, playedTiles: "DOG" }], {}, /Event \d/],
      [[{ playedTiles: base64(60) }], { racks: [] }, /No tile number 60/],
      [[{ playedTiles: "C.T" }], { racks: [] }, /base 64/],
      [[[]], {}, /"events\[0\]" should be an object/],
      [[], { players: [PLAYERS[0]] }, /"players" should be a list of 2/],
      [[], { starting_cgp: "15/15" }, /starts from a position/],
    ]
  ) await assert.rejects(game(events, more), cause);
});
