import { Random } from "../../lib/base/random.ts";
import { openWinTable, winChance } from "../../lib/evaluation/win_table.ts";
import { parseRack } from "../../lib/rules/rack.ts";
import { ENGLISH } from "../../lib/rules/tile_sets.ts";
import { bestByLane } from "../../lib/train/probes/max_move_per_lane.ts";
import { wordLengths } from "../../lib/train/probes/rack_best.ts";
import { CAT, positionOf, toyEngine } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import {
  digestOf,
  eventually,
  scratchFolder,
  shell,
  spawnTilepipe,
  tilepipe,
} from "../support/run.ts";

const textOf = (path: string) => Deno.readTextFile(path).catch(() => "");

/** Kills the run at random moments after it has begun work, and then lets it finish. */
async function runWithKills(args: string[], folder: string, kills: number, longest: number) {
  const random = new Random(1);
  let landed = 0;
  for (let kill = 0; kill < kills; kill++) {
    const child = spawnTilepipe([
      "train",
      ...args,
      "--run",
      folder,
      "--threads",
      `${1 + kill % 2}`,
    ]);
    await eventually(async () =>
      args[0] === "leaves" || (await textOf(`${folder}/status.json`)).includes(`"pid":${child.pid}`)
    );
    const timer = setTimeout(() => child.kill("SIGKILL"), random.below(longest));
    landed += Number((await child.status).signal === "SIGKILL");
    clearTimeout(timer);
  }
  assert.equal((await tilepipe(["train", ...args, "--run", folder])).code, 0);
  return landed;
}

Deno.test("a run killed at 20 random moments ends with the weights of one left alone", async () => {
  await using folder = await scratchFolder();
  const args = [
    "position",
    "--games",
    "150",
    "--generations",
    "16",
    "--match-games",
    "4",
    "--no-dashboard",
  ];
  const { records } = await tilepipe(["train", ...args, "--run", `${folder.path}/alone`]);
  assert.ok(await runWithKills(args, `${folder.path}/killed`, 20, 700) >= 10);
  for (const name of ["model.onnx", "metrics.jsonl"]) {
    assert.deepEqual(
      digestOf(`${folder.path}/killed/${name}`),
      digestOf(`${folder.path}/alone/${name}`),
    );
  }
  assert.equal(records.at(-1).generation, 16);
});

Deno.test("two trainers cannot share a folder, and a run cannot change what it is", async () => {
  await using folder = await scratchFolder();
  const args = ["train", "rack-best", "--run", folder.path, "--no-dashboard"];
  const first = spawnTilepipe(args);
  await eventually(() => textOf(`${folder.path}/status.json`));
  assert.match((await tilepipe(args)).stderr, /Another trainer/);
  first.kill("SIGINT");
  assert.equal((await first.status).code, 130);
  assert.match((await tilepipe([...args, "--tool"])).stderr, /started with tool false, not true/);
  await Deno.truncate(`${folder.path}/checkpoint`, 5000);
  assert.match((await tilepipe(args)).stderr, /checkpoint is damaged/);
});

Deno.test("leaves are learned for any tile set, survive kills, and beat playing by score", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  const tiles = "?,2,0,0 A,9,1,1 E,12,1,1 I,9,1,1 N,6,1,0 Q,2,10,0 R,6,1,0 S,4,1,0 T,6,1,0 V,4,4,0";
  await Deno.writeTextFile(`${cwd}/few.csv`, tiles.replaceAll(" ", "\n"));
  await shell("tilepipe lexicon words --format text | grep -v '[^AEINQRSTV]' > few.txt", { cwd });
  const rules = ["--lexicon", `${cwd}/few.txt`, "--tiles", `${cwd}/few.csv`];
  const args = ["leaves", ...rules, "--games", "400", "--generations", "4"];
  const { records } = await tilepipe(["train", ...args, "--run", `${cwd}/alone`]);
  assert.ok(records.at(-1).tiles["?"] > 5 && records.at(-1).tiles.Q < 0);
  await runWithKills(args, `${cwd}/killed`, 3, 1500);
  assert.deepEqual(
    digestOf(`${cwd}/killed/leaves.klv2`),
    digestOf(`${cwd}/alone/leaves.klv2`),
  );
  const players = ["--player", `hasty:leaves=${cwd}/alone/leaves.klv2`, "--player", "hasty"];
  const match = await tilepipe([
    "selfplay",
    ...rules,
    ...players,
    "--games",
    "1000",
    "--pairs",
    "--seed",
    "1",
    "--summary",
  ]);
  assert.match(match.stderr, /ranked by score/);
  assert.ok(match.records[0].winRate > 0.55);
});

Deno.test("a learned win table is calibrated on fresh games", async () => {
  await using folder = await scratchFolder();
  const { records: [{ calibration, path }] } = await tilepipe([
    "train",
    "win-table",
    "--run",
    folder.path,
    "--games",
    "1500",
  ]);
  assert.ok(
    calibration.length === 10 &&
      calibration.every(({ predicted, actual }) => Math.abs(predicted - actual) < 0.04),
  );
  assert.ok(winChance(await openWinTable(path), 100, 10) > 0.9);
});

Deno.test("each probe beats its baseline, and a tool solves it", async () => {
  await using folder = await scratchFolder();
  for (
    const [name, ...tool] of [["word-validity"], ["word-validity", "--tool"], ["rack-best"], [
      "rack-best",
      "--tool",
    ], ["max-move-per-lane"]]
  ) {
    const args = [
      "train",
      name,
      ...tool,
      "--rows",
      "60000",
      "--generations",
      "1",
      "--run",
      `${folder.path}/${name}${tool}`,
      "--no-dashboard",
    ];
    const { accuracy, baseline } = (await tilepipe(args)).records.at(-1);
    assert.ok(
      accuracy > baseline + 0.02 && (accuracy > 0.95) === tool.length > 0,
      `${name} ${tool}: ${accuracy} ${baseline}`,
    );
  }
});

Deno.test("the probes' answers are right", async () => {
  const engine = await toyEngine(["AT", "CAT", "CATS", "TA"]);
  assert.equal(wordLengths(engine.lexicon.graph, parseRack(ENGLISH, "ACSTZZZ")), 0b11100);
  const lanes = bestByLane(engine, positionOf(`${CAT} S/ 0/0 0`));
  assert.deepEqual(
    lanes.flatMap((best, lane) => best.tiles ? [[lane, best.score, best.tiles]] : []),
    [[7, 6, 1]],
  );
});
