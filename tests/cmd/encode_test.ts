import { createHash } from "node:crypto";
import { FEATURES } from "../../lib/evaluation/columns.ts";
import { Encoder } from "../../lib/evaluation/encoder.ts";
import { Evaluator } from "../../lib/evaluation/evaluator.ts";
import { modelMetadata, openModel, openRunner } from "../../lib/evaluation/model.ts";
import { recordOfTranscript } from "../../lib/formats/game_record.ts";
import { filesIn } from "../../lib/host/files.ts";
import { engineNamed, staticGame } from "../support/engines.ts";
import { selfplayed } from "../support/games.ts";
import { assert } from "../support/libraries.ts";
import { referencePath, referenceTest } from "../support/reference.ts";
import { parseFrames, parseSafetensors, planesModel } from "../support/rows.ts";
import { eventually, scratchFolder, shell, spawnTilepipe } from "../support/run.ts";

const engine = await engineNamed();
const METADATA = { encoder: "planes", lexicon: "free" };
const linesOf = (games) =>
  games.map((game) => `${JSON.stringify(recordOfTranscript(game))}\n`).join("");
const GAMES = linesOf(await selfplayed(12));

/** A folder with some games and a model of planes, and a shell in it. */
async function workshop() {
  const folder = await scratchFolder();
  await Deno.writeTextFile(`${folder.path}/games.jsonl`, GAMES);
  await Deno.writeFile(`${folder.path}/planes.onnx`, planesModel(engine.rules, METADATA));
  const attempt = (script: string) => shell(script, { cwd: folder.path });
  const bytes = (name: string) => Deno.readFileSync(`${folder.path}/${name}`);
  const run = async (script: string) => {
    const output = await attempt(`set -eo pipefail\n${script}`);
    assert.equal(output.code, 0, output.stderr);
    return output;
  };
  return { ...folder, attempt, run, bytes, read: (name) => parseSafetensors(bytes(name)) };
}

const digestOf = ({ features, planes }) =>
  createHash("sha1").update(features).update(planes).digest("hex");

Deno.test("a row is bit for bit what a player feeds the model, from every format", async () => {
  await using here = await workshop();
  const model = await openModel(engine, { path: `${here.path}/planes.onnx` });
  const neural = { name: "neural", type: "neural", setup: { model, topK: 4, margin: Infinity } };
  const fed = [];
  const run = await openRunner(model);
  const watched = (features, planes) => {
    const count = features.length / FEATURES;
    const cells = planes.length / count;
    for (let row = 0; row < count; row++) {
      fed.push(digestOf({
        features: features.subarray(row * FEATURES, (row + 1) * FEATURES),
        planes: planes.subarray(row * cells, (row + 1) * cells),
      }));
    }
    return run(features, planes);
  };
  const { open } = Evaluator;
  Evaluator.open = async () =>
    new Evaluator(await Encoder.open("planes", engine, model.winTable), watched);
  const games = await selfplayed(4, { players: [neural, neural] })
    .finally(() => Evaluator.open = open);
  assert.ok(fed.length > 300);
  await Deno.writeTextFile(`${here.path}/own.jsonl`, linesOf(games));
  await here.run(`tilepipe gcg2slog own.jsonl --out own.slog
    tilepipe games own.jsonl --format gcg > own.gcg
    tilepipe positions own.jsonl > own.positions
    for kind in jsonl slog gcg positions; do
      tilepipe encode own.$kind --lexicon free --encoder planes --top 4 --threads 1 --out $kind.safetensors
    done`);
  for (const kind of ["jsonl", "slog", "gcg", "positions"]) {
    assert.deepEqual(here.read(`${kind}.safetensors`).rows.map(digestOf).sort(), fed.sort(), kind);
  }
  assert.deepEqual(here.read("gcg.safetensors").rows, here.read("slog.safetensors").rows);
});

