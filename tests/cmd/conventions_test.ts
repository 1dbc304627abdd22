import { loadCommands } from "../../cmd/commands.ts";
import { readLines } from "../../lib/base/lines.ts";
import { POWERS } from "../../lib/cli/command.ts";
import { CAT } from "../support/engines.ts";
import { PLAYERS } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell, spawnTilepipe, tilepipe } from "../support/run.ts";

const CGP = `${CAT} ?EINRST/ 0/10 0`;
const commands = (await loadCommands()).flatMap((command) => [
  { path: [command.name], command },
  ...(command.subcommands ?? []).map((sub) => ({ path: [command.name, sub.name], command: sub })),
]);

Deno.test("every command runs alone, and its help has an example", async () => {
  for (const { path: [name, ...rest] } of commands) {
    const { stdout, code } = await shell(
      `deno run -A --config '${ROOT}deno.json' '${ROOT}cmd/${name}.ts' ${rest} --help`,
    );
    assert.match(
      `${code} ${stdout}`,
      new RegExp(`^0 Usage: tilepipe ${name}[^]*Examples:\n.*tilepipe `),
    );
  }
});

Deno.test("the manual names every command's permissions", () => {
  const manual = Deno.readTextFileSync(`${ROOT}docs/commands.md`);
  for (const { path, command } of commands) {
    for (const power of POWERS) {
      const row = manual.split("\n").find((line) => line.startsWith(`| \`${power}\``));
      assert.equal(
        row.includes(`\`${path.join(" ")}\``),
        command.needs?.includes(power) ?? false,
        `${path} ${power}`,
      );
    }
  }
});

Deno.test("a command runs with only the permissions that the manual lists", async () => {
  const granted = "--no-prompt --allow-read --allow-write --allow-env --allow-sys";
  const { stdout, stderr } = await shell(
    `deno run ${granted} --config '${ROOT}deno.json' '${ROOT}cmd/sim.ts' --iterations 60 <(echo '${CGP}')`,
  );
  assert.deepEqual([stderr, JSON.parse(stdout).moves.length], ["", 10]);
});

Deno.test("a slip of the keyboard gets a suggestion and exit 2", async () => {
  for (
    const [args, hint] of [
      [["movgen"], /"movegen"/],
      [["movegen", "--tpo", "3"], /--top/],
      [["lexicon", "biuld"], /build/],
      [["selfplay", "--player", "hasy"], /"hasty"/],
      [["selfplay", "--player", "hasty:temperture=1"], /"temperature"/],
      [["selfplay", "--games", "many"], /--games: Expected a whole number/],
      [["selfplay", "--shard", "0/4"], /K from 1/],
    ]
  ) {
    const { code, stderr } = await tilepipe(args);
    assert.deepEqual([code, stderr.trim().split("\n").length], [2, 1], stderr);
    assert.match(stderr, hint);
  }
});

Deno.test("a bad record gets its line, the rest go on, and unknown fields pass through", async () => {
  const lines = [
    JSON.stringify({ cgp: CGP, mine: [1] }),
    "",
    "15/15 A/ 0/0 0",
    "{",
    `${CGP} bb x;`,
    `${CGP} lex ../NOPE;`,
    CGP,
  ];
  const { code, stderr, records } = await tilepipe(["movegen", "--top", "2"], {
    stdin: `\ufeff${lines.join("\r\n")}`,
  });
  assert.deepEqual([code, records.length, records[0].mine, records[0].moves], [
    1,
    2,
    [1],
    records[1].moves,
  ]);
  assert.deepEqual(
    stderr.match(/^.*?:\d+: /gm),
    [3, 4, 5, 6].map((line) => `tilepipe movegen: stdin:${line}: `),
  );
});

for (const args of [["movegen"], ["sim", "--iterations", "20"], ["eval", "--provider", "wasm"]]) {
  Deno.test(`${args[0]} answers each line before it has the next, and keeps the moves' other fields`, async () => {
    const child = spawnTilepipe(args);
    const [input, output] = [child.stdin.getWriter(), readLines(child.stdout)];
    for (const id of ["a", "b"]) {
      await input.write(
        new TextEncoder().encode(
          `${JSON.stringify({ id, cgp: CGP, moves: [{ move: "8g catS", tag: 1 }] })}\n`,
        ),
      );
      const record = JSON.parse((await output.next()).value.text);
      assert.deepEqual([record.id, record.moves[0].tag], [
        id,
        args[0] === "movegen" ? undefined : 1,
      ]);
    }
    await input.close();
    assert.ok((await child.status).success);
  });
}

