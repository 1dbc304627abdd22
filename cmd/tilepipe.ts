// Dispatches to one command, and loads no other.
import { quote } from "../lib/base/errors.ts";
import { suggestion } from "../lib/base/suggest.ts";
import { exitWith, runCommand } from "../lib/cli/command.ts";
import { complain } from "../lib/cli/messages.ts";
import { outliveSizeLimit, writeText } from "../lib/cli/output.ts";
import { COMMAND_NAMES, loadCommand, loadCommands, OTHER_SPELLINGS } from "./commands.ts";

async function overview(): Promise<string> {
  const commands = await loadCommands();
  return [
    "Usage: tilepipe COMMAND [options]",
    "",
    ...commands.map(({ name, summary }) => `  ${name.padEnd(13)}${summary}`),
    "",
    "Examples:",
    "  tilepipe selfplay --games 1000 --player hasty --player greedy --pairs | tilepipe stats",
    "  tilepipe movegen --help",
    "",
  ].join("\n");
}

async function version(): Promise<string> {
  const address = new URL("../deno.json", import.meta.url).href;
  return (await import(address, { with: { type: "json" } })).default.version;
}

async function main([name = "--help", ...args]: string[]): Promise<void> {
  if (name === "help" && args.length > 0) return await main([...args, "--help"]);
  name = OTHER_SPELLINGS.get(name) ?? name;
  if (COMMAND_NAMES.includes(name)) return await runCommand(await loadCommand(name), args);
  if (["--help", "-h", "help"].includes(name)) return writeText(await overview());
  if (["--version", "-V"].includes(name)) return writeText(`tilepipe ${await version()}\n`);
  complain(`Unknown command ${quote(name)}${suggestion(name, COMMAND_NAMES)}`);
  Deno.exit(2);
}

if (import.meta.main) {
  // Before any command is loaded, since Deno writes to its own caches as it loads one.
  outliveSizeLimit();
  await main(Deno.args).catch(exitWith);
}
