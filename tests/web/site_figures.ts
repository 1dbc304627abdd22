// Measures what docs/site.md states, on Linux. It is no test, since times depend on the machine.
// Usage: deno task site:figures Chromium|Firefox [start] [rate] [memory [FILE.kwg FILE.klv2]]
import { globSync } from "node:fs";
import { parse } from "node:path";
import { sum } from "../../lib/base/numbers.ts";
import { UPRIGHT } from "../support/board_page.ts";
import { eventually, scratchFolder, tilepipe } from "../support/run.ts";
import { SAMPLE_GAME } from "../support/sample_game.ts";
import { askEngine, fileServer, sitePage, writeSite } from "../support/site.ts";
import { launch } from "../support/two_browsers.ts";

const ROUNDS = 5;
const [RUNNING_MILLISECONDS, SLOWDOWN] = [5, 4];
const SIMULATION = { turn: 2, time: 3 };
/** Of the sample game: a simulation, two pre-endgames and an endgame. */
const HARD_TURNS = [2, 20, 21, 23];

const [browserName, ...wanted] = Deno.args;
const lexiconFiles = wanted.filter((word) => word.includes("."));
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function print(what: string, values: number[], digits = 0) {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)]
    .map((value) => value.toFixed(digits));
  console.log(`${what}: ${middle}${values.length > 1 ? ` (${least} to ${most})` : ""}`);
}

/** A browser's own throttle spares the workers, so all its processes are stopped in turns. */
async function slowed(browser, work) {
  const group = -browser.process().pid;
  const times = { running: 0, all: 0 };
  let isDone = false;
  const working = work().finally(() => isDone = true);
  working.catch(() => {});
  while (!isDone) {
    const start = performance.now();
    await sleep(RUNNING_MILLISECONDS);
    Deno.kill(group, "SIGSTOP");
    times.running += performance.now() - start;
    await sleep(SLOWDOWN * times.running - times.all - (performance.now() - start));
    Deno.kill(group, "SIGCONT");
    times.all += performance.now() - start;
  }
  return await working;
}

/** What the largest of the browser's child processes holds, leaving out the program's own files. */
function tabMegabytes(browser): number {
  const { pid } = browser.process();
  return Math.max(
    ...globSync("/proc/[0-9]*/status").map((path) => {
      try {
        const status = Deno.readTextFileSync(path);
        const field = (name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(status)[1]);
        if (field("NSpgid") !== pid || field("NSpid") === pid) return 0;
        return (field("RssAnon") + field("RssShmem") + field("VmSwap")) * 1024 / 1e6;
      } catch {
        return 0;
      }
    }),
  );
}

/** In the page: milliseconds from asking for it until a board to play on has been drawn. */
function timeBoard() {
  globalThis.shownAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.getElementById("loading") || !document.querySelector(".rack .tile")) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
}

/** In the page: milliseconds from each key to the frame that shows the changed board. */
function timeKeys() {
  const delays = globalThis.delays = [];
  let pressed;
  addEventListener("keydown", ({ timeStamp }) => pressed = timeStamp, true);
  new MutationObserver(() => {
    const since = pressed;
    pressed = undefined;
    if (since) requestAnimationFrame(() => delays.push(performance.now() - since));
  }).observe(document.querySelector(".board"), { childList: true, subtree: true });
}

