import { openPage } from "./browser.ts";

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** The page to play on, and its controls. */
export async function openTable(browser, url: string, options = {}) {
  const { page, faults } = await openPage(browser, url, options);
  const named = (scope) => (name) =>
    scope.getByRole("button", { name, exact: typeof name === "string" });
  return {
    page,
    faults,
    button: named(page),
    inDialog: named(page.getByRole("dialog")),
    square: (index: number) => page.locator(`[data-square="${index}"]`),
    rackTile: (name: string) => named(page.getByRole("group", { name: "Rack" }))(name).first(),
    rack: async () =>
      (await page.locator(".rack .tile").allInnerTexts()).map((text) => text[0] ?? "?"),
    status: (text) => page.getByRole("status").filter({ hasText: text }).waitFor(),
    text: (text) => page.getByText(text).first().waitFor(),
    pending: () => page.locator(".tile.pending").allInnerTexts(),
    /** Until the score sheet has so many lines. */
    lines: (count: number) =>
      page.waitForFunction(
        (count) => document.querySelectorAll("[role=log] tr").length === count,
        count,
      ),
  };
}
