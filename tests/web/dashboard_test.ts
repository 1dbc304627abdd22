import { readLines } from "../../lib/base/lines.ts";
import { browserTest, openPage } from "../support/browser.ts";
import { assert } from "../support/libraries.ts";
import { eventually, scratchFolder, spawnTilepipe, startServer } from "../support/run.ts";

browserTest(
  "the dashboard shows a live run and steers it, and outlives its trainer",
  async (browser) => {
    await using folder = await scratchFolder();
    const trainer = spawnTilepipe([
      "train",
      "position",
      "--run",
      folder.path,
      "--games",
      "200",
      "--match-games",
      "20",
      "--threads",
      "1",
    ]);
    const status = () => JSON.parse(Deno.readTextFileSync(`${folder.path}/status.json`));
    try {
      const { value } = await readLines(trainer.stderr).next();
      const { page, faults } = await openPage(browser, /http\S+/.exec(value.text)[0]);
      for (
        const name of ["Training loss", "Match results", "Calibration", "Chance against truth"]
      ) {
        await page.getByRole("img", { name, exact: true }).waitFor();
      }
      await page.getByLabel("Position").selectOption("12");
      await eventually(async () => await page.locator(".board .tile").count() > 20);
      await page.getByRole("button", { name: "Pause" }).click();
      await page.getByRole("status").filter({ hasText: "paused" }).waitFor();
      const paused = status();
      await page.getByRole("button", { name: "Checkpoint now" }).click();
      await eventually(() => status().checkpointAt > paused.checkpointAt);
      for (const rate of ["fast", "0.0123"]) {
        await page.getByLabel("Learning rate").fill(rate);
        await page.getByRole("button", { name: "Set rate" }).click();
        if (rate === "fast") await page.getByRole("alert").waitFor();
      }
      await eventually(() => status().learningRate === 0.0123);
      assert.equal(status().generation, paused.generation);
      await page.getByRole("button", { name: "Resume" }).click();
      await eventually(() => status().generation > paused.generation);
      assert.deepEqual(faults, []);
    } finally {
      trainer.kill("SIGKILL");
      await trainer.status;
    }
    await using server = await startServer(["--run", folder.path]);
    const { page } = await openPage(browser, server.url);
    await page.getByRole("status").filter({ hasText: "stopped" }).waitFor();
  },
);
