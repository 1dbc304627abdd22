import { printable, quote, UsageError } from "../lib/base/errors.ts";
import { sum } from "../lib/base/numbers.ts";
import { anyText } from "../lib/base/options.ts";
import type { Infer } from "../lib/base/schema.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { FORMAT_FLAG, optionalFlag, repeatedFlag } from "../lib/cli/flags.ts";
import { complain, reporter } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { checkOutputFolder } from "../lib/cli/output_guard.ts";
import { filesIn, isFile, readText, removeFile, writeFile } from "../lib/host/files.ts";
import { join } from "../lib/host/paths.ts";
import { DEFAULT_LEXICON } from "../lib/lexicon/locate.ts";
import type { SiteSchema } from "../lib/web/record_schema.ts";
import { openBundled } from "../lib/web/site/build/data.ts";
import { GENERATOR } from "../lib/web/site/build/documents.ts";
import { ASSET_NAME, ASSETS_FOLDER, buildSite } from "../lib/web/site/build/site.ts";

const MAX_PAGE_BYTES = 2 ** 20;

/** Only an earlier site of ours is written over. */
async function checkReplaced(folder: string, paths: Iterable<string>): Promise<void> {
  const index = await readText(join(folder, "index.html"), MAX_PAGE_BYTES).catch(() => "");
  if (index.includes(GENERATOR)) return;
  for (const path of paths) {
    if (path.startsWith(`${ASSETS_FOLDER}/`) || !await isFile(join(folder, path))) continue;
    throw new UsageError(
      `--out ${quote(folder)} would replace ${path}, which is not from "tilepipe site"; ` +
        "name another folder, or remove that file first",
    );
  }
}

/** A lexicon that is no longer named must not stay to be published. */
async function staleAssets(folder: string): Promise<string[]> {
  const named = await readText(join(folder, "service_worker.js"), MAX_PAGE_BYTES).catch(() => "");
  return filesIn(join(folder, ASSETS_FOLDER)).filter((name) => ASSET_NAME.test(name))
    .map((name) => `${ASSETS_FOLDER}/${name}`).filter((path) => named.includes(`"${path}"`));
}

const site = defineCommand({
  name: "site",
  needs: ["run"],
  summary: "Write the game table and the analysis board as a static web app that works offline",
  examples: [
    "tilepipe site --out site && python3 -m http.server --directory site --bind 127.0.0.1",
    "tilepipe site --out site --lexicon NWL23",
  ],
  flags: {
    out: optionalFlag("DIR", "the folder to write (required)", anyText),
    lexicon: repeatedFlag(
      "NAME|PATH",
      "a lexicon to hold beside the free one; the first named is for new games",
      anyText,
    ),
    ...FORMAT_FLAG,
  },
  async run({ out: folder, lexicon: names, format }): Promise<void> {
    if (!folder) throw new UsageError("Name the folder to write with --out");
    checkOutputFolder("--out", folder, "html", () => false);
    const lexica = await openBundled(names, reporter);
    const isFreeFirst = names[0]?.toLowerCase() === DEFAULT_LEXICON;
    const usualLexicon = isFreeFirst ? undefined : lexica[0]?.name;
    const files = await buildSite({ lexica, usualLexicon, reporter });
    await checkReplaced(folder, files.keys());
    const earlier = await staleAssets(folder);
    for (const [path, bytes] of files) await writeFile(join(folder, path), bytes);
    for (const path of earlier) if (!files.has(path)) await removeFile(join(folder, path));
    const bundled = lexica.map(({ name }) => name);
    if (bundled.length > 0) {
      complain(
        `The site holds all of ${bundled.join(" and ")}, for anyone to copy. Most tournament ` +
          "lexica may not be published without a licence; players can add their own instead",
      );
    }
    const record: Infer<typeof SiteSchema> = {
      type: "site",
      path: folder,
      files: files.size,
      bytes: sum(files.values().map(({ length }) => length)),
      lexica: [...bundled, DEFAULT_LEXICON],
    };
    const size = `${record.files} files, ${(record.bytes / 1e6).toFixed(1)} MB`;
    writeRecord(
      format,
      record,
      () => [printable(`${folder}: ${size}, ${record.lexica.join(", ")}`)],
    );
  },
});

export default site;
if (import.meta.main) await runCommand(site);
