import { cpSync } from "node:fs";
import { readLines } from "../../lib/base/lines.ts";
import { RunReader } from "../../lib/web/dashboard/run_reader.ts";
import { axisOf } from "../../lib/web/page/axis.ts";
import { pageTest, scrollsSideways, textsOf } from "../support/both_browsers.ts";
import { assert, fc } from "../support/libraries.ts";
import {
  eventually,
  ROOT,
  scratchFolder,
  spawnTilepipe,
  startServer,
  tilepipe,
} from "../support/run.ts";

/** A trainer at work. `await using` kills it. */
function startTrainer(folder: string, args: string) {
  const child = spawnTilepipe(["train", ...args.split(" "), "--run", folder, "--threads", "1"]);
  return {
    child,
    url: async () => /http\S+/.exec((await readLines(child.stderr).next()).value.text)[0],
    async [Symbol.asyncDispose]() {
      try {
        child.kill("SIGKILL");
      } catch {
        // It has finished.
      }
      await child.status;
    },
  };
}

const statusIn = (folder: string) => JSON.parse(Deno.readTextFileSync(`${folder}/status.json`));
const ask = (folder: string, control) =>
  Deno.writeTextFile(`${folder}/control.json`, JSON.stringify(control));
const see = (page, selector: string, pattern: RegExp) =>
  eventually(async () => (await textsOf(page, selector)).some((text) => pattern.test(text)));

async function setRate(page, rate: string) {
  await page.$eval("[name=rate]", (input) => input.value = "");
  await page.type("[name=rate]", `${rate}\n`);
}

pageTest("the dashboard shows a live run and steers it, and outlives its trainer", async (page) => {
  await using folder = await scratchFolder();
  const status = () => statusIn(folder.path);
  {
    await using trainer = startTrainer(folder.path, "position --games 100 --match-games 10");
    await page.goto(await trainer.url());
    for (const name of ["Training loss", "Against hasty", "Calibration", "Chance against truth"]) {
      await page.waitForSelector(`svg[aria-label="${name}"]`);
    }
    await page.click("[name=pause]");
    await see(page, "[role=status]", /^position: Paused, in generation \d+$/);
    await page.select(".truth select", "12");
    await eventually(async () => (await page.$$(".board .tile")).length > 20);
    const paused = status();
    await page.click("[name=checkpoint]");
    await eventually(() => status().checkpointAt > paused.checkpointAt);
    await setRate(page, "fast");
    await see(page, ".controls [role=alert]", /is a number/);
    await setRate(page, "0.0123");
    await eventually(() => status().learningRate === 0.0123);
    assert.equal(status().generation, paused.generation);
    await page.click("[name=pause]");
    await see(page, 'svg[aria-label="Against hasty"] .mark', /rate changed to 0\.0123$/);
  }
  await see(page, "[role=alert]", /^The server does not answer/);
  await using server = await startServer(["--run", folder.path]);
  await page.goto(server.url);
  await see(page, "[role=status]", /^position: Stopped, after generation \d+$/);
  assert.deepEqual(await textsOf(page, "button"), ["Set rate"]);
  assert.equal((await textsOf(page, 'svg[aria-label="Training loss"] .mark')).length, 1);
  assert.ok(!await scrollsSideways(page, 390, 844));
});

pageTest("a run that finishes under an open page is shown as finished", async (page) => {
  await using folder = await scratchFolder();
  await ask(folder.path, { paused: true });
  await using trainer = startTrainer(folder.path, "rack-best --rows 2000 --generations 2");
  await page.goto(await trainer.url());
  await see(page, "[role=status]", /^rack-best: Paused, in generation 1 of 2$/);
  await page.click("[name=pause]");
  assert.equal((await trainer.child.status).code, 0);
  await see(page, ".standing", /tilepipe serve --run/);
  const assertFinished = async () => {
    await see(page, "[role=status]", /^rack-best: Finished, after generation 2$/);
    assert.deepEqual(await textsOf(page, "[role=alert], button"), []);
    assert.deepEqual(await textsOf(page, 'svg[aria-label^="Held-out"] .tick'), ["1", "2"]);
    assert.match(`${await textsOf(page, ".settings")}`, /^lexicon free · /);
  };
  await assertFinished();
  await using server = await startServer(["--run", folder.path]);
  await page.goto(server.url);
  await assertFinished();
});

