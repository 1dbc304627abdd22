import { browserTest, openPage } from "../support/browser.ts";
import { assert } from "../support/libraries.ts";
import { eventually, scratchFolder, startServer, tilepipe } from "../support/run.ts";
import { connect } from "../support/socket.ts";

const NAME = "<script>alert(1)</script><img src=x>";

/** A saved game in which the person is to open with these tiles. */
async function savedOpening(folder: string, rack: string) {
  const header =
    `#description Played with tilepipe: human v hasty; challenge void; end scoring tournament`;
  await Deno.writeTextFile(
    `${folder}/game.gcg`,
    `${header}\n#player1 a ${NAME}\n#player2 b hasty\n#rack1 ${rack}\n`,
  );
  return `${folder}/game.gcg`;
}

function controlsOf(page) {
  const square = (index: number) => page.locator(`[data-square="${index}"]`);
  return {
    square,
    button: (name) => page.getByRole("button", { name, exact: typeof name === "string" }),
    rackTile: (name: string) =>
      page.getByRole("group", { name: "Rack" }).getByRole("button", { name, exact: true }).first(),
    status: (text) => page.getByRole("status").filter({ hasText: text }).waitFor(),
    pending: () => page.locator(".tile.pending").count(),
  };
}

browserTest("a whole game in the browser, then its review", async (browser) => {
  await using folder = await scratchFolder();
  const path = await savedOpening(folder.path, "?AEIQUZ");
  await using server = await startServer(["--resume", path, "--seed", "1"]);
  using seat = await connect(server.url);
  const { page, faults } = await openPage(browser, server.url, {
    viewport: { width: 1280, height: 900 },
  });
  const { square, button, rackTile, status, pending } = controlsOf(page);
  const settle = async (version: number) => {
    const state = await eventually(async () =>
      seat.state().version > version && await seat.ready()
    );
    await page.locator(`main[data-version="${state.version}"]`).waitFor();
  };
  const act = async (action) => {
    const { version } = seat.state();
    await action();
    await settle(version);
  };

  await square(112).click();
  await square(112).click();
  await page.keyboard.type("qz");
  await status(/Not in the lexicon: QZ/);
  assert.deepEqual([await square(127).innerText(), await button(/^Play/).count()], ["Z\n10", 0]);
  await page.keyboard.press("Backspace");
  await square(112).click();
  assert.equal(await pending(), 0);
  await square(112).click();
  await page.keyboard.type("qu");
  await rackTile("I").dragTo(square(114));
  await rackTile("blank").dragTo(square(115));
  await page.keyboard.press("p");
  await act(() => button("Play for 24").click());
  assert.equal(seat.state().turns[0].move, "8H QUIp");

  await button("Exchange").click();
  await page.getByRole("dialog").getByRole("button", { name: "Z" }).click();
  await act(() => button("Exchange 1").click());
  assert.equal(seat.state().turns[2].move, "-Z");
  await act(() => button("Pass").click());
  await act(() => button("Undo").click());
  assert.equal(seat.state().turns.length, 4);

  const board = await page.getByRole("grid").innerText();
  await page.reload();
  await settle(0);
  assert.equal(await page.getByRole("grid").innerText(), board);
  const order = () =>
    page.locator("[data-slot]").evaluateAll((slots) =>
      slots.map(({ dataset }) => dataset.slot).join("")
    );
  await page.locator('[data-slot="0"]').dragTo(page.locator('[data-slot="3"]'));
  assert.equal(await order(), "1230456");

  await button("Show legal moves").click();
  await button("Simulate").click();
  await page.locator("tr.choice").filter({ hasText: /\d[A-O] .*%|[A-O]\d+ .*%/ }).first().hover();
  await page.locator(".tile.preview").first().waitFor();
  await button("Hide legal moves").click();

  for (let turn = 0; turn < 60 && !seat.state().gcg; turn++) {
    const { moves } = await seat.ask({ type: "moves", sort: "score", top: 1 });
    const [{ placements, move }] = moves;
    await act(async () => {
      if (placements.length === 0) return await button("Pass").click();
      await square(placements[0].square).click();
      if (/^[A-O]/.test(move)) await page.keyboard.press(" ");
      for (const { letter } of placements) {
        await page.keyboard.press(/[a-z]/.test(letter) ? `Shift+${letter}` : letter.toLowerCase());
      }
      await page.keyboard.press("Enter");
    });
  }
  await status(/Game over/);
  const scores = (await page.locator(".scores strong").allInnerTexts()).map(Number);
  await eventually(() => Deno.readTextFileSync(path) === seat.state().gcg);
  assert.deepEqual((await tilepipe(["games", "--strict", path])).records[0].scores, scores);

  await button("Review").click();
  await page.getByRole("img", { name: "Chance of winning" }).waitFor({ timeout: 180_000 });
  assert.equal(await page.locator(".scores bdi").first().innerText(), NAME);
  assert.deepEqual([faults, await page.locator("#app img, #app script").count()], [[], 0]);
});

browserTest(
  "a phone drags by touch, a keyboard needs no pointer, and a dropped GCG opens",
  async (browser) => {
    await using folder = await scratchFolder();
    await using server = await startServer([
      "--resume",
      await savedOpening(folder.path, "AEINRST"),
    ]);
    const { page, faults } = await openPage(browser, server.url, {
      viewport: { width: 375, height: 720 },
      hasTouch: true,
      isMobile: true,
    });
    const { square, button, rackTile, status, pending } = controlsOf(page);
    const touches = await page.context().newCDPSession(page);
    for (
      const [type, target] of [["touchStart", rackTile("A")], ["touchMove", square(130)], [
        "touchMove",
        square(112),
      ], ["touchEnd"]]
    ) {
      const box = await target?.boundingBox();
      await touches.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: box ? [{ x: box.x + 8, y: box.y + 8 }] : [],
      });
    }
    await status(/at least two tiles/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.keyboard.press("Escape");
    assert.equal(await pending(), 0);
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("retains");
    await button("Play for 66").waitFor();

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File(
          ["#player1 a A\n#player2 b B\n>a: ACT 8G CAT +10 10\n>b: SZ 8G ...S +6 6"],
          "a.gcg",
        ),
      );
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    });
    await status(/Turn 1 of 3: 8G CAT/);
    await button("Next").click();
    await button("Show legal moves").click();
    await page.getByRole("region", { name: "Legal moves" }).getByText("8G CATS").waitFor();
    assert.deepEqual(faults, []);
  },
);
