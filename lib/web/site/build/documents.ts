// The site's texts: each page's HTML, the manifest, and the licences.
import { filesIn, readText } from "../../../host/files.ts";
import { dirname, fileURLToPath, join } from "../../../host/paths.ts";
import type { PageName } from "../messages.ts";
import { locatePackage } from "./sources.ts";

/** The browser itself keeps the site from reaching any other host. */
export const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; " +
  "base-uri 'none'; form-action 'none'";
export const MANIFEST = "manifest.json";
export const GENERATOR = '<meta name="generator" content="tilepipe site">';

const [LIGHT, DARK] = ["#f4f1ea", "#101518"];

/** Each is a path in the site. */
export interface PageParts {
  readonly script: string;
  readonly style: string;
  readonly shell: string;
  readonly engine: string;
  readonly icon: string;
  readonly homeIcon: string;
}

export function htmlOf(page: PageName, title: string, parts: PageParts): string {
  const { script, style, shell, engine, icon, homeIcon } = parts;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
${GENERATOR}
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="${LIGHT}" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="${DARK}" media="(prefers-color-scheme: dark)">
<title>${title}</title>
<link rel="manifest" href="${MANIFEST}">
<link rel="icon" href="${icon}">
<link rel="apple-touch-icon" href="${homeIcon}">
<link rel="stylesheet" href="${style}">
<script type="module" src="${shell}"></script>
<body data-page="${page}" data-script="${script}" data-engine="${engine}">
<div id="app"></div>
<div id="loading" role="status">
<p>Loading tilepipe…</p><progress></progress>
<p class="muted" id="needs">It needs JavaScript, and a web address rather than a file's.</p>
</div>
<div id="notices"></div>
</body>
</html>
`;
}

/** `icons` has the path of each by its width. */
export function manifestOf(icons: ReadonlyMap<number, string>): string {
  return JSON.stringify({
    name: "tilepipe",
    description: "Play and analyse crossword games, offline",
    start_url: "./",
    scope: "./",
    display: "standalone",
    background_color: LIGHT,
    theme_color: LIGHT,
    icons: [...icons].flatMap(([width, src]) =>
      ["any", "maskable"].map((purpose) => (
        { src, sizes: `${width}x${width}`, type: "image/png", purpose }
      ))
    ),
  });
}

/** A package's folder is named for its version in Deno's cache, and for itself in node_modules. */
function isRootOf(nameAndVersion: string, folder: string): boolean {
  const [, name, version] = /([^/]+)@([^@]+)$/.exec(nameAndVersion)!;
  return [name, version, ""].includes(folder.split(/[\\/]/).at(-1)!);
}

/** Those of the packages of these npm modules. */
export async function licencesOf(modules: readonly string[]): Promise<string> {
  const byPackage = new Map(modules.map((module) => [/^.+?@[\d.]+/.exec(module)![0], module]));
  const texts = await Array.fromAsync(byPackage, async ([name, module]) => {
    let folder = dirname(fileURLToPath(await locatePackage(module)));
    while (!isRootOf(name, folder)) folder = dirname(folder);
    const files = filesIn(folder).filter((file) => /^(licen[sc]e|copyright)/i.test(file));
    const held = await Promise.all(files.map((file) => readText(join(folder, file), Infinity)));
    return [`== ${name} ==`, ...held].join("\n\n");
  });
  return ["tilepipe is under the MIT licence. This site also holds parts of:", ...texts].join(
    "\n\n",
  );
}
