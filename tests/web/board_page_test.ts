// The analysis board as a player uses it, in each browser. The steps share one server and one page.
import { readGcg } from "../../lib/formats/gcg/parse.ts";
import { boardPage, LAPTOP, SIDEWAYS, UPRIGHT } from "../support/board_page.ts";
import { pageTest } from "../support/both_browsers.ts";
import { CAT } from "../support/engines.ts";
import { assert } from "../support/libraries.ts";
import { eventually, scratchFolder, startServer } from "../support/run.ts";
import { BLUNDERS, SAMPLE_GAME } from "../support/sample_game.ts";
import { wooglesJson } from "../support/woogles.ts";

const MARKUP = "<img src=x>";
const CANDIDATES = ".candidates tbody tr";

async function gettingGamesIn(board, { folder }) {
  await board.see(".games h2", /2 games in the files/i);
  await board.see("details p", /bad\.gcg/);
  await board.click(".games a", /Ann v Bob/);
  await board.see(".card", /Turn 1 Ann: 8D BINIT for 20/);
  await board.see(".lexicon", /free, named by the record/);

  await board.hand("paste", `${CAT} AEINRST/ 0/10 0`);
  await board.see(".ending", /The position as set up/);
  assert.equal(await board.tiles(), "CAT");
  const [game] = await readGcg(SAMPLE_GAME.replace("ann Ann", `ann ${MARKUP}`));
  await board.hand("drop", JSON.stringify(wooglesJson(game)));
  await board.see(".scores span", new RegExp(MARKUP));
  await board.hand("paste", "Dear Ann,\nwell played");
  await board.see(".toast", /Cannot open that/);
  await board.click(".toast button");

  await board.click(".topbar > a", /Games/);
  await (await board.page.waitForSelector("input[accept]")).uploadFile(`${folder}/games/b.gcg`);
  await board.see(".card", /Cy: 8G CAT/);
  await board.see(".card .caution", /Judged by the free word list/);
  await board.page.select(".lexicon", "free");
  await board.see(".lexicon", /free, as chosen/);
  assert.deepEqual(await board.texts(".card .caution"), []);
}

async function settingUp(board) {
  await board.visit("#setup");
  await board.see(".spare button");
  await board.page.keyboard.type("zz");
  await board.see("[role=alert]", /Too many Z: 2, and the set has 1/);
  await board.press("Backspace", "Shift+A", "p");
  for (const [label, text] of [["2's rack", "quiet?"], ["1's rack", "ss"], ["2's score", "7"]]) {
    await board.page.type(`[aria-label="Player ${label}"]`, text);
  }
  await board.click(".player.seat-1 [type=radio]");
  await board.see("section h2", /39 vowels, 50 consonants, 0 blanks/i);
  await board.click("button", /^Analyse$/);
  await board.see(CANDIDATES);
  await board.menu(/Copy as CGP/);
  assert.match(await board.taken(), /\/7ZaP5\/.* \?EIQTU\/SS 70?\/0 0 lex free;$/);
}

async function enteringAGame(board) {
  await board.visit("#games");
  await board.click("button", /Enter a game/);
  await board.see("dialog");
  await board.page.keyboard.type("Eve");
  await board.press("Tab");
  await board.enter("Fay");
  await board.see(".card", /Eve to move/);
  await board.enter("aceinrt 8g cat", "# Too timid", "9g zq", "--", "8g cats", "+5", "-3");
  await board.enter("pass", "J5 DOgS", "time fay -10");
  await board.see(".event", /time penalty −10 −4/);
  await board.enter("1a no");
  await board.see("#answer .fault", /must touch/);
  await board.press("Escape", "Home");
  await board.see(".card", /Turn 1 /);
  await board.enter("acehirt 8g hat");
  await board.see(".event", /8G HATS \+7 19/);
  await board.see(".consequences p", /Turn 3 was 8G CATS, and is now 8G HATS/);
  await board.press("Control+s");
  const [saved] = await readGcg(await board.taken());
  assert.deepEqual([saved.scores, saved.events[0].note], [[24, -4], "Too timid"]);
  await board.click("[aria-label=Menu]");
  await board.see("#menu");
  await board.press("Escape");
  await eventually(async () => (await board.texts("#menu")).length === 0);
  await board.menu(/Save as picture/);
  assert.match(await board.taken(), /^.PNG[^]{10000}/);
}

async function seeingTheGame(board) {
  await board.handOver(BLUNDERS.replace("+10 10", "+11 10"));
  await board.see(".event .caution", /Scored as 11, but it is worth 10/);
  await board.see(".event", /^4 Di pass/);
  await board.click(".event.struck", /9G ZQ/);
  await board.see(".card", /9G ZQ for 64, challenged off/);
  assert.equal(await board.tiles(".withdrawn"), "ZQ");

  await board.handOver(SAMPLE_GAME);
  await board.see(".card .note", /A quiet start/);
  await board.see(".unseen", /93 unseen, 86 in the bag.*40 vowels, 51 consonants, 2 blanks/i);
  await board.press("End");
  await board.see(".card", /Ann wins, 475 to 435/);
  assert.deepEqual(await board.texts(".scores b"), ["475", "435"]);
  assert.equal((await board.texts(".event")).length, 25);
  assert.ok(await board.isInView(".sheet [aria-current]"));
}

