import { globSync } from "node:fs";
import { hostname, userInfo } from "node:os";
import { findProgram } from "../../lib/host/programs.ts";
import { arrayLimit } from "../../lib/train/position/cluster.ts";
import { assert } from "../support/libraries.ts";
import { digestOf, eventually, scratchFolder, shell, tilepipe } from "../support/run.ts";

const TRAIN = ["train", "position", "--games", "120", "--match-games", "0", "--no-dashboard"];

function schedulerTest(name: string, programs: string[], fn) {
  const lacking = programs.find((program) => !findProgram(program));
  Deno.test({ name: name + (lacking ? ` (skipped: no ${lacking})` : ""), ignore: !!lacking, fn });
}

/** The second generation needs the first's games, of which one shard is lost, one cut and one doubled. */
async function checkAgainstOneMachine(folder: string, options: string[], env = {}) {
  const run = `${folder}/it's a run`;
  const train = (generations: string) =>
    tilepipe([...TRAIN, "--run", run, "--shards", "3", "--generations", generations, ...options], {
      env,
    });
  assert.equal((await train("1")).stderr, "");
  const [lost, cut, doubled] = globSync("games/1/*.slog", { cwd: run }).map((path) =>
    `${run}/${path}`
  );
  await Promise.all([
    Deno.remove(lost),
    Deno.truncate(cut, 500),
    Deno.copyFile(doubled, `${doubled}.copy.slog`),
  ]);
  assert.equal((await train("2")).code, 0);
  await tilepipe([...TRAIN, "--run", `${folder}/here`, "--generations", "2"]);
  assert.deepEqual(
    digestOf(`${run}/model.onnx`),
    digestOf(`${folder}/here/model.onnx`),
  );
  assert.equal(globSync("games/*/shard-*.log", { cwd: run }).length, 6);
}

schedulerTest(
  "GNU parallel plays the shards, and the model is that of one machine",
  ["parallel"],
  async () => {
    await using folder = await scratchFolder();
    await checkAgainstOneMachine(folder.path, [
      "--scheduler",
      "parallel",
      "--scheduler-option",
      "-j2",
    ]);
    const failing = [
      "--run",
      `${folder.path}/x`,
      "--scheduler",
      "parallel",
      "--scheduler-option",
      "--dry-run",
    ];
    assert.match((await tilepipe([...TRAIN, ...failing])).stderr, /still missing after 4 attempts/);
  },
);

Deno.test("a job array is as large as Slurm's settings allow", () => {
  assert.equal(arrayLimit(""), 1001);
  assert.equal(arrayLimit("MailProg = x\nMaxArraySize            = 50\n"), 50);
  assert.equal(arrayLimit("MaxArraySize = 900\nSchedulerParameters = a,max_array_tasks=30,b"), 30);
  assert.throws(() => arrayLimit("MaxArraySize = 0"), /no job arrays/);
});

function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

schedulerTest(
  "a one-node Slurm plays more shards than an array may have, and the model is that of one machine",
  [
    "munged",
    "slurmctld",
    "slurmd",
    "sbatch",
  ],
  async () => {
    await using folder = await scratchFolder();
    const { path } = folder;
    const [host, user] = [hostname().split(".")[0], userInfo().username];
    const env = { SLURM_CONF: `${path}/slurm.conf` };
    const settings =
      `ClusterName=test SlurmctldHost=${host}(127.0.0.1) SlurmUser=${user} SlurmdUser=${user}
    SlurmctldPort=${freePort()} SlurmdPort=${freePort()} CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
    AuthInfo=socket=${path}/munge.socket StateSaveLocation=${path} SlurmdSpoolDir=${path}/spool
    SlurmctldPidFile=${path}/ctld.pid SlurmdPidFile=${path}/d.pid ProctrackType=proctrack/pgid MpiDefault=none
    SelectType=select/cons_tres SelectTypeParameters=CR_CPU SlurmdParameters=config_overrides ReturnToService=2
    MaxArraySize=2 SchedulerParameters=batch_sched_delay=0,sched_interval=1`;
    const nodes = [
      `NodeName=${host} NodeAddr=127.0.0.1 CPUs=3`,
      `PartitionName=all Nodes=${host} Default=YES`,
    ];
    await Deno.writeTextFile(
      env.SLURM_CONF,
      `${[...settings.split(/\s+/), ...nodes].join("\n")}\n`,
    );
    await Deno.writeFile(`${path}/munge.key`, crypto.getRandomValues(new Uint8Array(128)), {
      mode: 0o600,
    });
    const start = (program: string, ...args: string[]) =>
      new Deno.Command(program, { args, env, stdout: "null", stderr: "null" }).spawn();
    const files = ["socket", "key-file", "pid-file", "seed-file"].map((name) =>
      `--${name}=${path}/munge.${name.split("-")[0]}`
    );
    await using _munge = start("munged", "--foreground", "--force", ...files);
    await eventually(() => globSync(`${path}/munge.socket`).length > 0);
    await using _controller = start("slurmctld", "-D");
    await using _node = start("slurmd", "-D");
    await eventually(async () =>
      (await shell("sinfo --noheader", { env })).stdout.includes("idle ")
    );
    await checkAgainstOneMachine(path, ["--scheduler", "slurm"], env);
  },
);