Deno.test("a file, shards and frames hold the same rows, on any number of threads", async () => {
  await using here = await workshop();
  const encode =
    "tilepipe encode games.jsonl --encoder planes --shuffle-mb 2 --sample 0.9 --seed 3";
  const { records: [whole, sharded], stderr } = await here.run(
    `${encode} --threads 1 --out one.safetensors
    cp one.safetensors part.00099.safetensors
    ${encode} --threads 2 --out part.safetensors --shard-mb 1.5
    ${encode} --threads 2 --batch 100 > frames`,
  );
  const { rows, header, metadata } = here.read("one.safetensors");
  assert.equal(whole.rows, rows.length);
  assert.deepEqual(
    ["features", "planes", "result", "spread"].map((name) => header[name].shape),
    [[rows.length, 256], [rows.length, 96, 15, 15], [rows.length], [rows.length]],
  );
  assert.deepEqual(metadata, {
    ...modelMetadata(engine, "planes"),
    lexiconSource: "record",
    tdModel: "shipped",
    seed: "3",
  });
  const sizes = sharded.files.map(({ path }) => here.bytes(path).length);
  assert.ok(sizes.length > 2 && sizes.every((size) => size <= 1.5e6) && sizes[0] > 1.47e6);
  assert.deepEqual(sharded.files.flatMap(({ path }) => here.read(path).rows), rows);
  assert.match(stderr, /^tilepipe encode: "part.00099.safetensors" is left from an earlier run\n$/);
  const frames = parseFrames(here.bytes("frames"));
  assert.deepEqual(frames.map(({ rows }) => rows.length), [100, 100, rows.length - 200]);
  assert.deepEqual(frames.flatMap(({ rows }) => rows), rows);
});

Deno.test("a model of planes drives every command that takes a model", async () => {
  await using here = await workshop();
  const { records: [rated, , simulated, analysed, reviewed, ...matches] } = await here.run(
    `head -1 games.jsonl > game; tilepipe positions game --turn 8 > position
    use="--model planes.onnx --threads 1"
    tilepipe eval position $use --top 4 | tee rated
    tilepipe encode rated $use --out rated.safetensors
    tilepipe sim position $use --top 2 --iterations 4
    tilepipe analyse position $use --time 0.1
    tilepipe review game $use --iterations 2 --top 2 --time 0.02
    tilepipe selfplay --summary --threads 1 --seed 1 --player neural:model=planes.onnx \\
      --player best:model=planes.onnx,time=0.02`,
  );
  const [{ rows }, ratings] = [here.read("rated.safetensors"), rated.moves.map(({ net }) => net)];
  assert.equal(rows.length, 4);
  for (const { rating: [win], result } of rows) {
    assert.ok(ratings.some((net) => Math.abs(net.win - win) < 1e-5) && Number.isNaN(result));
  }
  assert.ok(simulated.moves[0].sim && analysed.analysis && reviewed.review && matches[0].games);
});

Deno.test("a graph that its encoder cannot feed is refused, and floats get the bytes' values", async () => {
  await using here = await workshop();
  const { position, rated } = staticGame(engine, 1)[5];
  const rate = async (metadata, options?) => {
    const path = `${here.path}/m.onnx`;
    await Deno.writeFile(path, planesModel(engine.rules, metadata, options));
    const evaluator = await Evaluator.open(engine, await openModel(engine, { path }));
    return await evaluator.rate([{ position, moves: [rated] }]);
  };
  assert.deepEqual(await rate(METADATA, { type: "float32" }), await rate(METADATA));
  for (
    const [metadata, options, message] of [
      [{ lexicon: "free" }, {}, /has no "encoder"/],
      [{ ...METADATA, encoder: "pixels" }, {}, /unknown encoder "pixels"/],
      [{ ...METADATA, encoderVersion: "2" }, {}, /encoderVersion "2", not "1"/],
      [{ ...METADATA, encoder: "features" }, {}, /"planes" is not one that its encoder gives/],
      [METADATA, { type: "int64" }, /must be uint8 or float32, not int64/],
      [METADATA, { shape: [9, 15, 15] }, /must be \[rows, 96, 15, 15\], not \[rows, 9, 15, 15\]/],
      [METADATA, { rows: 1 }, /fixed at 1 rows/],
    ]
  ) await assert.rejects(rate(metadata, options), message);
});