Deno.test("a game stands for a position, whose turn and rack can be chosen", async () => {
  const stdin = `${PLAYERS}>a: ACT 8G CAT +10 10\n>b: DGOSUVZ 8G ...S +6 6\n`;
  const at = async (...args: string[]) =>
    (await tilepipe(["positions", ...args], { stdin })).records.map((
      { cgp, played },
    ) => [cgp.split(" ")[1], played]);
  assert.deepEqual(await at(), [["ACT/", "8G CAT"], ["DGOSUVZ/", "8G ...S"], ["/", undefined]]);
  assert.deepEqual(await at("--turn", "1", "--rack", "qi?", "--open-racks"), [[
    "?IQ/DGOSUVZ",
    "8G CAT",
  ]]);
  assert.match((await tilepipe(["movegen"], { stdin })).stderr, /give it with --rack/);
  assert.match((await tilepipe(["movegen", "--turn", "9"], { stdin })).stderr, /no turn 9/);
  assert.match(
    (await tilepipe(["movegen", "--rack", "S", "--format", "text"], { stdin })).stdout,
    /C A T S[^]*Rack S[^]*Equity/,
  );
});

Deno.test("review judges what it can, says why it skips the rest, and writes a page of inert text", async () => {
  await using folder = await scratchFolder();
  const events = [
    ">a: AEINRST 8G TA +4 4",
    ">b:  - +0 0",
    ">a: EINQRSZ 9G ZQ +43 47",
    ">a: EINQRSZ -- -43 4",
  ];
  const stdin = `#player1 a <script>x</script>\n#player2 b B\n${events.join("\n")}\n`;
  const { records: [{ review }] } = await tilepipe([
    "review",
    "--iterations",
    "100",
    "--html",
    "r.html",
  ], { stdin, cwd: folder.path });
  const [opening, pass, phony] = review.turns;
  assert.deepEqual([opening.mistake, opening.missedBingo, pass.skipped], [
    "large",
    opening.best.move,
    "The rack is unknown",
  ]);
  assert.deepEqual([phony.phonies.includes("ZQ"), phony.played.move, review.players[0].phonies], [
    true,
    "-",
    1,
  ]);
  const page = await Deno.readTextFile(`${folder.path}/r.html`);
  assert.ok(
    page.includes("&lt;script&gt;") && page.includes("<polyline") &&
      !/<script|https?:|src=/.test(page),
  );
});

Deno.test("a closed pipe ends quietly, and Ctrl-C leaves whole records and files", async () => {
  await using folder = await scratchFolder();
  const closed = await shell("set -o pipefail; tilepipe selfplay --games 1000000 | head -1");
  assert.deepEqual([closed.code, closed.stderr], [0, ""]);
  const child = spawnTilepipe(["selfplay", "--games", "1000000", "--binary-log-dir", folder.path]);
  let count = 0;
  for await (const { text } of readLines(child.stdout)) {
    assert.equal(JSON.parse(text).type, "game");
    if (++count === 1) child.kill("SIGINT");
  }
  assert.deepEqual([
    (await child.status).code,
    (await tilepipe(["stats", folder.path])).records[0].games,
  ], [130, count]);
});

Deno.test("Ctrl-C makes a simulation print what it has", async () => {
  const child = spawnTilepipe(["sim", "--iterations", "100000000", "--threads", "1", "--top", "2"]);
  // The refusal of the first line shows that the engine is loaded.
  await child.stdin.getWriter().write(
    new TextEncoder().encode(`${JSON.stringify({ cgp: CGP, moves: 1 })}\n${CGP}\n`),
  );
  await readLines(child.stderr).next();
  await new Promise((resolve) => setTimeout(resolve, 100));
  child.kill("SIGINT");
  const { moves } = await new Response(child.stdout).json();
  assert.deepEqual([(await child.status).code, moves[0].sim.iterations > 0], [130, true]);
});

Deno.test("bash completes commands, flags and their values", async () => {
  const complete = async (line: string) => {
    const script =
      `source <(tilepipe completions bash); COMP_WORDS=(${line}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _tilepipe`;
    return (await shell(`${script}; echo "\${COMPREPLY[*]}"`)).stdout.trim();
  };
  const lines = [
    "tilepipe se",
    "tilepipe lexicon an",
    "tilepipe train leaves --gen",
    "tilepipe sim --stop ''",
  ];
  assert.deepEqual(await Promise.all(lines.map(complete)), [
    "selfplay serve",
    "anagram",
    "--generations",
    "none 95 99",
  ]);
});

Deno.test("movegen keeps the order of a long stream with several rules and bad lines", async () => {
  const lines = Array.from({ length: 700 }, (_, id) => {
    const rack = id % 200 === 7 ? "" : id % 200 === 8 ? "1" : "AEINRST";
    const cgp = `${Array(15).fill(15).join("/")} ${rack}/ 0/0 0 bb ${id % 300 < 280 ? 50 : 0};`;
    return JSON.stringify({ id: `${id}`, cgp });
  });
  const { records, stderr, code } = await tilepipe(["movegen", "--top", "1", "--sort", "score"], {
    stdin: lines.join("\n"),
  });
  const isBad = (id) => id % 200 === 7 || id % 200 === 8;
  assert.deepEqual(
    records.map(({ id, moves }) => [+id, moves[0].score]),
    [...lines.keys()].filter((id) => !isBad(id)).map((id) => [id, id % 300 < 280 ? 66 : 16]),
  );
  const refused = [...stderr.matchAll(/stdin:(\d+)/g)].map(([, line]) => line - 1);
  assert.deepEqual([code, refused], [1, [...lines.keys()].filter(isBad)]);
});