async function analysing(board) {
  await board.press("Home", "ArrowRight");
  await board.see(".status", /Simulation\. Estimate from [\d,]+ rollouts/);
  await board.see(`${CANDIDATES}.played`, /^>?\d+ 7G MEWL ?played 25 CRR [\d.]+%±[\d.]+ [−+]?\d/);
  await board.see(".why", /Reply: \d+ points, \d+% bingos/);
  // Stopped, so that nothing moves under the pointer.
  await board.page.$eval(".status button", (stop) => stop.click());
  await board.click(".reasons button", /Compare/);
  await board.see(".why + .why");
  await board.click(".reasons button", /Heat map/);
  await board.see(".square.hot");
  await board.click(".reasons button", /Heat map/);

  await board.click('[data-square="96"]');
  await board.enter("mw");
  await board.see("#answer", /^7G MW is in the list\. Not in the lexicon: MW.*Enter again/);
  await board.see(".why .caution", /A phony\. Not in free: MW.*as if nobody challenged/);
  await board.press("Escape");
  await board.see("#answer", /^$/);
  await board.click('[data-square="0"]');
  await board.enter("me");
  await board.see("#answer .fault", /must touch/);
  await board.press("Escape");
  await board.see("#answer", /^$/);

  await board.click('[data-square="96"]');
  await board.page.keyboard.type("mew");
  await board.see("#answer", /7G MEW scores 24/);
  await board.press("Enter");
  await board.see(`${CANDIDATES}[aria-selected=true]`, /7G MEW ?yours 24 CLRR [\d.]+%/);
  assert.equal(await board.tiles(".preview"), "MEW");
  await board.press("Enter");
  await board.see(".variation .event", /7G MEW \+24 24/);
  await board.press("ArrowLeft", "Shift+ArrowDown");
  await board.see(".card", /7G MEWL for 25/);
  await board.press("Shift+ArrowDown");
  await board.see(".card", /7G MEW for 24/);
  await board.press("Control+z");
  await eventually(async () => (await board.texts(".variation")).length === 0);

  await board.tab("moves");
  await board.page.type("[name=search]", "m.wl");
  await eventually(async () =>
    /^(\S+ MEWL[^,]*,)+$/.test(`${await board.texts(".moves .label")},`)
  );
  await board.press("ArrowDown");
  await board.see(".tile.preview");
  await board.tab("opponent");
  await board.see(".inference caption", /They kept 2 tiles/);
  await board.click(".opponent button", /As in the game/);
  await board.see(".opponent button", /Clear/);
  await board.tab("analysis");
  await board.see(".work .caution", /taken to hold ACFHOPR/);

  await board.click(".event", /^21 /);
  await board.see(".status", /Pre-endgame solver/);
  await board.see(".why summary", /after \d+ draws? \([\d.]+%\)/);
  await board.see(".draws li", /^[A-Z] /);
  await board.see(".status", /worst case/);
  await board.tab("opponent");
  await board.page.select(".opponent select", "rational");
  await board.tab("analysis");
  await board.see(".status", /\(rational\)/);
  await board.click(".event", /^23 /);
  await board.see(".status", /Endgame solver\. Exact/);
  await board.press("ArrowDown", "Shift+ArrowRight");
  await board.see(".tile.reply");
  await board.see(".rack[aria-label='Rack: A L O O']");
  await board.see(".scores [aria-current=true]", /^Bob/);
  await board.see(".line .left", /^Ann has [A-Z]+ left\. Bob /);
  const [own, reply] = (await board.texts(".line button")).map((text) => +text.split(" ")[2]);
  const totals = (await board.texts(".scores b")).map(Number);
  assert.ok(totals[0] === 448 + own && totals[1] >= 413 + reply, `${totals}`);
  await board.press("ArrowDown", "Enter");
  await board.see(".variation .event", /^23 /);
}

