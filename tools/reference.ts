// docs/reference.md, from the definitions that also make `--help`.
import { loadCommands } from "../cmd/commands.ts";
import type { Command } from "../lib/cli/command.ts";
import { type Flag, flagName, THREADS_FLAG } from "../lib/cli/flags.ts";

/** A flag that so many commands define alike is described once. */
const SHARED_BY = 6;
const WIDTH = 100;

const GUIDES: Record<string, string> = {
  analyse: "analysis.md",
  sim: "simulation.md",
  solve: "solving.md",
  infer: "simulation.md#infer",
  eval: "gpu.md#providers",
  review: "review.md",
  encode: "encoding.md",
  selfplay: "matches.md",
  stats: "statistics.md",
  games: "formats.md",
  fetch: "commands.md#fetching-games",
  gcg2slog: "formats.md",
  play: "playing.md",
  serve: "analysis-board.md",
  site: "site.md",
  lexicon: "lexica.md",
  train: "training.md",
  bench: "performance.md",
  rom: "genesis.md",
};

interface Entry {
  readonly title: string;
  readonly command: Command;
  readonly flags: readonly { name: string; text: string }[];
}

function entriesOf(command: Command, above: string = ""): Entry[] {
  const title = above + command.name;
  const flags = Object.entries(command.flags ?? {}).map(([key, flag]) => (
    { name: flagName(key), text: describe(key, flag) }
  ));
  const below = (command.subcommands ?? []).flatMap((sub) => entriesOf(sub, `${title} `));
  return [{ title, command, flags }, ...below];
}

function describe(key: string, { placeholder, help }: Flag<unknown>): string {
  // That default is the count of this machine's cores.
  const text = help === THREADS_FLAG.threads.help ? "threads to use (default: all cores)" : help;
  const code = text.replace(
    /(?<![\w-])(--[a-z][a-z=\d-]*|\$[A-Z_]+|\.\/\S+\.ts)|\S*[*<[]\S*/g,
    "`$&`",
  );
  return `\`${[flagName(key), placeholder].join(" ").trim()}\`: ${code}`;
}

function wrapped(text: string, indent: string = ""): string {
  const lines = [""];
  for (const word of text.match(/(?:`[^`]*`|\S)+/g) ?? []) {
    if (lines.at(-1) === "") lines[0] = word;
    else if (`${lines.at(-1)} ${word}`.length <= WIDTH) lines.push(`${lines.pop()} ${word}`);
    else lines.push(indent + word);
  }
  return lines.join("\n");
}

const list = (items: readonly string[]): string =>
  items.map((item) => wrapped(`- ${item}`, "  ")).join("\n");

function sectionOf({ title, command, flags }: Entry, shared: ReadonlySet<string>): string[] {
  const guide = GUIDES[title] ? ` See the [guide](${GUIDES[title]}).` : "";
  const usage = command.run &&
    `Usage: \`tilepipe ${title} [flags] ${command.operands ?? ""}`.trim();
  const common = flags.filter(({ text }) => shared.has(text)).map(({ name }) => `\`${name}\``);
  return [
    `${title.includes(" ") ? "###" : "##"} ${title}`,
    wrapped(`${command.summary}.${guide}`),
    usage ? `${usage}\`` : "",
    command.run ? ["```sh", ...command.examples, "```"].join("\n") : "",
    list(flags.map(({ text }) => text).filter((text) => !shared.has(text))),
    common.length > 0 ? wrapped(`[Shared flags](#shared-flags): ${common.join(", ")}.`) : "",
  ].filter(Boolean);
}

export async function referencePage(): Promise<string> {
  const commands = await loadCommands();
  const entries = commands.flatMap((command) => entriesOf(command));
  const uses = Map.groupBy(entries.flatMap(({ flags }) => flags), ({ text }) => text);
  // Of those with one name, only the commonest.
  const common = [...uses.values()].filter(({ length }) => length >= SHARED_BY)
    .sort((a, b) => a.length - b.length);
  const shared = new Set(new Map(common.map(([{ name, text }]) => [name, text])).values());
  return [
    "# Reference of commands",
    "<!-- Made by `deno task manual reference` from the definitions in cmd/. Edit those. -->",
    "[Commands](commands.md) has the conventions that they all follow.",
    list(commands.map(({ name, summary }) => `[\`${name}\`](#${name}): ${summary}`)),
    "## Shared flags",
    "Each command's section says which of these it takes.",
    list([...shared].sort()),
    ...entries.flatMap((entry) => sectionOf(entry, shared)),
  ].join("\n\n") + "\n";
}
