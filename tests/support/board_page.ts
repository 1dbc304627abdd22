// The analysis board in a browser, as its user works it.
import { eventually } from "./run.ts";

export const [LAPTOP, UPRIGHT, SIDEWAYS] = [[1366, 625], [390, 844], [844, 390]].map((
  [width, height],
) => ({ width, height }));

/** In the page: downloads and copied text go to `taken`, and not to the machine's own folders. */
function catchWhatIsTaken() {
  const taken = globalThis.taken = [];
  URL.createObjectURL = (blob) => (blob.text().then((text) => taken.push(text)), "");
  HTMLAnchorElement.prototype.click = () => {};
  if (navigator.clipboard) {
    navigator.clipboard.writeText = (text) => Promise.resolve(taken.push(text));
  }
}

export async function boardPage(page, url: string) {
  await page.setViewport(LAPTOP);
  await page.evaluateOnNewDocument(catchWhatIsTaken);
  await page.goto(url);
  const texts = (selector: string): Promise<string[]> =>
    page.evaluate(
      (selector) =>
        [...document.querySelectorAll(selector)].filter((found) => found.checkVisibility())
          .map((found) =>
            (found.selectedOptions?.[0].text ?? found.innerText ?? found.textContent).replace(
              /\s+/g,
              " ",
            ).trim()
          ),
      selector,
    );
  /** Waits for a shown element whose text matches, and gives that text. */
  const see = async (selector: string, pattern = /(?:)/): Promise<string> => {
    let seen = [];
    await eventually(async () =>
      (seen = await texts(selector).catch(() => [])).some((text) => pattern.test(text))
    ).catch(() => {
      throw new Error(`${selector} never matched ${pattern}: ${JSON.stringify(seen)}`);
    });
    return seen.find((text) => pattern.test(text));
  };
  return {
    page,
    texts,
    see,
    /** With the mouse, on the first shown element whose text matches. */
    async click(selector: string, pattern = /(?:)/) {
      await see(selector, pattern);
      const { x, y } = await page.evaluate(
        (selector, source) => {
          const target = [...document.querySelectorAll(selector)].find((found) =>
            found.checkVisibility() &&
            new RegExp(source).test(
              (found.innerText ?? found.textContent).replace(/\s+/g, " ").trim(),
            )
          );
          target.scrollIntoView({ block: "nearest" });
          const { left, top, width, height } = target.getBoundingClientRect();
          return { x: left + width / 2, y: top + height / 2 };
        },
        selector,
        pattern.source,
      );
      await page.mouse.click(x, y);
    },
    /** Keys such as "ArrowRight" or "Control+z". */
    async press(...keys: string[]) {
      for (const key of keys) {
        const [main, ...held] = key.split("+").reverse();
        for (const modifier of held) await page.keyboard.down(modifier);
        await page.keyboard.press(main);
        for (const modifier of held) await page.keyboard.up(modifier);
      }
    },
    /** Each line and Enter, wherever the focus is. */
    async enter(...lines: string[]) {
      for (const line of lines) {
        await page.keyboard.type(line);
        await page.keyboard.press("Enter");
      }
    },
    /** The letters of the board's tiles of a kind, in the order of their squares. */
    tiles: async (kind = "") =>
      (await texts(`.board .tile${kind}`)).map((text) => text.replace(/[\d\s]/g, "")).join(""),
    /** Opens a panel. */
    async tab(name: string) {
      await this.click(`#tab-${name}`);
      await see(`#tab-${name}[aria-selected=true]`);
    },
    visit: (hash: string) => page.evaluate((hash) => void (location.hash = hash), hash),
    /** As the game table does. */
    async handOver(gcg: string, more = "") {
      const shown = () => page.evaluate(() => /game=\w+/.exec(location.hash)?.[0]);
      await this.visit("#games");
      await see(".library");
      await this.visit(`#gcg=${encodeURIComponent(gcg)}${more}`);
      await eventually(shown);
      await see(".sheet");
    },
    /** A paste of the text, or a drop of a file that holds it. No driver can make a real one. */
    hand: (type: "paste" | "drop", text: string) =>
      page.evaluate(
        (type, text) => {
          const data = new DataTransfer();
          if (type === "drop") data.items.add(new File([text], "dropped.json"));
          else data.setData("text/plain", text);
          const event = new Event(type, { bubbles: true, cancelable: true });
          document.body.dispatchEvent(
            Object.assign(event, { clipboardData: data, dataTransfer: data }),
          );
        },
        type,
        text,
      ),
    async menu(item: RegExp) {
      await this.click("[aria-label=Menu]");
      await this.click("#menu > *", item);
    },
    /** What the page next saves or copies. */
    taken: () => eventually(() => page.evaluate(() => globalThis.taken.shift())),
    /** Whole on the screen, with nothing over its middle. */
    isInView: (selector: string) =>
      page.$eval(selector, (found) => {
        const { left, top, right, bottom } = found.getBoundingClientRect();
        return left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5 &&
          found.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
      }),
  };
}
