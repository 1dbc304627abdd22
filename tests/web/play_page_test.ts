import { boardPage } from "../support/board_page.ts";
import { pageTest } from "../support/both_browsers.ts";
import { browserTest } from "../support/browser.ts";
import { assert } from "../support/libraries.ts";
import { eventually, scratchFolder, startServer, tilepipe } from "../support/run.ts";
import { connect } from "../support/socket.ts";
import { openTable, PHONE } from "../support/table_page.ts";

const NAME = "<script>alert(1)</script><img src=x>";
const LAPTOP = { viewport: { width: 1366, height: 625 } };

function serve(folder, flags: string) {
  return startServer(["--threads", "1", "--seed", "1", ...flags.split(" ")], {
    cwd: folder.path,
    env: { XDG_DATA_HOME: folder.path },
  });
}

/** A saved game in which the person is to open with these tiles. */
async function serveOpening(folder, rack: string, rule = "void") {
  await Deno.writeTextFile(
    `${folder.path}/game.gcg`,
    `#description Played with tilepipe: human v hasty; challenge ${rule}; end scoring tournament\n` +
      `#player1 a ${NAME}\n#player2 b hasty\n#rack1 ${rack}\n`,
  );
  return await serve(folder, "--resume game.gcg");
}

/** Where the board, the rack and each button lie. */
function boxesOf(page) {
  return page.locator(".board, .rack, .dock .actions > *").evaluateAll((all) =>
    all.map((element) => element.getBoundingClientRect().toJSON())
  );
}

async function assertInView(page) {
  const { width, height } = page.viewportSize();
  const boxes = await boxesOf(page);
  assert.ok(boxes.length >= 8);
  assert.deepEqual(
    boxes.filter((box) => box.top < 0 || box.left < 0 || box.bottom > height || box.right > width),
    [],
  );
}

