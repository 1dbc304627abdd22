import { globSync } from "node:fs";
import { sum } from "../../lib/base/numbers.ts";
import { LAPTOP } from "../support/board_page.ts";
import { pageTest, scrollsSideways } from "../support/both_browsers.ts";
import { assert } from "../support/libraries.ts";
import { eventually, startServer, tilepipe } from "../support/run.ts";
import { BLUNDERS, SAMPLE_GAME } from "../support/sample_game.ts";
import { askEngine, fileServer, sitePage, writeSite } from "../support/site.ts";
import { connect } from "../support/socket.ts";

const SEED = "1";
const OPENING = SAMPLE_GAME.split("\n").slice(0, 6).join("\n");

const scratch = Deno.makeTempDirSync({ prefix: "tilepipe-" });
addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));

function file(name: string, content: string | Uint8Array) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  Deno.writeFileSync(`${scratch}/${name}`, bytes);
  return `${scratch}/${name}`;
}

/** Two versions of the site, and what the command line answers. */
async function prepare() {
  const env = { XDG_DATA_HOME: scratch, TILEPIPE_LEXICA: "" };
  await writeSite(`${scratch}/first`);
  await writeSite(`${scratch}/second`, "--lexicon", "free", "--lexicon", file("next.txt", "cat"));
  await using server = await startServer(["--seed", SEED, "--threads", "1"], { env });
  using seat = await connect(server.url);
  const { rack } = await seat.ready();
  const { moves: [best] } = await seat.ask({ type: "moves", top: 1 });
  const { records } = await tilepipe(["review", "--threads", "1"], { stdin: OPENING, env });
  await tilepipe([
    "lexicon",
    "build",
    file("pets.txt", "cat\ndog\n"),
    "--out",
    `${scratch}/pets.kwg`,
  ]);
  return { rack, best, reviewed: records[0].review.turns };
}

let prepared: ReturnType<typeof prepare> | undefined;

const figuresOf = (turns) => turns.map(({ best, played }) => ({ best, played }));