Deno.test("what cannot be encoded is said, and the rest goes on", async () => {
  await using here = await workshop();
  await here.run("tilepipe gcg2slog games.jsonl --out games.slog");
  const log = here.bytes("games.slog");
  log[log.length - 24] = 9;
  await Deno.writeFile(`${here.path}/bad.slog`, log);
  const { code, stderr, records: [{ rows, skipped }] } = await here.attempt(
    `printf '#lexicon free\\n#player1 a\\n#player2 b\\n>a: ACT 8G CAT +10 10\\n' > short.gcg
    head -1 games.jsonl | sed 's/"lexicon":"free"/"lexicon":"CSW24"/' > other.jsonl
    tilepipe encode bad.slog short.gcg other.jsonl --default-lexicon free --threads 1 --out a.safetensors`,
  );
  assert.deepEqual([code, skipped], [1, 2]);
  assert.equal(here.read("a.safetensors").rows.length, rows);
  assert.match(stderr, /bad.slog: Game 12: Turn \d+: A move is corrupt/);
  assert.match(stderr, /Skipped 1 input: the game is unfinished/);
  assert.match(stderr, /Skipped 1 input: the lexicon is CSW24, .* the rows' is free/);
  const streamed = await here.attempt(
    `tilepipe encode games.slog --threads 1 > whole; tilepipe encode bad.slog --threads 1 > part`,
  );
  assert.match(streamed.stderr, /games.slog: A .slog names no lexicon, so the free one is used/);
  assert.ok(parseFrames(here.bytes("whole")).length > 0);
  assert.throws(() => parseFrames(here.bytes("part")));
  assert.ok(parseFrames(new Uint8Array([...here.bytes("part"), ...new Uint8Array(8)])).length > 0);
  const rated = await here.attempt("tilepipe eval games.jsonl --model games.slog");
  assert.match(rated.stderr, /^tilepipe eval: games.slog: Not an ONNX model[^\n]*\n$/);
  for (
    const [command, message] of [
      ["games.jsonl --out b.npz", /would hold safetensors/],
      ["short.gcg --out b.safetensors", /No rows, so b.safetensors is not written/],
      ["games.jsonl --out games.slog", /would replace a .slog training log with tensors/],
      ["games.jsonl --shard-mb 1", /needs --out/],
      ["games.jsonl --out b.safetensors --shard-mb 0.001", /too small for a row/],
      ["games.jsonl --out b.safetensors --model games.slog", /^[^\n]*Not an ONNX model[^\n]*\n$/],
    ]
  ) {
    const refused = await here.attempt(`tilepipe encode --threads 1 ${command} || ls b.*`);
    assert.match(refused.stderr.replace(/^ls: .*\n/m, ""), message);
    assert.equal(refused.stdout, "");
  }
});

Deno.test("a FIFO gets the file's bytes, and a run that is stopped leaves nothing behind", async () => {
  await using here = await workshop();
  await here.run(`mkfifo fifo; timeout 100 cat fifo > copy &
    for out in fifo a.safetensors; do tilepipe encode games.jsonl --threads 1 --out $out; done
    wait; cmp copy a.safetensors`);
  const out = `${here.path}/out`;
  const child = spawnTilepipe(["encode", "--threads", "1", "--out", `${out}/a.safetensors`]);
  const input = child.stdin.getWriter();
  await input.write(new TextEncoder().encode(GAMES.repeat(4)));
  await eventually(() => filesIn(out).some((name) => name.startsWith(".a.safetensors")));
  child.kill("SIGINT");
  assert.equal((await child.output()).code, 130);
  await input.close().catch(() => {});
  assert.deepEqual(filesIn(out), []);
});

referenceTest("people's games and Scribblez's logs give sound rows", async () => {
  await using here = await workshop();
  await here.attempt(
    `tilepipe encode ${referencePath("gcg")} ${referencePath("reference", "slog")} --threads 1 \\
      --lexicon CSW24 --out all.safetensors`,
  );
  const { rows } = here.read("all.safetensors");
  assert.ok(rows.length > 3000);
  for (const { features, td, result, nextScores } of rows) {
    assert.ok([...features, ...td, result, ...nextScores].every(Number.isFinite));
  }
});
