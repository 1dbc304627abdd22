import { oneOf } from "../lib/base/options.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { completionScript, SHELLS } from "../lib/cli/completions.ts";
import { writeText } from "../lib/cli/output.ts";
import { loadCommands } from "./commands.ts";

const completions = defineCommand({
  name: "completions",
  summary: `Print a script that completes commands and flags in ${SHELLS.join(", ")}`,
  operands: "<shell>",
  examples: [
    "source <(tilepipe completions bash)",
    "tilepipe completions fish > ~/.config/fish/completions/tilepipe.fish",
  ],
  async run(_, [shell]): Promise<void> {
    writeText(completionScript(oneOf(...SHELLS)(shell), await loadCommands()));
  },
});

export default completions;
// Not awaited: the command loads this module, which must first finish loading.
if (import.meta.main) runCommand(completions);
