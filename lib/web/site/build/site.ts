// Every file of the static site.
import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import type { Reporter } from "../../../base/reporter.ts";
import type { Asset } from "../../../host/browser/places.ts";
import { splitWords } from "../../../host/packing.ts";
import { FREE_WORDS_PACKAGE, type Lexicon } from "../../../lexicon/lexicon.ts";
import { COMMON_WORDS_PACKAGE } from "../../../players/levels/vocabulary.ts";
import { BOARD_PAGE } from "../../board/routes.ts";
import { ICON, type Page, pageTexts } from "../../pages.ts";
import { PLAY_PAGE } from "../../play/routes.ts";
import type { PageName } from "../messages.ts";
import { bundle, stopBundler } from "./bundle.ts";
import { dataFiles } from "./data.ts";
import { htmlOf, licencesOf, MANIFEST, manifestOf, POLICY } from "./documents.ts";
import { readSource, readSourceText } from "./sources.ts";

export const ASSETS_FOLDER = "assets";
/** Of a file in that folder. */
export const ASSET_NAME = /^[\w-]+\.[0-9a-f]{12}\.\w+$/;

const ICON_WIDTHS = [192, 512];
const own = (path: string): URL => new URL(`../${path}`, import.meta.url);

const SETTINGS_PAGE: Page = {
  name: "site",
  title: "tilepipe settings",
  stylesheets: [own("page/settings.css")],
};

const PAGES: readonly (readonly [PageName, file: string, Page])[] = [
  ["settings", "settings.html", SETTINGS_PAGE],
  ["board", "analysis.html", BOARD_PAGE],
  ["play", "index.html", PLAY_PAGE],
];

export interface SiteOptions {
  /** Beside the free one. */
  readonly lexica: readonly Lexicon[];
  /** For new games. The free one if absent. */
  readonly usualLexicon?: string;
  readonly reporter: Reporter;
}

class SiteFiles extends Map<string, Uint8Array> {
  add(path: string, content: string | Uint8Array): string {
    this.set(path, typeof content === "string" ? new TextEncoder().encode(content) : content);
    return path;
  }

  /** Under a name that holds its hash, so that it can be kept for ever. */
  addAsset(name: string, ending: string, content: string | Uint8Array): string {
    const hash = createHash("sha256").update(content).digest("hex").slice(0, 12);
    return this.add(`${ASSETS_FOLDER}/${name.replace(/[^\w-]+/g, "-")}.${hash}.${ending}`, content);
  }
}

/** By path. No file comes before one that it names, so they can be published in this order. */
export async function buildSite(options: SiteOptions): Promise<Map<string, Uint8Array>> {
  await using _bundler = { [Symbol.asyncDispose]: stopBundler };
  const files = new SiteFiles();
  const engine = await bundle(own("engine/main.ts"), {
    SITE_ASSETS: await addData(files, options),
    SITE_LEXICON: options.usualLexicon,
  });
  const icons = new Map<number, string>();
  for (const width of ICON_WIDTHS) {
    const png = await readSource(own(`icons/${width}.png`));
    icons.set(width, files.addAsset(`icon-${width}`, "png", png));
  }
  const shared = {
    engine: files.addAsset("engine", "js", engine.script),
    shell: files.addAsset("shell", "js", (await bundle(own("page/shell.ts"))).script),
    icon: files.addAsset("icon", "svg", ICON),
    homeIcon: icons.get(ICON_WIDTHS[0])!,
  };
  const pages: Record<string, string> = {};
  for (const [name, file, page] of PAGES) {
    const stylesheets = [...page.stylesheets, own("page/shell.css")];
    const texts = await pageTexts({ ...page, stylesheets });
    const script = files.addAsset(name, "js", texts.script);
    const style = files.addAsset(name, "css", texts.style);
    pages[file] = htmlOf(name, page.title, { ...shared, script, style });
  }
  files.add(MANIFEST, manifestOf(icons));
  const [preact] = /preact@[\d.]+/.exec(await readSourceText(own("../page/preact.ts")))!;
  const packages = [preact, FREE_WORDS_PACKAGE, COMMON_WORDS_PACKAGE, ...engine.packages];
  files.add("licences.txt", await licencesOf(packages));
  const hashes = [...files].map((
    [path, bytes],
  ) => [path, `sha256-${createHash("sha256").update(bytes).digest("base64")}`]);
  const serviceWorker = await bundle(own("service_worker.ts"), {
    SITE_PAGES: pages,
    SITE_FILES: Object.fromEntries(hashes),
    SITE_POLICY: POLICY,
  });
  for (const [file, html] of Object.entries(pages)) files.add(file, html);
  files.add("service_worker.js", serviceWorker.script);
  return files;
}

async function addData(files: SiteFiles, options: SiteOptions): Promise<Record<string, Asset>> {
  const assets: Record<string, Asset> = {};
  for (const { path, bytes, isSplit } of await dataFiles(options.lexica, options.reporter)) {
    // Not named .gz, which some hosts would have the browser unpack.
    const packed = gzipSync(isSplit ? splitWords(bytes) : bytes);
    const added = files.addAsset(path.replace(/^.*\/|\.gz$/g, ""), "bin", packed);
    assets[path] = { file: added.slice(ASSETS_FOLDER.length + 1), isSplit };
  }
  return assets;
}
