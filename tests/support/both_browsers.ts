// Tests that run once in Chromium and once in Firefox.
import { BROWSERS, launch } from "./two_browsers.ts";

/** `fn` gets a page, and a list that gains its script errors. A missing browser is skipped. */
export function pageTest(name: string, fn) {
  for (const [browserName, { executablePath }] of Object.entries(BROWSERS)) {
    Deno.test({
      name: `${browserName}: ${name}${executablePath ? "" : " (skipped: it is not installed)"}`,
      ignore: !executablePath,
      sanitizeOps: false,
      sanitizeResources: false,
      async fn(t) {
        await using browser = await launch(browserName);
        const page = await browser.newPage();
        const faults: string[] = [];
        page.setDefaultTimeout(60_000);
        page.on("pageerror", ({ message }) => {
          // Firefox counts a refused socket, as while a server restarts, among a page's errors.
          if (!/establish a connection|was interrupted/.test(message)) faults.push(message);
        });
        await fn(page, t);
        if (faults.length > 0) throw new Error(faults.join("\n"));
      },
    });
  }
}

/** The text of each element that matches, with its white space made single. */
export function textsOf(page, selector: string): Promise<string[]> {
  return page.$$eval(
    selector,
    (all) => all.map(({ textContent }) => textContent.replace(/\s+/g, " ").trim()),
  );
}

export async function scrollsSideways(page, width: number, height: number): Promise<boolean> {
  await page.setViewport({ width, height });
  return await page.$eval("html", ({ scrollWidth, clientWidth }) => scrollWidth > clientWidth);
}