pageTest("the site, from a first visit to a review offline", async (page, t) => {
  const { rack, best, reviewed } = await (prepared ??= prepare());
  using host = fileServer(`${scratch}/first`);
  const elsewhere: string[] = [];
  page.on("request", (request) => {
    if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(host.url)) {
      elsewhere.push(request.url());
    }
  });
  const sentBytes = () => sum(host.sent.map(([, bytes]) => bytes));
  // The page does not wait for these.
  host.missing = /^assets\/(board|settings|wordlist|position|win_table)/;
  const user = await sitePage(page, `${host.url}?seed=${SEED}`);
  const { see, texts } = user;
  const open = async (path = "") => void await page.goto(host.url + path);
  // Each builds on the last, so after a failure the rest would only wait.
  const step = async (name: string, fn) => assert.ok(await t.step(name, fn), name);

  await step(
    "the first move takes under 5 MB, and the seed deals as the server's does",
    async () => {
      await user.yourTurn();
      assert.equal((await user.rack()).replace(/[^A-Z]/g, ""), rack.toSorted().join(""));
      assert.ok(await page.evaluate(() => crossOriginIsolated));
      await user.button(/^Legal moves$/);
      await user.click("aside tr.choice");
      await user.button(new RegExp(`^Play for ${best.score}$`));
      await user.button(/^Score sheet$/);
      await eventually(async () => (await user.sheet()).length === 3);
      assert.ok(sentBytes() < 5e6, `${sentBytes()}`);
      assert.equal(await scrollsSideways(page, 390, 844), false);
    },
  );

  await step("the rest is fetched on the next visit, and it can be installed", async () => {
    host.missing = /^$/;
    await open("settings.html");
    await see("#offline", /^Ready/);
    assert.ok(sentBytes() < 15e6);
    const widths = await page.evaluate(async () => {
      const { href } = document.querySelector("link[rel=manifest]");
      const { icons } = await (await fetch(href)).json();
      return await Promise.all(icons.map(async ({ src, sizes }) => {
        const { width } = await createImageBitmap(await (await fetch(new URL(src, href))).blob());
        return `${width} ${sizes}`;
      }));
    });
    assert.deepEqual([...new Set(widths)], ["192 192x192", "512 512x512"]);
  });

  await step("a fixed amount of work gives the command line's answers", async () => {
    await open();
    await user.yourTurn();
    const { turns } = await askEngine(page, { type: "review", gcg: OPENING });
    assert.equal(turns.length, 2);
    assert.deepEqual(figuresOf(turns), figuresOf(reviewed));
  });

  await step("a new version takes over, with the game as it was", async () => {
    host.folder = `${scratch}/second`;
    await open();
    await user.yourTurn();
    const before = [await user.sheet(), await user.rack()];
    await page.evaluate(async () => void await (await navigator.serviceWorker.ready).update());
    await see("#notices", /new version/);
    await Promise.all([page.waitForNavigation(), user.button(/^Update$/)]);
    await user.yourTurn();
    assert.deepEqual([await user.sheet(), await user.rack()], before);
    assert.equal(before[0].length, 3);
    host.stop();
    await open("settings.html");
    await see("#lexica .rows", /next Comes with this site/);
  });

  await step("offline, a whole game, and a page that answers during its review", async () => {
    await open();
    await user.newGame("club");
    for (let turn = 0; turn < 40 && !await user.isOver(); turn++) await user.move();
    await user.click("a", /^Review$/);
    await see("button", /^Cancel$/);
    await user.press("End");
    await eventually(async () => (await user.tiles()).length > 50);
    await user.press("Home");
    await eventually(async () => (await user.tiles()).length <= 7);
    assert.ok((await texts("button")).includes("Cancel"));
    await eventually(async () => (await texts("table.summary")).length > 0, 240);
  });

  await step("a link holds a game or a position", async () => {
    await page.setViewport(LAPTOP);
    await user.handOver(OPENING, "&at=1");
    await user.menu(/^Share/);
    await see("dialog", /The game, with/);
    const links = await page.$$eval("dialog input", (all) => all.map(({ value }) => value));
    for (const [link, start] of [[links[0], "cgp=15"], [links[1], "gcg=%23"]]) {
      assert.ok(link.startsWith(`${host.url}analysis.html#${start}`), link);
      await open("settings.html");
      await page.goto(link);
      await see(".title", /Shared link|Game table/);
      await eventually(async () => await user.tiles(":not(.preview, .played)") === "BINIT");
    }
  });

  await step("lexica from the device are checked, kept and played with", async () => {
    await open("settings.html");
    const said = await user.upload(
      "lexica",
      `${scratch}/pets.kwg`,
      file("my words (1).txt", "\ufeffaa\r\n\r\nQi\r\n"),
      file("cut.kwg", Deno.readFileSync(`${scratch}/pets.kwg`).subarray(0, 21)),
      file("free.txt", "cat"),
      file("pets.klv2", "not leaves"),
    );
    [/as pets, with 2 words/, /as my_words, with 2/, /21 bytes/, /is taken/, /^pets.klv2: .*amaged/]
      .forEach((pattern, index) => assert.match(said[index], pattern));
    await open();
    await user.newGame("a person", "my_words");
    const { words } = await askEngine(page, { type: "judge", words: "qi cat" });
    assert.deepEqual(words.map(({ valid }) => valid), [true, false]);
  });

  await step("without the word map, the win table judges", async () => {
    await open("settings.html");
    await user.click("input[name=word-map]");
    await open();
    await see("button", /^Show the tiles/);
    const { analysis } = await askEngine(page, { type: "hint", gcg: OPENING, turn: 2 });
    assert.equal(analysis.judge, "win-table");
  });

  await step("a second tab takes the table from the first", async () => {
    const other = await sitePage(await page.browser().newPage(), host.url);
    await other.see("button", /^Show the tiles/);
    await other.page.close();
    await page.bringToFront();
    await see("#notices", /another tab/);
  });

  await step("all the games go to another site's storage, once", async () => {
    await open("settings.html");
    const counts = await see("#games p", /^3 at the table, and [34] on/);
    await page.evaluate(() => {
      URL.createObjectURL = (blob) => (blob.bytes().then((zip) => taken.push([...zip])), "");
    });
    await user.button(/^Export all$/);
    const zip = file("games.zip", Uint8Array.from(await user.taken()));
    using another = fileServer(`${scratch}/first`);
    assert.deepEqual(elsewhere, []);
    await page.goto(`${another.url}settings.html`);
    assert.match(`${await user.upload("games", zip)}`, /games.zip: [67] added, 0 already/);
    assert.equal(await see("#games p", /at the table/), counts);
    const said = await user.upload("games", zip, file("b.gcg", BLUNDERS), file("c.zip", "PK"));
    assert.match(`${said}`, /0 added, [67] already.*b.gcg: 1 added.*c.zip: Not a whole zip/);
  });

  await step(
    "with no service worker and a full store it says so, and the game goes on",
    async () => {
      const [engine] = globSync("assets/engine.*", { cwd: `${scratch}/first` });
      using plain = fileServer(`${scratch}/first`);
      plain.missing = /service_worker/;
      plain.prefixes[engine] =
        'IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };';
      await page.goto(plain.url);
      await see("#notices", /only one thread/);
      await see("#notices", /storage is full, so nothing new is saved/);
      for (const _ of [1, 2]) await user.button(/^Dismiss$/);
      assert.equal(await page.evaluate(() => crossOriginIsolated), false);
      await user.button(/^Pass$/);
      await user.click("dialog button.primary");
      await eventually(async () => /You pass.*hasty/i.test(`${await user.sheet()}`));
      const gcg = SAMPLE_GAME;
      const { analysis } = await askEngine(page, { type: "sim", gcg, turn: 24 });
      assert.deepEqual([analysis.method, analysis.exact], ["endgame", true]);
    },
  );
});
