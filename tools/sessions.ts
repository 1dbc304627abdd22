// Runs a page's `console` blocks as its reader would, in order, in one empty folder and on a
// terminal, and gives the page with what they print now.
//
// A line that starts with "$ " is a command, and goes on after a final "\" or "|". A "…" on the first
// or last line of its output stands for the rest; between two, the first word shown marks the place.
// A block after `<!-- file: NAME -->` is saved first.
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { shellQuote } from "../lib/base/text.ts";
import { scratchFolder } from "../lib/host/files.ts";

const ROOT = fileURLToPath(new URL("../", import.meta.url));
const BLOCK = /(?<=^```console\n)[^]*?(?=^```)/gm;
const STEP = /^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)/gm;
const FILE = /^<!-- file: (\S+) -->\n\n```\w*\n([^]*?)^```/gm;
const REST = "…";

export const PAGES_WITH_SESSIONS = [
  "README.md",
  "docs/library.md",
  "docs/tutorials/analyse-your-games.md",
  "docs/tutorials/experiment-on-bots.md",
  "docs/tutorials/train-a-network.md",
];

export async function replayed(page: string): Promise<string> {
  const commands = [...page.matchAll(BLOCK)].flatMap(([block]) =>
    [...block.matchAll(STEP)].map(([, command]) => command)
  );
  const files = [...page.matchAll(FILE)].map(([, name, text]) => ({ name, text }));
  const outputs = await run(commands, files);
  return page.replace(
    BLOCK,
    (block) =>
      block.replace(STEP, (_, command, shown) => `$ ${command}\n${cut(outputs.shift()!, shown)}`),
  );
}

/** To as many lines as are shown now, if those are only a part. */
function cut(output: string, shown: string): string {
  const [lines, old] = [output, shown].map((text) => text.split("\n").slice(0, -1));
  const [before, after] = [old[0], old.at(-1)].map((line) => line === REST ? [REST] : []);
  const count = old.length - before.length - after.length;
  const part = after.length === 0
    ? lines.slice(before.length === 0 ? 0 : -count)
    : lines.slice(before.length === 0 ? 0 : indexOfLike(lines, old[1])).slice(0, count);
  const kept = [...before, ...part, ...after];
  return kept.map((line) => `${line.trimEnd()}\n`).join("");
}

function indexOfLike(lines: readonly string[], line: string): number {
  return lines.findIndex((other) => other.split(" ")[0] === line.split(" ")[0]);
}

async function run(commands: string[], files: { name: string; text: string }[]): Promise<string[]> {
  await using folder = await scratchFolder();
  const [work, bin, said] = ["work", "bin", "said"].map((name) => join(folder.path, name));
  for (const path of [work, bin]) await Deno.mkdir(path);
  await Deno.symlink(ROOT, join(work, "tilepipe"));
  for (const { name, text } of files) await Deno.writeTextFile(join(work, name), text);
  const launch = `exec deno run -A -q ${shellQuote(`${ROOT}cmd/tilepipe.ts`)} "$@"`;
  await Deno.writeTextFile(join(bin, "tilepipe"), `#!/bin/sh\n${launch}\n`, { mode: 0o755 });
  // Standard error is kept off the terminal, where it would draw progress bars, and shown first.
  const steps = commands.map((command) =>
    `{ ${command}\n} 2>"$SAID"; status=$?; printf '\\1'; cat "$SAID"; printf '\\0'
    test $status = 0 || exit $status`
  );
  const script = join(folder.path, "session.sh");
  await Deno.writeTextFile(script, ["stty cols 100 -onlcr", ...steps].join("\n"));
  const { success, stdout } = await new Deno.Command("script", {
    args: ["--quiet", "--return", "--command", `bash ${shellQuote(script)}`, "/dev/null"],
    cwd: work,
    env: {
      PATH: [bin, dirname(Deno.execPath()), Deno.env.get("PATH")].join(":"),
      SAID: said,
      NO_COLOR: "1",
      // No lexicon but the free one is within reach.
      XDG_DATA_HOME: folder.path,
      TILEPIPE_LEXICA: "",
      TILEPIPE_DEFAULT_LEXICON: "",
    },
  }).output();
  const outputs = new TextDecoder().decode(stdout).split("\0").slice(0, -1)
    .map((output) => output.split("\x01").reverse().join(""));
  if (success) return outputs;
  throw new Error(`$ ${commands[outputs.length - 1]}\n${outputs.at(-1)}`);
}
