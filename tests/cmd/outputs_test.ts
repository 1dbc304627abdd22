import { gzipSync } from "node:zlib";
import { join } from "node:path";
import { kindByContent } from "../../lib/cli/file_kinds.ts";
import { checkOutput } from "../../lib/cli/output_guard.ts";
import { filesIn, writeFile } from "../../lib/host/files.ts";
import { buildWordGraph } from "../../lib/lexicon/build.ts";
import { formatKwg } from "../../lib/lexicon/kwg.ts";
import { assert } from "../support/libraries.ts";
import { ROOT, scratchFolder, shell } from "../support/run.ts";

const GCG = "#player1 a First\n#player2 b Second\n>a: ACT 8G CAT +10 10\n";
const PAGE = "<!doctype html><title>Game review</title>";

Deno.test("a file's kind is known from its content", async () => {
  await using folder = await scratchFolder();
  const shipped = (extension) =>
    Deno.readFileSync(
      join(ROOT, "lexica", filesIn(`${ROOT}lexica`).find((name) => name.includes(extension))),
    );
  for (
    const [kind, content] of [
      ["gcg", `\ufeff\r\n#character-encoding UTF-8\r\n${GCG}`],
      ["html", PAGE],
      ["records", '{"type":"game"}\n'],
      ["words", "AT\r\nSLOG\r\n[CH]E\r\n"],
      ["words", "SLOG\n".repeat(5000)],
      ["winTable", gzipSync("2,0,2,4\n".repeat(5000))],
      ["winTable", shipped(".csv")],
      ["klv", shipped(".klv2")],
      ["model", shipped(".onnx")],
      ["kwg", formatKwg(buildWordGraph([[1, 20]]))],
      ["text", "# Notes\n\nAbout #player1 lines.\n"],
      ["binary", new Uint8Array(64)],
    ]
  ) {
    await writeFile(join(folder.path, "file"), content);
    assert.equal(kindByContent(join(folder.path, "file")), kind);
  }
});

Deno.test("an output is refused if it is an input by any route", async () => {
  await using folder = await scratchFolder();
  const at = (name) => join(folder.path, name);
  await writeFile(at("in/deep/a.gcg"), GCG);
  await writeFile(at("in/old.html"), PAGE);
  Deno.symlinkSync("in/deep/a.gcg", at("soft"));
  Deno.linkSync(at("in/deep/a.gcg"), at("hard"));
  for (const output of [`${at("in")}/../in/deep/a.gcg`, at("soft"), at("hard")]) {
    for (const [inputs, flags] of [[[at("in")]], [[at("soft")]], [[], { lexicon: at("hard") }]]) {
      assert.throws(() => checkOutput("--out", output, "gcg", inputs, flags), /file being read/);
    }
    checkOutput("--out", output, "gcg");
    assert.throws(() => checkOutput("--out", output, "slog"), /replace a GCG game with a .slog/);
  }
  checkOutput("--html", at("in/old.html"), "html", [at("in")]);
  assert.throws(() => checkOutput("--html", at("in"), "html"), /Is a directory/);
  assert.throws(() => checkOutput("--html", at("hard/a.html"), "html"), /Not a directory/);
});

Deno.test("a write follows links, keeps the mode, and spares a read-only file", async () => {
  await using folder = await scratchFolder();
  const [link, target, loop] = ["link", "target", "loop"].map((name) => join(folder.path, name));
  Deno.symlinkSync("target", link);
  Deno.symlinkSync("loop", loop);
  await writeFile(link, "first");
  Deno.chmodSync(target, 0o660);
  await writeFile(link, "second");
  assert.equal(Deno.statSync(target).mode & 0o777, 0o660);
  Deno.chmodSync(target, 0o444);
  await assert.rejects(writeFile(link, "third"), /read-only/);
  await assert.rejects(writeFile(loop, "third"), /symbolic links/);
  assert.deepEqual([Deno.readLinkSync(link), Deno.readTextFileSync(target)], ["target", "second"]);
  assert.deepEqual(filesIn(folder.path), ["link", "loop", "target"]);
});

