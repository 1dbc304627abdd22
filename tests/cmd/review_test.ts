// `review` as a command: its text, Ctrl-C, and games that were not played out.
import { readLines } from "../../lib/base/lines.ts";
import { testDesk } from "../support/desk.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, shell, spawnTilepipe } from "../support/run.ts";
import { BLUNDERS, SAMPLE_GAME } from "../support/sample_game.ts";

const QUICK = "--iterations 4 --top 3 --time 0.05 --no-infer --threads 1";

Deno.test("the text of review, analyse, solve and sim fits 80 columns, and keeps its remarks", async () => {
  await using folder = await scratchFolder();
  const file = `${"a_long_folder/".repeat(6)}game.gcg`;
  const game = SAMPLE_GAME.replace("Ann", `Ann ${"Wolfeschlegel".repeat(4)}`).replace(
    "BCIINRT",
    "BEINIST",
  );
  const { stdout, code } = await shell(
    `set -e; mkdir -p $(dirname ${file}); cat > ${file}
    tilepipe review ${file} ${QUICK} --player ann --format text
    for turn in 2 21 22; do tilepipe analyse ${file} --turn $turn --time 0.2 --format text; done
    tilepipe solve ${file} --turn 21 --time 0.2 --format text
    tilepipe sim ${file} --turn 4 --iterations 9 --threads 1 --format text
    tilepipe analyse --board standard21 --rack aeinrst --iterations 9 --format text`,
    { cwd: folder.path, stdin: game },
  );
  assert.deepEqual([code, stdout.split("\n").filter((line) => line.length > 80)], [0, []]);
  for (
    const kept of [
      /^ 1 +Ann .*BEIINST +8D BINIT .*\n +.*mistake/m,
      /^….*game\.gcg +\d+ /m,
      /Luck a game/,
      /played/,
      /Reply \(bingos\) +Next/,
    ]
  ) {
    assert.match(stdout, kept);
  }
  assert.equal(stdout.match(/Luck a game/g).length, 1);
});

Deno.test("Ctrl-C keeps the games that are finished", async () => {
  await using folder = await scratchFolder();
  for (const format of ["json", "text"]) {
    const flags = [
      ...QUICK.split(" "),
      "--format",
      format,
      "--html",
      `${format}.html`,
      "--lexicon",
      "free",
    ];
    await Deno.writeTextFile(
      `${folder.path}/two.gcg`,
      BLUNDERS + BLUNDERS.replace("Cy\n", "Cyril\n"),
    );
    // Standard input stays open, so the command cannot end by itself.
    const child = spawnTilepipe(["review", "two.gcg", "-", ...flags], { cwd: folder.path });
    const lines = [];
    for await (const { text } of readLines(child.stdout)) {
      if (/Cyril/.test(text) && !/Cyril/.test(`${lines}`)) child.kill("SIGINT");
      lines.push(text);
    }
    assert.equal((await child.status).code, 130);
    await child.stdin.close();
    assert.match(
      await new Response(child.stderr).text(),
      /^tilepipe review: Interrupted after 2 games.*\n$/,
    );
    if (format === "text") assert.ok(lines.includes("2 games by free, as chosen"));
    else assert.deepEqual(lines.map((line) => JSON.parse(line).review.turns.length), [4, 4]);
    assert.match(
      await Deno.readTextFile(`${folder.path}/${format}.html`),
      /Interrupted after 2 games[^]*id="game-2"/,
    );
  }
});

Deno.test("a resigned game is lost by whoever resigned, in every command and on the board", async () => {
  await using folder = await scratchFolder();
  const { stdout } = await shell(
    `printf '%s\\n' '8h hex' pass resign q |
      tilepipe play --seed 2 --first 1 --player human:name=Ann --player human:name=Bob --save g.gcg >/dev/null
    tilepipe games g.gcg | tee g.jsonl; tilepipe stats g.gcg; tilepipe stats g.jsonl --player bob
    tilepipe review g.jsonl ${QUICK} --player ann --format text --html g.html`,
    { cwd: folder.path, env: { XDG_DATA_HOME: folder.path } },
  );
  const [game, first, second] = stdout.split("\n", 3).map((line) => JSON.parse(line));
  assert.deepEqual(game.conceded, { seat: 0, cause: "resigned" });
  assert.ok(game.scores[0] > game.scores[1]);
  assert.deepEqual([first.losses, first.firstMoverWinRate, second.wins], [1, 0, 1]);
  assert.match(stdout, /Bob 0 +\(Ann resigned\)[^]*Ann: won 0, drew 0, lost 1/);
  assert.match(await Deno.readTextFile(`${folder.path}/g.html`), /Ann resigned<\/bdi><\/small>/);
  await using board = testDesk();
  const { view } = await board.open(await Deno.readTextFile(`${folder.path}/g.gcg`));
  assert.equal(view.lines[0].result, "Bob wins: Ann resigned");
});
