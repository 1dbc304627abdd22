import { Stats } from "../../lib/match/stats.ts";
import { assert } from "../support/libraries.ts";
import { referenceTest } from "../support/reference.ts";
import { ROOT, tilepipe } from "../support/run.ts";

const selfplay = (...args: string[]) => tilepipe(["selfplay", "--seed", "5", ...args]);
const stats = async (stdin: string) => (await tilepipe(["stats"], { stdin })).records[0];

Deno.test("threads and shards change no game, and shards' summaries merge exactly", async () => {
  const run = (...args: string[]) =>
    selfplay(
      "--games",
      "522",
      "--pairs",
      "--player",
      "hasty:temperature=2",
      "--player",
      "greedy",
      "--random-handicap-max",
      "9",
      ...args,
    );
  const whole = await run("--threads", "1");
  assert.equal(whole.records.length, 522);
  assert.equal((await run("--threads", "3")).stdout, whole.stdout);
  const shards = (...args: string[]) =>
    Array.fromAsync(
      [1, 2, 3, 4],
      async (shard) => (await run("--shard", `${shard}/4`, ...args)).stdout,
    );
  assert.equal((await shards()).join(""), whole.stdout);
  const summary = await stats(whole.stdout);
  assert.deepEqual(await stats((await shards("--summary")).reverse().join("")), summary);
  assert.ok(summary.winRate > 0.55 && summary.meanScore[0] > summary.meanScore[1]);
});

Deno.test("a pair is one bag with the seats swapped, so equal players split it", async () => {
  const { records, stdout } = await selfplay(
    "--games",
    "20",
    "--pairs",
    "--random-opening-mean",
    "2",
  );
  assert.deepEqual(records[0].turns, records[1].turns);
  assert.deepEqual(records[0].players, records[1].players.toReversed());
  assert.notDeepEqual(records[0].turns, records[2].turns);
  assert.ok(records.some(({ randomPlies }) => randomPlies > 1));
  const { winRate, winRateError } = await stats(stdout);
  assert.deepEqual([winRate, winRateError], [0.5, 0]);
});

Deno.test("the win rate's error is that of a mean over deals", () => {
  const stats = new Stats();
  for (const [pair, margin] of [["a", 1], ["b", 1], ["a", 1], ["b", -1], ["c", 0], ["c", -1]]) {
    const facts = {
      names: ["x", "y"],
      bingos: [0, 0],
      turns: 1,
      exchanges: 0,
      firstPlayerSeat: 0,
      firstMoverSeat: 0,
    };
    stats.addGame({ ...facts, scores: [margin, 0], pair });
  }
  // The pairs score 1, 0.5 and 0.25.
  const { winRate, winRateError, draws } = stats.record();
  assert.deepEqual([winRate, winRateError, draws], [0.583333, 0.220479, 1]);
});

referenceTest("hasty self-play has the statistics that MAGPIE's has", async () => {
  for (
    const [lexicon, score, turns, bingos, exchanges] of [["NWL23", 435.6, 22.92, 2.04, 0.216], [
      "CSW24",
      458,
      22.13,
      2.29,
      0.165,
    ]]
  ) {
    const [found] = (await selfplay("--lexicon", lexicon, "--games", "3000", "--summary")).records;
    const near = (value: number, expected: number, reach: number) =>
      assert.ok(Math.abs(value - expected) < reach, `${value} for ${expected}`);
    near((found.meanScore[0] + found.meanScore[1]) / 2, score, 2);
    near((found.meanBingos[0] + found.meanBingos[1]) / 2, bingos, 0.05);
    near(found.meanTurns, turns, 0.15);
    near(found.meanExchanges, exchanges, 0.03);
    near(found.firstMoverWinRate, 0.557, 0.03);
  }
});

Deno.test("an exec player is any program that answers positions with moves", async () => {
  const engine =
    `exec:'${Deno.execPath()}' run -A --config '${ROOT}deno.json' '${ROOT}cmd/movegen.ts' --top 1`;
  const turnsOf = async (player: string) =>
    (await selfplay("--games", "2", "--threads", "1", "--player", player)).records.map((
      { turns },
    ) => turns);
  assert.deepEqual(await turnsOf(engine), await turnsOf("hastybot"));
});

Deno.test("an engine that hangs, dies or cheats ends the run with one clear line", async () => {
  for (
    const [command, cause] of [["sleep 30", /no move within/], ["true", /ended without/], [
      "echo 8H QZ; sleep 5",
      /The move "8H QZ"/,
    ]]
  ) {
    const { code, stderr } = await selfplay(
      "--games",
      "8",
      "--threads",
      "2",
      "--player",
      `exec:${command}`,
      "--exec-timeout",
      "1",
    );
    assert.deepEqual([code, stderr.trim().split("\n").length], [1, 1]);
    assert.match(stderr, cause);
  }
});

Deno.test("every kind of player finishes legal games", async () => {
  for (const player of ["random", "sim:iterations=20,top=3", "best:time=0.02", "neural"]) {
    const { stdout, stderr } = await selfplay(
      "--games",
      "2",
      "--player",
      player,
      "--end-scoring",
      "split",
    );
    const checked = await tilepipe(["games", "--strict"], { stdin: stdout });
    assert.deepEqual([stderr, checked.stderr, checked.records.length], ["", "", 2], player);
  }
});

Deno.test("WordSmog and the large board can be played and simulated", async () => {
  for (
    const rules of [["--variant", "wordsmog"], [
      "--board",
      "standard21",
      "--tiles",
      "english_super",
    ]]
  ) {
    const { stdout } = await selfplay(...rules);
    const { records: [{ moves }], stderr } = await tilepipe([
      "sim",
      "--turn",
      "9",
      "--iterations",
      "5",
      "--strict",
    ], { stdin: stdout });
    // The shipped leaves are for 100 tiles.
    assert.match(stderr, rules.includes("english_super") ? /^[^\n]*from its parts\n$/ : /^$/);
    assert.equal(moves[0].sim.iterations, 5);
  }
});
