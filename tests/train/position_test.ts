import { globSync } from "node:fs";
import { parseOnnx } from "../../lib/evaluation/onnx_file.ts";
import { assert } from "../support/libraries.ts";
import { digestOf, ROOT, scratchFolder, shell, tilepipe } from "../support/run.ts";

const TRAIN = ["train", "position", "--match-games", "0", "--no-dashboard", "--threads", "1"];
const modelIn = (folder: string) => parseOnnx(Deno.readFileSync(`${folder}/model.onnx`));

Deno.test("a network of any shape learns from the files of gcg2slog --split", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  const { records: [{ files: [test] }] } = await shell(
    "tilepipe selfplay --games 60 --seed 1 --threads 1 | tilepipe gcg2slog --out g.slog --split test=0.2",
    { cwd },
  );
  const train = (...more: string[]) =>
    tilepipe([...TRAIN, "--run", "a", "--layers", "96", "--held-out", "g.test.slog", ...more], {
      cwd,
    });
  const first = await train("--train", "g.train.slog", "--generations", "1");
  const [{ rows, heldOut }] = first.records;
  assert.equal(first.stderr, "");
  for (const [count, games] of [[rows, 60 - test.games], [heldOut.rows, test.games]]) {
    assert.ok(count > 18 * games && count < 28 * games);
  }
  assert.deepEqual(modelIn(`${cwd}/a`).own.shape, [256, 96, 32]);
  assert.deepEqual(globSync("a/games/*", { cwd }), []);
  const [second] = (await train("--train", "g.train.slog", "--generations", "2")).records;
  assert.equal(second.rows, 2 * rows);

  await shell("mkdir both; cp g.*.slog both; head -c 900 g.test.slog > cut.slog", { cwd });
  for (
    const [more, message] of [
      [
        ["--train", "both"],
        /held-out set has \d+ of the games too[^]*started with train \d+ games/,
      ],
      [["--train", "g.test.slog"], /Every game is held out/],
      [["--train", "cut.slog"], /cut.slog: The .slog is cut off/],
      [["--train", "g.train.slog", "--window", "2"], /--window is for self-play/],
      [["--train", "g.train.slog", "--blocks", "2"], /--blocks is for --network board/],
    ]
  ) assert.match((await train(...more)).stderr, message);
});

Deno.test("a run starts from a model, and goes on when that is gone", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  await Deno.copyFile(`${ROOT}tests/release/samples/shipped.onnx`, `${cwd}/old.onnx`);
  const start = parseOnnx(Deno.readFileSync(`${cwd}/old.onnx`)).own.weights;
  const train = (run: string, ...more: string[]) =>
    tilepipe([...TRAIN, "--run", run, "--games", "10", "--learning-rate", "1e-6", ...more], {
      cwd,
    });
  const refused = await train("b", "--start", "old.onnx", "--layers", "32");
  assert.match(refused.stderr, /--layers is 32, but "old.onnx" has 64,32/);
  await train("a", "--start", "old.onnx", "--generations", "1");
  await Deno.remove(`${cwd}/old.onnx`);
  assert.equal((await train("a", "--start", "old.onnx", "--generations", "2")).records.length, 1);
  const moves = modelIn(`${cwd}/a`).own.weights.map((weight, at) => Math.abs(weight - start[at]));
  assert.ok(Math.max(...moves) > 0 && Math.max(...moves) < 1e-4);
  assert.match((await train("a", "--start", "a/model.onnx")).stderr, /replace the file being read/);
});

Deno.test("a lexicon with its own tiles gets a model and a Monte-Carlo truth, in shards too", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  await shell("tilepipe lexicon words --format text | grep -x '[A-IL-V]\\{2,4\\}' > few.txt", {
    cwd,
  });
  const train = (run: string, ...more: string[]) =>
    tilepipe([
      ...[...TRAIN, "--run", run, "--lexicon", "./few.txt", "--tiles", "french", "--games", "26"],
      ...["--truth-rollouts", "4", ...more],
    ], { cwd });
  const { records: [, { truth, heldOut }] } = await train("whole", "--generations", "2");
  assert.ok(heldOut.rows > 0 && truth.table > 0 && truth.table < 0.25, JSON.stringify(truth));
  assert.equal(modelIn(`${cwd}/whole`).metadata.tiles, "french");
  const { moves } = JSON.parse(await Deno.readTextFile(`${cwd}/whole/truth.json`));
  assert.ok(moves.length === 66 && moves.every(({ cgp }) => cgp.includes("lex few;")));

  await train("parts", "--generations", "1", "--shards", "2");
  await Deno.truncate(`${cwd}/${globSync("parts/games/1/*.jsonl", { cwd })[0]}`, 5000);
  await train("parts", "--generations", "2", "--shards", "2");
  assert.equal(digestOf(`${cwd}/parts/model.onnx`), digestOf(`${cwd}/whole/model.onnx`));
});
