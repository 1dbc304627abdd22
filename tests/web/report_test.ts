import { pathToFileURL } from "node:url";
import { pageTest, scrollsSideways, textsOf } from "../support/both_browsers.ts";
import { assert } from "../support/libraries.ts";
import { scratchFolder, tilepipe } from "../support/run.ts";

const LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff".repeat(2);

/** Ann overlooks a bingo, and Bo loses a phony that is wrongly scored. */
const GAME = `#character-encoding UTF-8
#player1 ann Ann <b>\u202eLee
#player2 bo ${LONG_NAME}
#lexicon free
#title Club night\u0007 & <i>after</i>
>ann: AEINRST 8G AT +4 4
#note Too <script>cautious</script>\u2066\u001b[31m
>bo: CDEGOVX G7 C.VX +18 18
>bo: CDEGOVX -- -18 0
>ann: EEINRSU 8G ..E +3 7
>bo: CDEGOVX - +0 0
>bo: CDEGOVX (time) -10 -10
`;

const OTHER = `#player1 cy Cy
#player2 di Di
>cy: ADEHORS 8D HORSE +24 24
`;

const FILES = {
  "1.gcg": GAME,
  "2.gcg": OTHER,
  "3.gcg": `${OTHER}>di: AB nonsense\n`,
  "settings.json": "{}",
};

/** The address of the report on a folder of these files. */
async function reportOn(folder: string, ...args: string[]) {
  await Deno.mkdir(`${folder}/games`, { recursive: true });
  for (const [name, text] of Object.entries(FILES)) {
    await Deno.writeTextFile(`${folder}/games/${name}`, text);
  }
  const quick = ["--iterations", "20", "--top", "3", "--no-infer", "--threads", "1"];
  const options = { cwd: folder, env: { TILEPIPE_LEXICA: "", XDG_DATA_HOME: folder } };
  await tilepipe(["review", ...args, ...quick, "--html", "report.html"], options);
  return pathToFileURL(`${folder}/report.html`).href;
}

Deno.test("no control or direction character reaches a report, and no markup of a user's", async () => {
  await using folder = await scratchFolder();
  await Deno.writeTextFile(`${folder.path}/a\u202e<u>.gcg`, OTHER);
  await Deno.writeTextFile(`${folder.path}/b\u202e<u>.gcg`, `${OTHER}>di: \u2067<u>\n`);
  const inputs = ["games", "a\u202e<u>.gcg", "b\u202e<u>.gcg"];
  const text = await Deno.readTextFile(new URL(await reportOn(folder.path, ...inputs)));
  assert.doesNotMatch(text, /(?!\n)[\p{Cc}\p{Bidi_Control}]|<script|<i>|<u>|<b>Lee/u);
  assert.match(text, /a&lt;u&gt;\.gcg/);
});

pageTest("the report", async (page, t) => {
  await using folder = await scratchFolder();
  await page.goto(await reportOn(folder.path, "games"));

  await t.step("has an index with each lexicon's source, and lists what was left out", async () => {
    const [first, second] = await textsOf(page, "#games tbody tr");
    assert.match(first, /^1\. Ann <b>Lee 7, Wolf\w+ -10 unfinishedgames\/1\.gcgfree, named by/);
    assert.match(second, /^2\. Cy 24, Di 0 .*free, /);
    assert.deepEqual((await textsOf(page, "#left-out li")).map((text) => text.split(": ")[0]), [
      "games/3.gcg:4",
      "games/settings.json",
    ]);
    assert.match(`${await textsOf(page, "#game-1 .warning")}`, /^The record .* it is worth 23/);
    assert.match(`${await textsOf(page, "#game-2 .warning")}`, /free word list/);
  });

  await t.step("shows every event with its totals, words spelled out, and notes", async () => {
    const column = (index: number) => textsOf(page, `#game-1 .sheet .line > :nth-child(${index})`);
    assert.deepEqual(
      await column(4),
      ["8G AT", "G7 CAVX", "challenged off", "8G ATE", "pass", "time penalty"],
    );
    assert.deepEqual(await column(6), ["4 – 0", "18 – 4", "0 – 4", "7 – 0", "0 – 7", "-10 – 7"]);
    assert.deepEqual(await textsOf(page, "#game-1 s"), ["G7 CAVX"]);
    assert.match(`${await textsOf(page, "#game-1 .note")}`, /^Too <script>cautious<\/script>/);
    assert.deepEqual(await textsOf(page, "#game-1 .told"), ["Club night & <i>after</i>"]);
  });

  await t.step("has boards with coordinates", async () => {
    assert.equal(
      (await textsOf(page, "#game-1-board .edge")).join("").replace(/\d/g, ""),
      "ABCDEFGHIJKLMNO",
    );
    assert.deepEqual(await textsOf(page, "#game-1-turn-3 figure:first-of-type .letter"), ["ATE"]);
  });

  await t.step("puts the worst mistakes first, and every link leads somewhere", async () => {
    const costs = (await textsOf(page, "#worst .cost")).map((text) => +/−(.*)%/.exec(text)[1]);
    assert.ok(costs.length >= 3);
    assert.deepEqual(costs, costs.toSorted((a, b) => b - a));
    const items = await page.$$eval(
      "#worst li",
      (all) =>
        all.map((
          item,
        ) => [
          item.matches(".uncertain"),
          /perhaps −/.test(item.textContent),
          /Perhaps a/.test(item.textContent),
        ]),
    );
    assert.ok(items.every((marks) => new Set(marks).size === 1));
    const lost = await page.$$eval(
      "[href]",
      (all) => all.map((a) => a.getAttribute("href")).filter((to) => !document.querySelector(to)),
    );
    assert.deepEqual(lost, []);
  });

  await t.step("unfolds the turn that a link leads to", async () => {
    await page.$$eval("details", (all) => all.forEach((fold) => fold.open = false));
    const isShown = () => page.$eval("#game-1-turn-3 figure", (board) => board.checkVisibility());
    assert.ok(!await isShown());
    await page.click('#game-1 .mistakes a[href="#game-1-turn-3"]');
    await page.waitForSelector("#game-1-turn-3:target");
    assert.ok(await isShown());
  });

  await t.step("never scrolls sideways", async () => {
    await page.$$eval("details", (all) => all.forEach((fold) => fold.open = true));
    for (const [width, height] of [[320, 640], [390, 844], [844, 390], [900, 600], [1366, 625]]) {
      assert.ok(!await scrollsSideways(page, width, height), `${width}`);
    }
  });

  await t.step("for one person, has their record and says which games are not theirs", async () => {
    await page.goto("about:blank");
    await page.goto(await reportOn(folder.path, "games/1.gcg", "games/2.gcg", "--player", "ann"));
    assert.match(`${await textsOf(page, "#left-out li")}`, /^games\/2\.gcg:1: A game of Cy and Di/);
    assert.deepEqual(await textsOf(page, "#record h2"), ["The record of Ann <b>Lee"]);
    const links = await page.$$eval("#record a", (all) => all.map(({ hash }) => hash));
    assert.deepEqual([...new Set(links)].sort(), ["#game-1-turn-1", "#game-1-turn-3"]);
    assert.ok(!await scrollsSideways(page, 390, 844));
  });
});
