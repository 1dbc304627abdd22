import type { Reporter } from "../base/reporter.ts";

const OPENERS: Partial<Record<typeof Deno.build.os, string[]>> = {
  darwin: ["open"],
  windows: ["rundll32", "url.dll,FileProtocolHandler"],
};

/** Shows an address in `$BROWSER`, else in the desktop's own browser. Failure only warns. */
export function openBrowser(url: string, reporter: Reporter): void {
  const chosen = Deno.env.get("BROWSER");
  const [program, ...args] = chosen ? [chosen] : OPENERS[Deno.build.os] ?? ["xdg-open"];
  const warn = (): void => reporter.warn(`Cannot start a browser; open ${url} yourself`);
  try {
    new Deno.Command(program, {
      args: [...args, url],
      stdin: "null",
      stdout: "null",
      stderr: "null",
      // Ctrl-C is meant for the server, not for the browser.
      detached: true,
    }).spawn().status.then(({ success }) => success || warn());
  } catch {
    warn();
  }
}
