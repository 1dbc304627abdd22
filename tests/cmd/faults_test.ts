import { globSync } from "node:fs";
import { Random } from "../../lib/base/random.ts";
import { Pool } from "../../lib/host/pool.ts";
import { findProgram } from "../../lib/host/programs.ts";
import { CAT } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import {
  DENO_DIR,
  eventually,
  scratchFolder,
  shell,
  spawnTilepipe,
  tilepipe,
} from "../support/run.ts";

const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const GAMES = "tilepipe selfplay --games 30 --seed 1";

const WRITERS = [
  `${GAMES} --binary-log-dir out`,
  `${GAMES} --log-dir out --player random --player random`,
  `${GAMES} | tilepipe gcg2slog --out out/a.slog`,
  `${GAMES} | tilepipe encode --out out/a.safetensors`,
  "tilepipe lexicon words --length 2-4 | tilepipe lexicon build --out out/a.kwg",
  "tilepipe selfplay | tilepipe review --iterations 2 --time 0.01 --html out/a.html",
  "tilepipe train win-table --run out --games 5",
  "tilepipe train rack-best --run out --no-dashboard",
  ...findProgram("m68k-linux-gnu-gcc") ? ["tilepipe rom --out out/a.bin"] : [],
];

Deno.test("a full disk gets one clear line from every writer, and leaves no half of a file", async () => {
  // It makes sure that the caches are whole first.
  await shell("tilepipe selfplay --games 100 --summary");
  for (const command of WRITERS) {
    await using folder = await scratchFolder();
    // A limit on the size of files fails a write as a full disk does.
    const { code, stderr } = await shell(
      `trap '' XFSZ; ulimit -f ${/rom/.test(command) ? 1000 : 1}; ${command}`,
      { cwd: folder.path },
    );
    assert.match(`${code} ${stderr}`, /^1 tilepipe \w+: out\S*: Cannot write: .*\n$/, command);
    assert.deepEqual(globSync("out/{.*,*.slog,a.*,checkpoint}", { cwd: folder.path }), [], command);
  }
  const { code, stderr } = await shell(`${GAMES} > /dev/full`);
  assert.match(
    `${code} ${stderr}`,
    /^1 tilepipe selfplay: Cannot write to standard output: No space.*\n$/,
  );
});

Deno.test("a writer killed at any moment leaves only whole files", async () => {
  await using folder = await scratchFolder();
  const random = new Random(1);
  for (let seed = 0; seed < 6; seed++) {
    const args = [
      "selfplay",
      "--games",
      "99999",
      "--seed",
      `${seed}`,
      "--summary",
      "--games-per-file",
      "7",
    ];
    const child = spawnTilepipe([...args, "--log-dir", ".", "--binary-log-dir", "."], {
      cwd: folder.path,
    });
    await eventually(() => globSync(`${seed}-*.slog`, { cwd: folder.path }).length > 0);
    await sleep(random.below(80));
    child.kill("SIGKILL");
    await child.status;
  }
  const { code, stderr, records } = await tilepipe(["games", "--strict", folder.path]);
  assert.deepEqual([
    code,
    stderr,
    records.length > 80,
    records.some(({ end }) => end === "unfinished"),
  ], [0, "", true, false]);
});

Deno.test("a cache that is shared, corrupt or unwritable changes no result", async () => {
  await using folder = await scratchFolder();
  const cwd = folder.path;
  await shell("tilepipe lexicon words --length 2-7 --format text > w.txt; touch file", { cwd });
  const run = (cache: string) =>
    tilepipe(["selfplay", "--lexicon", "w.txt", "--games", "50", "--seed", "1", "--summary"], {
      cwd,
      env: { XDG_CACHE_HOME: `${cwd}/${cache}`, DENO_DIR },
    });
  const [first, twin] = await Promise.all([run("cache"), run("cache")]);
  assert.deepEqual([first.code, first.stderr, twin.stderr, twin.stdout], [0, "", "", first.stdout]);
  // Checksums are remembered too, once their files are old enough.
  const entries = globSync(`${cwd}/cache/tilepipe/*`)
    .filter((path) => !/\/(fingerprint|entry)-[^/]*$/.test(path));
  assert.deepEqual(entries.map((path) => /(\w+)-[^/]*$/.exec(path)![1]).sort(), [
    "leaves",
    "word",
    "words",
  ]);
  for (const path of entries) {
    await Deno.writeFile(path, (await Deno.readFile(path)).fill(7, 1000, 9000));
  }
  assert.equal((await run("cache")).stdout, first.stdout);
  const homeless = await run("file");
  assert.deepEqual(
    [homeless.code, homeless.stdout, /built again next time/.test(homeless.stderr)],
    [0, first.stdout, true],
  );
});

Deno.test("a worker that throws or crashes ends in an error, not a hang", async () => {
  for (
    const body of [
      "throw new Error('boom')",
      "setTimeout(() => { throw new Error('boom') }); return new Promise(() => {})",
    ]
  ) {
    const module = new URL(
      `data:text/javascript,export const startWorker = () => () => { ${body} };`,
    );
    using pool = new Pool(module, undefined, 2);
    await assert.rejects(Array.fromAsync(pool.map([1, 2, 3, 4, 5])), /A worker thread.*boom/);
  }
});

Deno.test("a reader that does not read holds the writer back", async () => {
  await using folder = await scratchFolder();
  const child = spawnTilepipe([
    "selfplay",
    "--games",
    "1000000",
    "--threads",
    "2",
    "--log-dir",
    folder.path,
  ]);
  const count = () => [...Deno.readDirSync(folder.path)].length;
  await eventually(async () => {
    const before = count();
    await sleep(1000);
    return before > 0 && count() === before;
  });
  child.kill("SIGKILL");
  await child.status;
  assert.ok(count() < 2000);
});

Deno.test("input past each limit is refused within 1 GB of memory", async () => {
  await using folder = await scratchFolder();
  const cgp = `--cgp '${CAT} A/ 0/0 0'`;
  for (
    const [command, cause] of [
      ["head -c 1200M /dev/zero | tr '\\0' x | tilepipe movegen", /Line is over/],
      ["(echo -n '{\"a\":'; yes [ | tr -d '\\n' | head -c 9M) | tilepipe stats", /nests over 100/],
      [
        "(echo -n '{\"a\":['; yes {}, | tr -d '\\n' | head -c 15M) | tilepipe stats",
        /at most 1000000 objects/,
      ],
      ["(echo '#player1 a'; yes | tr -d '\\n') | tilepipe games", /at most 65536/],
      ["yes '#note x' | tilepipe games", /at most 1048576/],
      [
        "(printf 'SLOG\\n\\0\\0\\0\\377\\377\\377\\177\\0\\0\\0\\0'; yes) | tilepipe games",
        /the limit is 10000000/,
      ],
      [
        `truncate -s 3G big.kwg; tilepipe movegen --lexicon big.kwg ${cgp}`,
        /larger than the limit/,
      ],
      [
        `truncate -s 3G big.txt; tilepipe movegen --lexicon big.txt ${cgp}`,
        /larger than the limit/,
      ],
      [
        `head -c 100M /dev/zero | gzip -1 > big.klv2.gz; tilepipe movegen --leaves big.klv2.gz ${cgp}`,
        /Cannot unpack/,
      ],
    ]
  ) {
    const { code, stderr } = await shell(`ulimit -d 1048576; ${command}`, { cwd: folder.path });
    assert.equal(code, 1, `${command}: ${stderr}`);
    assert.match(stderr, cause);
  }
});
