import {
  formatGcg,
  gamesInFile,
  InputError,
  openToolkit,
  playGames,
  playMatch,
  readGames,
} from "../../lib/mod.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, shell, tilepipe } from "../support/run.ts";

const kit = await openToolkit(undefined, { threads: 1 });
const refusal = (message: RegExp) => (error) =>
  error instanceof InputError && message.test(error.message);

Deno.test("a toolkit knows words, racks and leaves", async () => {
  assert.deepEqual([kit.isWord("cat"), kit.isWord("CATI")], [true, false]);
  assert.deepEqual(kit.anagrams("tca"), ["ACT", "CAT"]);
  assert.equal(kit.letters(kit.rack("sa?")), "?AS");
  const position = kit.position("acitqsu");
  const { move, score, equity } = kit.move(position, "8g cat");
  assert.equal(kit.letters(kit.leave(position, move)), "IQSU");
  assert.equal(kit.leaveValue(kit.leave(position, move).toReversed()), kit.leaveValue("quis"));
  assert.ok(Math.abs(score + kit.leaveValue("quis") - equity) < 1);
  assert.throws(() => kit.move(position, "8G CATI"), refusal(/Not in the lexicon: CATI/));
  assert.match(kit.fault(position, "8G CATI"), /Not in the lexicon: CATI/);
  assert.equal(kit.fault(position, "8G CAT"), undefined);
  assert.throws(() => kit.moves(position, 0), refusal(/"top"/));
  assert.throws(() => kit.position("zz"), refusal(/2 of "Z"/));
  await assert.rejects(kit.analyse(position, { seconds: NaN }), refusal(/"seconds"/));
});

Deno.test("a lexicon's name brings its language, and other tiles are refused", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(`${folder.path}/FRA20.txt`, "WON\nON\n");
  const reporter = { warn() {}, progress() {} };
  using french = await openToolkit(`${folder.path}/FRA20.txt`, { reporter });
  const position = french.position("won");
  assert.equal(french.move(position, "8h won").score, 24);
  assert.equal(french.cgp(french.position(french.cgp(position))), french.cgp(position));
  assert.throws(() => kit.moves(position), refusal(/french tiles.*english tiles/));
  assert.throws(() => kit.position(french.cgp(position)), refusal(/french tiles/));
  await assert.rejects(french.rate(position, french.moves(position, 1)), refusal(/shipped model/));
});

Deno.test("a toolkit's answers are the commands' answers", async () => {
  const run = async (...args: string[]) =>
    (await tilepipe([...args, "--threads", "1", "--lexicon", "free"])).records[0];
  const position = kit.position("aeinrsv");
  const { moves, summary } = await kit.analyse(position, { iterations: 30, top: 3 });
  const printed = await run("analyse", "--rack", "aeinrsv", "--iterations", "30", "--top", "3");
  assert.equal(kit.label(position, moves[0].move), printed.moves[0].label);
  assert.match(summary, /^Estimate from \d+ rollouts judged by the network/);

  const [rated] = await kit.rate(position, kit.moves(position, 1));
  const { net } = (await run("eval", "--rack", "aeinrsv", "--top", "1")).moves[0];
  assert.ok(Math.abs(rated.win - net.win - net.draw / 2) < 1e-3);

  const match = { players: ["hasty", "greedy"], games: 6, pairs: true, seed: 4 };
  const flags = "selfplay --player hasty --player greedy --games 6 --pairs --seed 4".split(" ");
  assert.deepEqual(
    JSON.parse(JSON.stringify(await playMatch(kit, match))),
    await run(...flags, "--summary"),
  );
  assert.deepEqual((await Array.fromAsync(playGames(kit, match)))[0], await run(...flags));
  const { sprt, games } = await playMatch(kit, { ...match, games: 5000, sprt: [0, 100] });
  assert.ok(sprt.verdict === "accepted" && games < 5000);
});

Deno.test("a game that a program plays can be written, read and reviewed", async () => {
  const [game, player] = [kit.newGame(3), await kit.player("hasty")];
  for (let turn = 0; turn < 3; turn++) game.apply(await player.choose(game.position(), undefined));
  game.apply(kit.moves(game.position()).at(-2).move);
  const [read] = await readGames(formatGcg(kit.transcript(game, ["Ann", "Bo"])));
  assert.deepEqual([read.scores, read.header.lexicon], [game.scores, "free"]);
  const { turns, players } = await kit.review(read, { seat: 1, iterations: 20, top: undefined });
  assert.deepEqual([turns[3].mistake, players[1].name, players[0].turns], ["large", "Bo", 0]);
  const { position } = kit.positions(read)[3];
  assert.equal(
    kit.infer(position).kept,
    kit.leave(kit.positions(game)[2].position, game.turns[2].move).length,
  );
});

Deno.test("a file of any format gives its games, or the place of its fault", async () => {
  await using folder = await scratchFolder();
  await shell(
    `tilepipe selfplay --games 3 --seed 1 --binary-log-dir . > a.jsonl; mv *.slog a.slog
    tilepipe games a.jsonl --format gcg | sed 's/$/\\r/' > a.gcg
    head -c 200 a.slog > cut.slog; (head -1 a.jsonl; echo '{"turns": 3}') > bad.jsonl`,
    { cwd: folder.path },
  );
  const scoresIn = (name: string) =>
    Array.fromAsync(gamesInFile(`${folder.path}/${name}`), ({ scores }) => scores);
  const scores = await scoresIn("a.jsonl");
  assert.equal(scores.length, 3);
  assert.deepEqual([await scoresIn("a.slog"), await scoresIn("a.gcg")], [scores, scores]);
  await assert.rejects(scoresIn("cut.slog"), refusal(/cut.slog: The .slog is cut off/));
  await assert.rejects(scoresIn("bad.jsonl"), refusal(/bad.jsonl: Line 2: /));
  await assert.rejects(scoresIn("none.gcg"), refusal(/none.gcg: No such file/));
});
