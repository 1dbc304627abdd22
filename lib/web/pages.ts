// A page is a committed bundle (`deno task pages` builds it) and its stylesheets.
import { readText } from "../host/files.ts";
import { fileURLToPath } from "../host/paths.ts";
import { Hono } from "./hono.ts";

export interface Page {
  /** Its script is `bundles/NAME.js`. */
  readonly name: string;
  readonly title: string;
  /** After `base.css`, which every page has. */
  readonly stylesheets: readonly URL[];
}

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="7" fill="#f3d9a0"/>
<path d="M8 7h16v4.5h-5.6V26h-4.8V11.5H8z" fill="#2b2114"/></svg>`;

// Nothing from the network, no inline script, and no framing by other sites.
const HEADERS = {
  "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  "Cache-Control": "no-cache",
};

export function bundleUrl(name: string): URL {
  return new URL(`./bundles/${name}.js`, import.meta.url);
}

export async function pageTexts(page: Page): Promise<{ script: string; style: string }> {
  const stylesheets = [new URL("./page/base.css", import.meta.url), ...page.stylesheets];
  const [script, ...styles] = await Promise.all(
    [bundleUrl(page.name), ...stylesheets].map((url) => readText(fileURLToPath(url), Infinity)),
  );
  return { script, style: styles.join("\n") };
}

/** The page at `path`, and its script, style and icon under `/assets/`. */
export async function pageRoutes(path: string, page: Page): Promise<Hono> {
  const { script, style } = await pageTexts(page);
  const routes = new Hono();
  const serve = (at: string, type: string, text: string): unknown =>
    routes.get(
      at,
      (context) => context.body(text, 200, { ...HEADERS, "Content-Type": `${type};charset=utf-8` }),
    );
  serve(path, "text/html", htmlOf(page));
  serve(`/assets/${page.name}.js`, "text/javascript", script);
  serve(`/assets/${page.name}.css`, "text/css", style);
  serve(`/assets/${page.name}.svg`, "image/svg+xml", ICON);
  return routes;
}

function htmlOf({ name, title }: Page): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="/assets/${name}.svg">
<link rel="stylesheet" href="/assets/${name}.css">
<script type="module" src="/assets/${name}.js"></script>
<body><noscript>This page needs JavaScript.</noscript><div id="app"></div></body>
</html>
`;
}