pageTest("the dashboard shows and pauses the runs that learn a table", async (page) => {
  const tiles = "?,2,0,0 A,9,1,1 E,12,1,1 I,9,1,1 N,6,1,0 R,6,1,0 S,4,1,0 T,6,1,0";
  await using files = await scratchFolder();
  await Deno.writeTextFile(`${files.path}/few.csv`, tiles.replaceAll(" ", "\n"));
  await Deno.writeTextFile(`${files.path}/few.txt`, "AN\nAT\nIN\nIS\nIT\nRE\nTEA\nRAIN\nSTARE\n");
  const rules = `--lexicon ${files.path}/few.txt --tiles ${files.path}/few.csv`;
  for (
    const [args, finished, shown, count] of [
      ["leaves --games 80 --generations 2", /Finished, after generation 2$/, ".worths dt", 8],
      ["win-table --games 100", /Finished$/, 'svg[aria-label="Calibration"]', 1],
    ]
  ) {
    await using folder = await scratchFolder();
    await ask(folder.path, { paused: true });
    await using server = await startServer(["--run", folder.path]);
    await page.goto(server.url);
    await see(page, "[role=status]", /^No trainer has started here/);
    await using _trainer = startTrainer(folder.path, `${args} ${rules}`);
    await see(page, ".standing", /Paused.*\d+ of \d+ games/);
    assert.deepEqual(await textsOf(page, "button"), ["Resume"]);
    await page.click("[name=pause]");
    await see(page, "[role=status]", finished);
    assert.equal((await textsOf(page, shown)).length, count);
    assert.ok(!await scrollsSideways(page, 390, 844));

    await Deno.writeTextFile(`${folder.path}/metrics.jsonl`, "{\n", { append: true });
    await see(page, "[role=alert]", /metrics\.jsonl:\d+: /);
  }
});

Deno.test("a rate is marked where the user changed it, and not where a run went on", async () => {
  await using folder = await scratchFolder();
  const changesAfter = async (generations: number, ...flags: string[]) => {
    const args = ["--rows", "1000", "--generations", `${generations}`, "--no-dashboard", ...flags];
    await tilepipe(["train", "rack-best", "--run", folder.path, ...args]);
    return statusIn(folder.path).rateChanges?.map(({ rows }) => rows);
  };
  assert.equal(await changesAfter(2), undefined);
  assert.deepEqual(await changesAfter(3, "--learning-rate", "0.002"), [2000]);
  await ask(folder.path, { learningRate: 0.01 });
  assert.deepEqual(await changesAfter(4), [2000, 3000]);
  assert.deepEqual(await changesAfter(5), [2000, 3000]);
});

Deno.test("the runs of the first release are shown as far as their files tell", async () => {
  await using folder = await scratchFolder();
  cpSync(`${ROOT}tests/release/samples/runs`, folder.path, { recursive: true });
  for (const trainer of ["position", "leaves", "win-table"]) {
    const { standing } = await new RunReader(`${folder.path}/${trainer}`).run();
    assert.deepEqual([standing.trainer, standing.phase], [trainer, "stopped"]);
    assert.ok(standing.settings.lexicon);
  }
});

Deno.test("an axis holds its values, and one of generations has only whole ticks", () => {
  const values = fc.array(fc.integer({ min: -500, max: 500 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(values, fc.constantFrom(1, 0.001, 1e5), (numbers, scale) => {
      const scaled = numbers.map((number) => number * scale);
      for (const whole of scale === 1 ? [true, false] : [false]) {
        const { ticks, shareOf } = axisOf(scaled, whole);
        assert.ok(ticks.length >= 1 && ticks.length <= 8);
        assert.ok([...scaled, ...ticks].every((x) => Math.abs(shareOf(x) - 0.5) < 0.5 + 1e-9));
        assert.ok(!whole || ticks.every(Number.isInteger));
      }
    }),
    { seed: 1 },
  );
});