pageTest("a whole game by mouse and keys, and then the analysis board", async (page) => {
  await using folder = await scratchFolder();
  await using server = await serveOpening(folder, "?AEIQUZ");
  using seat = await connect(server.url);
  const elsewhere = [];
  page.on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(server.url)) {
      elsewhere.push(request.url());
    }
  });
  const board = await boardPage(page, server.url);
  const { see, texts, click } = board;
  const square = (index: number) => `[data-square="${index}"]`;
  const status = (text: RegExp) => see("[role=status]", text);
  const drag = async (from: string, to: string) => {
    const [start, end] = await Promise.all(
      [from, to].map(async (at) => (await page.$(at)).clickablePoint()),
    );
    await page.mouse.move(start.x, start.y);
    await page.mouse.down();
    await page.mouse.move(end.x, end.y, { steps: 2 });
    await page.mouse.up();
  };
  const act = async (action) => {
    const { version } = seat.state();
    await action();
    const state = await eventually(async () =>
      seat.state().version > version && await seat.ready()
    );
    await page.waitForSelector(`main[data-version="${state.version}"]`);
  };
  const enter = () => act(() => page.keyboard.press("Enter"));

  await click(square(112));
  await click(square(112));
  await board.enter("qz");
  await status(/Not in the lexicon: QZ/);
  await see(square(127), /^Z 10$/);
  await see("button:is(:disabled, [aria-disabled=true])", /^Play$/);
  await page.keyboard.press("Backspace");
  await click(square(112));
  await status(/Drag tiles/);
  assert.equal(await board.tiles(".pending"), "");
  await click(square(112));
  await page.keyboard.type("qu");
  await drag('[data-slot="0"]', square(115));
  await see("dialog");
  await page.keyboard.press("p");
  await see(square(115), /^P/i);
  await drag('[data-slot="3"]', square(114));
  await see("button", /^Play for 24$/);
  for (const part of [".board", ".rack", ".dock .actions"]) {
    assert.ok(await board.isInView(part), part);
  }
  await enter();
  assert.equal(seat.state().turns[0].move, "8H QUIp");

  await click("button", /^Exchange$/);
  await click("dialog button", /^Z/);
  await enter();
  assert.equal(seat.state().turns[2].move, "-Z");
  await click("button", /^Hint$/);
  await see("button", /^Play for/);
  await enter();
  await act(() => click("button", /^Undo$/));

  const tiles = await board.tiles();
  await page.reload();
  await eventually(async () => (await texts("[role=log] tr")).length === 4);
  assert.equal(await board.tiles(), tiles);
  await drag('[data-slot="0"]', '[data-slot="3"]');
  await eventually(() =>
    page.$$eval("[data-slot]", (all) => all.map((at) => at.dataset.slot).join("") === "1230456")
  );

  await click("button", /^Words$/);
  await click("label", /^WORD JUDGE/);
  await page.keyboard.type("quip zq");
  await see("body", /ZQ is not valid in free/);
  await click("label", /^ANAGRAMS/);
  await page.keyboard.type("piq?");
  await see("main *", /^QUIP /);
  assert.equal(await board.tiles(".pending"), "");

  await click("button", /^Legal moves$/);
  await (await page.waitForSelector("tr.choice")).hover();
  await see(".tile.preview");
  await click("button", /^Score$/);
  for (let turn = 0; turn < 60 && !seat.state().gcg; turn++) {
    if (seat.state().bag < 7) {
      await click("button", /^Exchange$/);
      await status(/An exchange needs 7 in the bag/);
    }
    await click("tr.choice");
    await enter();
  }
  const result = await see("[aria-label=Result]");
  const scores = (await texts(".scores strong")).map(Number);
  assert.match(result, new RegExp(`wins, ${Math.max(...scores)} to .*went out: \\d+ for the`, "s"));
  await eventually(() => Deno.readTextFileSync(`${folder.path}/game.gcg`) === seat.state().gcg);
  const { records } = await tilepipe(["games", "--strict", `${folder.path}/game.gcg`]);
  assert.deepEqual(records[0].scores, scores);
  assert.equal((await texts(".scores bdi"))[0], NAME);
  assert.equal(await page.$("#app img, #app script"), null);

  await Promise.all([page.waitForNavigation(), click("a", /^Review$/)]);
  await see(".sheet .event", /QUIp/);
  assert.deepEqual(elsewhere, []);
});

browserTest("a double click costs no turn, and no button moves", async (browser) => {
  await using folder = await scratchFolder();
  await using server = await serveOpening(folder, "UUUVVWW", "double");
  using seat = await connect(server.url);
  const { page, faults, button, inDialog, status, text, lines } = await openTable(
    browser,
    server.url,
    LAPTOP,
  );
  /** The bot has answered before the second click. */
  const doubleClick = async (target, between) => {
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await between();
    }
  };
  const kinds = () =>
    seat.state().turns.filter(({ player }) => player === 0).map(({ label }) => label);
  await status(/Drag tiles/);
  const boxes = await boxesOf(page);

  await button("Hint").click();
  await text("Suggested: give these back");
  await doubleClick(inDialog(/^Exchange [5-7]/), () => lines(2));
  await doubleClick(button("Challenge"), () => text(/^Challenge [A-Z]+/));
  assert.equal(kinds().length, 1);
  await doubleClick(inDialog("Challenge"), () => lines(4));
  await status(/valid. .* loses a turn/);
  await doubleClick(button("Pass"), () => text("Pass this turn?"));
  await doubleClick(inDialog("Pass"), () => lines(6));
  await button("Hint").click();
  await button(/^Play for/).waitFor();
  assert.deepEqual(await boxesOf(page), boxes);
  await doubleClick(button(/^Play for/), () => lines(8));
  await doubleClick(button("Undo"), () => lines(6));
  await button("Words").click();
  await text(/can be looked up once the game is over/);
  await eventually(() => seat.state().turns.length === 6);
  assert.match(kinds().join(), /^exchange \w+,lost a challenge,pass$/);
  assert.deepEqual([await boxesOf(page), faults], [boxes, []]);
});