const PARTS = {
  async start({ browser, host, user }) {
    print("MB in all", [host.bytes / 1e6], 2);
    const later = /^assets\/(board|settings|wordlist|position|win_table|icon-)|licences/;
    host.missing = later;
    await user.page.goto(host.url);
    await user.yourTurn();
    print("MB that the first move needs", [sum(host.sent.map(([, bytes]) => bytes)) / 1e6], 2);
    host.missing = /^$/;
    await user.page.goto(host.url);
    await user.move();
    await askEngine(user.page, { type: "analyse", time: 0.1 });
    const slowings = {
      "Not slowed": (visit) => visit(),
      ...browserName === "Chromium" && {
        Throttled: (visit) => user.page.emulateCPUThrottling(SLOWDOWN).then(visit),
      },
      Slowed: (visit) => slowed(browser, visit),
    };
    for (const [name, slow] of Object.entries(slowings)) {
      const seconds = [];
      for (let round = 0; round < ROUNDS; round++) {
        await user.page.close();
        user = await sitePage(await browser.newPage(), "about:blank");
        await user.page.setViewport(UPRIGHT);
        await user.page.evaluateOnNewDocument(timeBoard);
        await sleep(1000);
        const visit = () => user.page.goto(host.url).then(() => user.page.evaluate(() => shownAt));
        seconds.push(await slow(visit) / 1000);
      }
      print(`${name}, seconds to a board on a later visit`, seconds, 2);
    }
    await user.page.goto(`${host.url}analysis.html#gcg=${encodeURIComponent(SAMPLE_GAME)}&at=1`);
    await user.see("main", /rollouts/);
    await user.page.evaluate(timeKeys);
    await slowed(browser, async () => {
      for (let press = 1; press <= 11; press++) {
        await user.see("button", /^Stop$/);
        await sleep(1000);
        await user.press("ArrowRight");
        await user.page.waitForFunction((count) => delays.length === count, {}, press);
      }
    });
    print("Slowed, ms to the next turn during analysis", await user.page.evaluate(() => delays));
  },

  async rate({ host, user, folder }) {
    await user.page.goto(`${host.url}settings.html`);
    await user.see("#offline", /^Ready/);
    await user.page.evaluate(() =>
      localStorage[`tilepipe ${new URL(".", location).pathname}`] = '{"threads":1}'
    );
    using plain = fileServer(folder);
    plain.missing = /service_worker/;
    const inTab = async (url) => {
      await user.page.goto(url);
      await user.yourTurn();
      const ask = (time) =>
        askEngine(user.page, { type: "analyse", gcg: SAMPLE_GAME, ...SIMULATION, time });
      // The command line also loads the word map before its clock starts.
      await ask(0.001);
      const { analysis } = await ask(SIMULATION.time);
      await user.page.goto("about:blank");
      return analysis.rollouts;
    };
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const flags = ["--turn", SIMULATION.turn, "--time", SIMULATION.time, "--threads", 1];
      const { records } = await tilepipe(["analyse", ...flags.map(String)], { stdin: SAMPLE_GAME });
      rounds.push([records[0].analysis.rollouts, await inTab(host.url), await inTab(plain.url)]);
    }
    print("Rollouts a second, command line", rounds.map(([own]) => own / SIMULATION.time));
    print("Tab, % of that", rounds.map(([own, tab]) => 100 * tab / own));
    print("Tab without isolation, % of that", rounds.map(([own, , tab]) => 100 * tab / own));
  },

  async memory({ browser, host, user }) {
    const { page } = user;
    // So that the site takes as many threads as on a phone.
    await page.evaluateOnNewDocument(() =>
      Object.defineProperty(navigator, "hardwareConcurrency", { value: 8 })
    );
    let peak = 0;
    const watch = setInterval(() => peak = Math.max(peak, tabMegabytes(browser)), 200);
    using _ = { [Symbol.dispose]: () => clearInterval(watch) };
    const stage = async (what, work) => {
      peak = 0;
      await work();
      print(`Peak MB, ${what}`, [Math.max(peak, tabMegabytes(browser))]);
    };
    const lexicon = lexiconFiles[0] && parse(lexiconFiles[0]).name;
    const gcg = SAMPLE_GAME.replace("free", lexicon ?? "free");
    await stage("first visit", async () => {
      await page.goto(host.url);
      await user.move();
      await askEngine(page, { type: "analyse", time: 0.1 });
    });
    if (lexicon) {
      await page.goto(`${host.url}settings.html`);
      await stage(`adding ${lexicon}`, () => user.upload("lexica", ...lexiconFiles));
    }
    await stage("a game against the champion, with a hint at each turn", async () => {
      await page.goto(host.url);
      await user.newGame("champion", lexicon);
      while (!await user.isOver()) await user.move();
    });
    await stage("its review", async () => {
      await user.click("a", /^Review$/);
      await user.see("button", /^Cancel$/);
      await eventually(async () => (await user.texts("table.summary")).length > 0, 600);
    });
    await stage("analysis of each phase", async () => {
      for (const turn of HARD_TURNS) {
        await user.visit(`#gcg=${encodeURIComponent(gcg)}&at=${turn - 1}`);
        await user.see("main", new RegExp(`Turn ${turn} `));
        await sleep(4000);
      }
    });
    if (!lexicon) return;
    await stage("six changes of lexicon", async () => {
      for (let change = 0; change < 6; change++) {
        await user.visit(`#gcg=${encodeURIComponent(change % 2 ? gcg : SAMPLE_GAME)}&at=${change}`);
        await user.see("main", new RegExp(`Turn ${change + 1} .*rollouts`));
      }
    });
  },
};

await using scratch = await scratchFolder();
const { records: [{ path: folder, bytes }] } = await writeSite(`${scratch.path}/site`);
for (const [name, measure] of Object.entries(PARTS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  await using browser = await launch(browserName);
  using host = Object.assign(fileServer(folder), { bytes });
  const user = await sitePage(await browser.newPage(), "about:blank");
  await user.page.setViewport(UPRIGHT);
  await measure({ browser, host, user, folder });
}
