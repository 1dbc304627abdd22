import { recordOfPosition } from "../../lib/formats/position_record_writer.ts";
import { positionsOfGame } from "../../lib/game/game_positions.ts";
import { startOf } from "../../lib/match/starts.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, shell, tilepipe } from "../support/run.ts";

const PLAYERS = ["--player", "hasty", "--player", "greedy"];
const selfplay = (...args: string[]) =>
  tilepipe(["selfplay", "--seed", "5", "--threads", "1", ...args]);
const stats = async (stdin: string) => (await tilepipe(["stats"], { stdin })).records[0];

Deno.test("a test stops at the same pair on any number of threads", async () => {
  const run = (...args: string[]) => selfplay(...PLAYERS, "--summary", "--sprt", ...args);
  for (const more of [[], ["--luck"]]) {
    const { stdout, records: [{ sprt, games }] } = await run("0,100", ...more);
    assert.deepEqual([sprt.verdict, games], ["accepted", 2 * sprt.pairs]);
    assert.equal((await run("0,100", ...more, "--threads", "3")).stdout, stdout);
  }
  assert.equal((await run("300,400")).records[0].sprt.verdict, "rejected");
  assert.equal((await run("0,1", "--games", "10")).records[0].sprt.verdict, "undecided");
});

Deno.test("in a round robin each two players meet equally often, in both seats", async () => {
  const players = [...PLAYERS, "--player", "random:name=dice", "--games", "10", "--pairs"];
  const { stdout, records } = await selfplay(...players);
  const seatings = Map.groupBy(records, ({ players }) => players.map(({ name }) => name).join());
  assert.deepEqual([...seatings.values()].map(({ length }) => length), Array(6).fill(5));
  const summary = await stats(stdout);
  assert.deepEqual([summary.ratings.length, summary.ratings[2].name], [3, "dice"]);
  assert.deepEqual((await selfplay(...players, "--summary")).records[0], summary);
});

Deno.test("luck changes no game, and narrows the error", async () => {
  const run = (...args: string[]) => selfplay(...PLAYERS, "--games", "60", "--pairs", ...args);
  const { stdout, records } = await run("--luck");
  assert.deepEqual(records.map(({ luck: _, ...game }) => game), (await run()).records);
  const { adjustedWinRateError, winRateError } = await stats(stdout);
  assert.ok(adjustedWinRateError < 0.8 * winRateError, `${adjustedWinRateError} ${winRateError}`);
});

Deno.test("a game from a start replays to that position, with or without its history", async () => {
  const engine = await engineNamed();
  const given = [1, 2, 3].flatMap((seed) => staticGame(engine, seed))
    .flatMap(({ position }) => [position, { ...position, history: [] }]);
  const starts = given.map((position) => startOf(engine, position));
  const games = await selfplayed(2 * starts.length, { starts, pairs: true });
  for (const [index, game] of games.entries()) {
    const { position, player } = positionsOfGame(game)[game.header.givenTurns];
    const cgpOf = (of) => recordOfPosition(of, "free").cgp;
    assert.equal(cgpOf(position), cgpOf(starts[index >> 1]));
    assert.equal(player === game.header.firstPlayerSeat, index % 2 === 0);
  }
});

Deno.test("--start plays both sides of each position, and names one that it cannot", async () => {
  await using folder = await scratchFolder();
  const engine = await engineNamed();
  const cgps = staticGame(engine, 4).slice(-4).map(({ position }) =>
    recordOfPosition(position, "free").cgp
  );
  const path = `${folder.path}/late.cgp`;
  await Deno.writeTextFile(path, `\ufeff${cgps.join("\r\n")}\r\n\r\nnonsense\r\n`);
  const { code, stdout, stderr } = await selfplay("--start", path, "--luck");
  assert.ok(code === 1 && stderr.includes("late.cgp:6: "), stderr);
  const { games, winRate, adjustedWinRate } = await stats(stdout);
  assert.deepEqual([games, winRate, adjustedWinRate], [8, 0.5, 0.5]);
  assert.equal((await tilepipe(["games", "--strict"], { stdin: stdout })).code, 0);
});

Deno.test("a finished summary that drew its own seed can be lengthened", async () => {
  await using folder = await scratchFolder();
  const path = `${folder.path}/summary.json`;
  const summaryOf = (...args: string[]) => tilepipe(["selfplay", "--summary", ...args]);
  const first = await summaryOf("--games", "2");
  await Deno.writeTextFile(path, first.stdout);
  const [{ seed, ...longer }] = (await summaryOf("--games", "4", "--resume", path)).records;
  assert.equal(seed, first.records[0].seed);
  assert.deepEqual([longer], (await summaryOf("--games", "4", "--seed", `${seed}`)).records);
});

Deno.test("a match goes on from its output, wherever that was cut off", async () => {
  await using folder = await scratchFolder();
  const path = `${folder.path}/games.jsonl`;
  const match = [...PLAYERS, "--pairs", "--games", "8"];
  const { stdout: whole } = await selfplay(...match);
  const ends = [...whole.matchAll(/\n/g)].map(({ index }) => index);
  for (const length of [ends[2] + 1, ends[3], ends[4] - 100, whole.length]) {
    await Deno.writeTextFile(path, whole.slice(0, length));
    await shell(`tilepipe selfplay ${match.join(" ")} --resume games.jsonl >> games.jsonl`, {
      cwd: folder.path,
    });
    assert.equal(await Deno.readTextFile(path), whole);
  }

  const summary = (await selfplay(...match, "--summary")).stdout;
  const part = (await selfplay(...match, "--summary", "--games", "4")).stdout;
  for (const earlier of [whole.slice(0, ends[2] + 1), part]) {
    await Deno.writeTextFile(path, earlier);
    assert.equal((await selfplay(...match, "--summary", "--resume", path)).stdout, summary);
  }

  await Deno.writeTextFile(path, whole);
  for (const other of [["--pairs"], PLAYERS, [...match, "--luck"], [...match, "--seed", "6"]]) {
    const { code, stdout, stderr } = await selfplay(...other, "--resume", path);
    assert.ok(code === 1 && stdout === "" && /jsonl:1: Not of this match/.test(stderr), stderr);
  }
});