browserTest("a phone places tiles by tap and by drag, upright and on its side", async (browser) => {
  await using folder = await scratchFolder();
  await using server = await serveOpening(folder, "?AEINRT", "single");
  const { page, faults, square, button, inDialog, rackTile, status, text, pending } =
    await openTable(browser, server.url, PHONE);
  const letters = async () => (await pending()).map((text) => text[0]).join("");
  // The chooser opens under the finger, with a letter or Cancel there.
  for (const index of [142, 172, 202, 221]) {
    await rackTile("blank").tap();
    await square(index).tap();
    await text("The blank stands for");
    await page.keyboard.press("s");
    await eventually(async () => await letters() === "S");
    await square(index).tap();
  }
  await rackTile("R").tap();
  await square(112).tap();
  await rackTile("E").tap();
  await square(113).tap();
  const touches = await page.context().newCDPSession(page);
  for (
    const [type, target] of [["touchStart", rackTile("T")], ["touchMove", square(130)], [
      "touchMove",
      square(114),
    ], ["touchEnd"]]
  ) {
    const box = await target?.boundingBox();
    const touchPoints = box ? [{ x: box.x + 8, y: box.y + 8 }] : [];
    await touches.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await eventually(async () => await letters() === "RET");
  await assertInView(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await page.setViewportSize({ width: 844, height: 390 });
  await assertInView(page);
  await square(115).tap();
  for (const name of ["A", "I", "N", "blank"]) await rackTile(name).tap();
  await inDialog("S").tap();
  await button("Play for 64").tap();
  await status(/hasty: .* Your turn/);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(
      new File(["#player1 a A\n#player2 b B\n>a: ACT 8G CAT +10 10"], "a.gcg"),
    );
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await page.waitForURL(/\/analysis#game=/);
  assert.deepEqual(faults, []);
});

browserTest(
  "a new game is chosen and remembered, its clock runs, and saved games open",
  async (browser) => {
    await using folder = await scratchFolder();
    {
      await using server = await serveOpening(folder, "AEINRST");
      const { page, faults, button, inDialog, text, lines } = await openTable(
        browser,
        server.url,
        LAPTOP,
      );
      await text("Lexicon free");
      await page.keyboard.type("retains\n");
      await lines(2);
      await button("New game").click();
      await page.getByRole("radio", { name: /^casual \d+ a game · Elo \d+/ }).check();
      await page.getByLabel("Your name").fill("Ann");
      for (
        const [label, choice] of Object.entries({
          "Board": "21×21",
          "Challenge rule": "ten-point",
          "Clock": "Other",
          "Who starts": "You",
          "Passes that end it": "2 in a row",
        })
      ) await page.getByRole("combobox", { name: label }).selectOption({ label: choice });
      await page.getByLabel("Minutes each").fill("0.01");
      await page.keyboard.press("Enter");
      await text(/21×21 · ten-point challenge · 0.01 min · 2 passes/);
      await page.getByRole("timer").filter({ hasText: /^-0:/ }).waitFor();
      await button("Pause").click();
      await button("Start the clock").waitFor();
      assert.equal(await page.locator(".tile:visible").count(), 0);
      await button("Games").click();
      await text(/Ann 0 – casual 0/);
      await inDialog("Close").click();
      assert.deepEqual(faults, []);
    }
    await using server = await serve(folder, "--resume last");
    const { page, faults, button, inDialog, text, lines } = await openTable(
      browser,
      server.url,
      LAPTOP,
    );
    await page.getByRole("timer").filter({ hasText: /^-0:/ }).waitFor();
    await button("Start the clock").click();
    await button("Resign").click();
    await inDialog("Resign").click();
    await text("casual wins");
    await button("Games").click();
    await inDialog("Resume").click();
    await lines(2);
    await button("New game").click();
    assert.deepEqual([
      await page.getByLabel("Your name").inputValue(),
      await page.getByRole("radio", { name: /^casual/ }).isChecked(),
    ], ["Ann", true]);
    await inDialog("Cancel").click();
    await button("Games").click();
    await inDialog("Analyse").click();
    await page.waitForURL(/\/analysis#game=/);
    assert.deepEqual(faults, []);
  },
);

browserTest("two people have a link each, over --host and a token", async (browser) => {
  await using folder = await scratchFolder();
  await using server = await serve(
    folder,
    "--player human:name=Ann --player human:name=Bob --first 1 --host 127.0.0.1 --token secret",
  );
  const ann = await openTable(browser, `${server.url}&seat=2`, LAPTOP);
  await ann.text("There is no seat 2");
  await ann.text("Who plays on this device?");
  assert.deepEqual(await ann.rack(), []);
  await ann.inDialog("Both, taking turns").click();
  await ann.button("Show the tiles of Ann").click();
  await ann.button("Both play here").click();
  await ann.inDialog("Ann").click();
  const link = await eventually(() => ann.page.getByLabel("Send this link to Bob").inputValue());
  assert.equal(link, server.links.find(({ name }) => name === "Bob").url);
  const bob = await openTable(browser, link, PHONE);
  await bob.text("You are Bob");
  await ann.text("Bob has joined");
  await ann.inDialog("Close").click();
  await ann.button("Dismiss").click();
  assert.notDeepEqual(await ann.rack(), await bob.rack());
  using stranger = await connect(new URL(server.url).origin + "/", "?token=secret");
  assert.deepEqual(stranger.state().rack, []);
  assert.match((await stranger.ask({ type: "link", seat: 1 })).message, /another device/);

  await ann.button("Pass").click();
  await ann.inDialog("Pass").click();
  await bob.status(/Ann: pass. Your turn/);
  for (const [answer, count] of [["Refuse", 1], ["Agree", 0]]) {
    await ann.page.keyboard.press("Escape");
    await ann.button("Undo").click();
    await bob.text("Ann asks to take back");
    await ann.text("Waiting for Bob to agree");
    await bob.page.keyboard.press("Escape");
    await bob.button(answer).tap();
    await ann.status(count ? /Bob said no/ : /taken back/);
    await ann.lines(count);
  }
  await bob.button("New game").tap();
  await bob.page.getByLabel("Who starts").selectOption("you");
  await bob.inDialog("Start").tap();
  await ann.text("Bob asks to leave this game");
  await ann.button("Agree").click();
  await ann.status(/Waiting for Bob/);
  await ann.page.goto(`${server.url}&seat=0`);
  await ann.text("Bob plays on another device");
  await ann.page.goto(`${server.url}&seat=1`);
  await ann.text("You are Ann");
  await bob.status(/Drag tiles/);
  assert.deepEqual([await bob.page.title(), ann.faults, bob.faults], ["Bob · tilepipe", [], []]);
});

browserTest(
  "the same command resumes the page's last game, though the bot began it",
  async (browser) => {
    await using folder = await scratchFolder();
    const flags = "--player human:name=Me --player greedy --first 2 --save a.gcg";
    const seen = [];
    for (const resume of ["", " --resume last"]) {
      await using server = await serve(folder, flags + resume);
      const { page, button, inDialog, status, rack, lines } = await openTable(
        browser,
        server.url,
        LAPTOP,
      );
      if (!resume) {
        await button("New game").click();
        await page.getByLabel("Your name").fill("Myself");
        await inDialog("Start").click();
        await page.getByText("Myself").waitFor();
        await status(/Your turn/);
        await button("Pass").click();
        await inDialog("Pass").click();
      }
      await lines(3);
      await eventually(() =>
        Deno.readTextFileSync(`${folder.path}/a.gcg`).match(/^>/gm)?.length === 3
      );
      seen.push([await rack(), await page.getByRole("log").innerText()]);
      await page.close();
    }
    assert.deepEqual(seen[1], seen[0]);
  },
);