Deno.test("no flag that names an output replaces a game", async () => {
  await using folder = await scratchFolder();
  const games = "a.gcg a.test.slog 1-000000001.slog A.kwg model.onnx leaves.klv2".split(" ");
  for (const name of games) await writeFile(join(folder.path, name), GCG);
  await writeFile(join(folder.path, "1-1.gcg"), PAGE);
  await writeFile(join(folder.path, "theirs/metrics.jsonl"), '{"loss":1}\n');
  const commands = [
    "review --html a.gcg a.test.slog",
    "gcg2slog --out a.gcg < a.gcg",
    "gcg2slog a.gcg --out a.slog --split test=0.5",
    "encode a.test.slog --out a.gcg",
    "selfplay --seed 1 --log-dir .",
    "selfplay --seed 1 --binary-log-dir .",
    "lexicon build --out a.gcg",
    "lexicon phony --out a.gcg",
    "lexicon fetch a --force --dir . --url http://127.0.0.1:1",
    "rom --out a.gcg",
    "rom --out new.bin --leaves-out a.gcg",
    "rom run new.bin --screenshot a.gcg",
    "train leaves --run .",
    "train win-table --run run --out a.gcg",
    "train rack-best --run .",
    "train position --run theirs",
    "play --resume a.gcg --save ./a.gcg",
  ];
  const { stdout, stderr } = await shell(
    commands.map((command) => `tilepipe ${command} && echo done`).join("\n"),
    { cwd: folder.path },
  );
  assert.equal(stdout, "");
  assert.equal(stderr.match(/ would (be )?replace/g).length, commands.length, stderr);
  assert.deepEqual(filesIn(folder.path), [...games, "1-1.gcg"].sort());
  for (const name of games) assert.equal(Deno.readTextFileSync(join(folder.path, name)), GCG);
});

Deno.test("the signal for a file past its size limit ends in one line, and leaves no temporary file", async () => {
  await using folder = await scratchFolder();
  // The limit must leave room for Deno's own caches, which it writes before any code of ours runs.
  const { stdout, stderr } = await shell(
    `cat > write.ts <<END
    import { runCommand } from "${ROOT}lib/cli/command.ts";
    import { writeFile } from "${ROOT}lib/host/files.ts";
    const run = () => writeFile("out/a", new Uint8Array(3 << 20));
    await runCommand({ name: "write", summary: "", examples: [], run });\nEND
    mkdir out; echo old > out/a; run="deno run -Aq --no-code-cache --config ${ROOT}deno.json write.ts"
    $run --help > /dev/null; (ulimit -f 2048; $run); echo $?; ls -A out; cat out/a`,
    { cwd: folder.path },
  );
  assert.equal(stdout, "1\na\nold\n");
  assert.equal(stderr, "tilepipe write: out/a: Cannot write: File too large\n");
});

Deno.test("FIFOs and devices are written to, and a full one gets one line", async () => {
  await using folder = await scratchFolder();
  const { stdout, stderr } = await shell(
    `tilepipe selfplay --seed 1 > game; mkfifo fifo
    tilepipe gcg2slog game --out a.gcg > /dev/null
    cat fifo > b & tilepipe gcg2slog game --out fifo > /dev/null; wait; cmp a.gcg b; test -p fifo || echo lost
    { echo before; tilepipe gcg2slog game --out /dev/stdout; } > c; tail -c +8 c | cmp -n $(wc -c < b) - b
    tilepipe gcg2slog game --out /dev/full; echo $?
    tilepipe --help > /dev/full; echo $?
    tilepipe --version > /dev/full; echo $?`,
    { cwd: folder.path },
  );
  assert.equal(stdout, "1\n1\n1\n");
  assert.deepEqual(stderr.trim().split("\n"), [
    'tilepipe gcg2slog: --out "a.gcg" will hold a .slog training log, though its name suggests a GCG game',
    "tilepipe gcg2slog: /dev/full: Cannot write: No space left on device",
    "tilepipe: Cannot write to standard output: No space left on device",
    "tilepipe: Cannot write to standard output: No space left on device",
  ]);
});