async function reviewing(board) {
  await board.handOver(BLUNDERS.replace("Cy\n", "Cyril\n"), "&review");
  await board.see(".summary", /Cyril/);
  assert.deepEqual(await board.texts(".graph .tick"), ["1", "2", "3", "4"]);
  assert.deepEqual(await board.texts(".graph .even text"), ["50%"]);
  const costs = (await board.texts(".finding b")).map((text) => parseFloat(text.split("−")[1]));
  assert.ok(costs.length > 1);
  assert.deepEqual(costs, costs.toSorted((a, b) => b - a));
  await board.click(".graph .column", /Turn 2/);
  const finding = await board.see(".finding[aria-current=true]", /^2 .*a missed bingo/);
  const [, best] = /: (\S+ \S+) for/.exec(finding);

  await board.page.select("[aria-label=Player]", "1");
  await board.page.select('[aria-label="Mistakes to list"]', "turn");
  await board.click(".work button", /Practise/);
  await board.see(".practice", /At turn 2, Di played 8G CATS/);
  assert.ok(!(await board.texts("main"))[0].includes(best));
  await board.enter("pass");
  await board.see(".verdict", /than the game's move/);
  await board.enter(best);
  await board.see(".verdict.solved");
  await board.press("Enter");
  await board.see(".practice", /At turn 4/);
}

async function losingNothing(board, { restart }) {
  await board.handOver(SAMPLE_GAME.replace("Bob", "Robert"));
  await board.see(".card", /Turn 1 /);
  await board.enter("8h tic");
  await board.see(`${CANDIDATES}[aria-selected=true]`, /8H TIC/);
  await board.press("Enter");
  await board.see(".variation .event", /8H TIC/);
  await board.tab("review");
  await board.click(".work button", /Review the game/);
  await board.see(".work .toolbar", /[1-9]\d* of 24 turns/);
  await restart(() => board.see(".toast", /Connecting/));
  const done = async () => parseInt(await board.see(".work .toolbar", /of 24 turns/));
  const before = await done();
  await eventually(async () => await done() > before);
  await board.click(".work button", /Cancel/);
  await board.see(".work button", /Go on/);
  const reviewed = await done();

  const isAsLeft = async () => {
    await board.see(".variation [aria-current]", /Play on/);
    await board.tab("review");
    assert.equal(await done(), reviewed);
  };
  await board.page.reload();
  await isAsLeft();
  await board.click(".topbar > a", /Games/);
  await board.see("[aria-label=Recent] li:first-child", /Ann v Robert.*1 variation/);
  await board.page.evaluate(() => history.back());
  await isAsLeft();
  await Promise.all([board.page.waitForNavigation(), board.click("nav a", /Play/)]);
  await board.see("nav a[aria-current]", /Play/);
  await Promise.all([board.page.waitForNavigation(), board.click("nav a", /Analyse/)]);
  await isAsLeft();
}

async function fittingTheScreen(board) {
  await board.click(".event", /^23 /);
  for (const viewport of [UPRIGHT, SIDEWAYS, LAPTOP]) {
    await board.page.setViewport(viewport);
    for (const tab of ["game", "analysis", "moves", "opponent", "review", "edit"]) {
      if (tab === "game" && viewport === LAPTOP) continue;
      await board.tab(tab);
      const flaws = await board.page.evaluate(() => {
        for (const list of document.querySelectorAll(".work, .scroller")) list.scrollTop = 1e4;
        const { scrollWidth, scrollHeight } = document.documentElement;
        const unnamed = [...document.querySelectorAll("button, input, select, textarea, a")].filter(
          (found) => !(found.ariaLabel || found.textContent.trim() || found.labels?.length),
        );
        return [
          ...scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page scrolls"] : [],
          ...unnamed.map(({ outerHTML }) => outerHTML),
        ];
      });
      for (const part of [".board", ".rack", ".scores", "#entry", ".tabs", "[aria-label=End]"]) {
        if (!await board.isInView(part)) flaws.push(`${part} is cut off`);
      }
      assert.deepEqual(flaws, [], `${tab} at ${viewport.width}×${viewport.height}`);
    }
  }
  await board.press(",");
  await board.see("#tab-review[aria-selected=true]");
  const brightness = (scheme) =>
    board.page.evaluate((scheme) => {
      document.documentElement.style.colorScheme = scheme;
      return parseInt(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]);
    }, scheme);
  assert.ok(await brightness("dark") < 60 && await brightness("light") > 200);
}

const STEPS = {
  "a folder, a paste, a drop or a file opens, with its lexicon": gettingGamesIn,
  "a position is set up and copied": settingUp,
  "a game is typed, corrected and saved": enteringAGame,
  "the game is shown as it was": seeingTheGame,
  "each turn is analysed, explained and played on from": analysing,
  "a review is graphed, sorted and practised": reviewing,
  "a restart, a reload, Back and the game table lose nothing": losingNothing,
  "it fits a laptop and a phone, in light and dark, with every control named": fittingTheScreen,
};

pageTest("the analysis board", async (page, t) => {
  await using scratch = await scratchFolder();
  const folder = scratch.path;
  await Deno.mkdir(`${folder}/games`);
  for (const [file, text] of Object.entries({ a: SAMPLE_GAME, b: BLUNDERS, bad: "Hello" })) {
    await Deno.writeTextFile(`${folder}/games/${file}.gcg`, text);
  }
  const serve = (...args) =>
    startServer([...args, "--threads", "1"], {
      env: { XDG_DATA_HOME: folder, TILEPIPE_LEXICA: "" },
    });
  await using first = new AsyncDisposableStack();
  await using second = new AsyncDisposableStack();
  const { url } = first.use(await serve(`${folder}/games`));
  const restart = async (whileDown) => {
    await first.disposeAsync();
    await whileDown();
    second.use(await serve("--port", new URL(url).port));
  };
  const board = await boardPage(page, url);
  for (const [title, step] of Object.entries(STEPS)) {
    if (!await t.step(title, () => step(board, { folder, restart }))) return;
  }
});
