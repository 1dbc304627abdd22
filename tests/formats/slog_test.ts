import { ByteSource } from "../../lib/base/byte_source.ts";
import { InputError } from "../../lib/base/errors.ts";
import { Random } from "../../lib/base/random.ts";
import { decodeGame } from "../../lib/formats/slog/decode.ts";
import { encodeGame } from "../../lib/formats/slog/encode.ts";
import { readSlog, SlogWriter } from "../../lib/formats/slog/file.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { engineNamed } from "../support/engines.ts";
import { gameOf, mutated, readGcg, selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { referencePath, referenceTest } from "../support/reference.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

const stored = (bytes: Uint8Array) => Array.fromAsync(readSlog(new ByteSource([bytes])));
const decoded = async (bytes: Uint8Array) =>
  (await stored(bytes)).map((game) => decodeGame(game, "test"));

async function slogOf(games) {
  await using folder = await scratchFolder();
  const writer = new SlogWriter(`${folder.path}/a.slog`);
  for (const game of games) writer.add(encodeGame(game));
  assert.deepEqual([...Deno.readDirSync(folder.path)], []);
  await writer.finish();
  return await Deno.readFile(writer.path);
}

Deno.test("replaying a .slog gives back every position, under either count of the end", async () => {
  const engine = await engineNamed();
  for (const endScoring of ["tournament", "split"]) {
    const settings = {
      engine: { ...engine, rules: { ...engine.rules, endScoring } },
      randomOpeningMean: 2,
      randomHandicapMax: 40,
    };
    const games = await selfplayed(40, settings);
    const seen = (
      game,
    ) => [
      game.scores,
      game.warnings,
      positionsOfGame(game, true).map(({ position }) => ({ ...position, rules: 0 })),
    ];
    assert.deepEqual((await decoded(await slogOf(games))).map(seen), games.map(seen));
  }
});

for (const name of ["plain", "random-openings"]) {
  referenceTest(
    `Scribblez's ${name} file is written again byte for byte, and its GCG agrees`,
    async () => {
      const bytes = Deno.readFileSync(referencePath("reference", "slog", `${name}.slog`));
      assert.deepEqual(await slogOf(await decoded(bytes)), bytes);
      const converted =
        (await readGcg(Deno.readFileSync(referencePath("reference", "slog", `${name}.gcg`)))).map(
          encodeGame,
        );
      const essence = (
        { body, scores, startingScores, eligibleEnd },
      ) => [[...body], scores, startingScores, eligibleEnd];
      assert.deepEqual(converted.map(essence), (await stored(bytes)).map(essence));
    },
  );
}

Deno.test("a cut, corrupt or foreign .slog gets a clear error", async () => {
  const bytes = await slogOf(await selfplayed(2));
  for (let length = 0; length < bytes.length; length += 7) {
    await assert.rejects(decoded(bytes.subarray(0, length)), /cut off/);
  }
  await assert.rejects(decoded(bytes.with(4, 9)), /version 9/);
  await assert.rejects(decoded(bytes.with(11, 255)), /the limit is/);
  await assert.rejects(decoded(bytes.with(27, 255)), /entry for game 1/);
  for (let seed = 0; seed < 2000; seed++) {
    const random = new Random(seed);
    const changed = seed % 4
      ? bytes.with(random.below(bytes.length), random.below(seed % 2 ? 30 : 256))
      : mutated(bytes, random);
    await decoded(changed).catch((error) => assert.ok(error instanceof InputError, error.stack));
  }
});

Deno.test("a withdrawn phony becomes a pass, and a bonus joins its play", async () => {
  const racks = [">a: AEINRST - +0 0", ">b: DGOQUVZ - +0 0"];
  const game = await gameOf(
    ">a: AACEINT 8G CAT +10 10",
    ">a: AEINRST (challenge) +5 15",
    ">b: DGOQUVZ 9G ZQ +38 38",
    ">b: DGOQUVZ -- -38 0",
    ...[...racks, ...racks, racks[0]].map((line) => line.replace(/^(>a.*) 0$/, "$1 15")),
  );
  const { events, scores } = decodeGame(encodeGame(game), "test");
  assert.deepEqual([events[0].score, events[1].action.kind, scores], [15, "pass", [8, -30]]);
});

Deno.test("gcg2slog converts folders, splits by game and says what it skipped", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  const played = await tilepipe([
    "selfplay",
    "--games",
    "40",
    "--seed",
    "1",
    "--log-dir",
    "gcg",
    "--binary-log-dir",
    "logs",
    "--games-per-file",
    "25",
  ], { cwd });
  assert.deepEqual([
    [...Deno.readDirSync(`${cwd}/gcg`)].length,
    [...Deno.readDirSync(`${cwd}/logs`)].length,
  ], [40, 2]);
  await Deno.writeTextFile(
    `${cwd}/gcg/short.gcg`,
    "#player1 a A\n#player2 b B\n>a: ACT 8G CAT +10 10\n",
  );
  const { code, stderr, records: [summary] } = await tilepipe([
    "gcg2slog",
    "gcg",
    "--out",
    "all.slog",
    "--split",
    "test=0.25",
  ], { cwd });
  assert.deepEqual([code, summary.games, summary.skipped], [0, 40, 1]);
  assert.match(stderr, /Skipped 1 game: the game is unfinished/);
  assert.ok(summary.files.every(({ games }) => games > 3));
  const turnsOf = ({ records }) => records.map(({ turns }) => JSON.stringify(turns)).sort();
  assert.deepEqual(
    turnsOf(await tilepipe(["games", "all.test.slog", "all.train.slog"], { cwd })),
    turnsOf(played),
  );
  assert.deepEqual(turnsOf(await tilepipe(["games", "logs"], { cwd })), turnsOf(played));
});
