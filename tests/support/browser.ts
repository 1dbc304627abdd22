import { findProgram } from "../../lib/host/programs.ts";

const CHROMIUM = Deno.env.get("CHROMIUM") ??
  findProgram("chromium", "chromium-browser", "google-chrome");

export async function launchBrowser() {
  const { chromium } = await import("npm:playwright-core@1.66.1");
  return await chromium.launch({
    executablePath: CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** A test with a real Chromium, which is skipped, saying why, on a machine that has none. */
export function browserTest(name: string, fn) {
  Deno.test({
    name: name + (CHROMIUM ? "" : " (skipped: Chromium is not installed)"),
    ignore: !CHROMIUM,
    async fn(t) {
      await using browser = await launchBrowser();
      await fn(browser, t);
    },
  });
}

/** A page whose script errors, and requests to any other server, are collected in `faults`. */
export async function openPage(browser, url: string, options = {}) {
  const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
  const faults: string[] = [];
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  await page.goto(url);
  return { page, faults };
}
