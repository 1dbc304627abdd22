import { oneOf } from "../lib/base/options.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { optionalFlag } from "../lib/cli/flags.ts";
import { forEachGame } from "../lib/cli/games.ts";
import { INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { writeRecord, writeText } from "../lib/cli/output.ts";
import { formatGcg } from "../lib/formats/gcg/write.ts";
import { drawGame } from "../lib/terminal/game.ts";

const games = defineCommand({
  name: "games",
  summary: "Read games from GCG and .slog files, and write them in any form",
  operands: "[inputs...]",
  examples: [
    "tilepipe games game.gcg",
    "tilepipe games archive/ | jq -c 'select(.scores[0] > 500)' | tilepipe games --format gcg",
  ],
  flags: {
    format: optionalFlag(
      "json|text|gcg",
      "JSON lines, a score sheet, or GCG (default: text on a terminal)",
      oneOf("json", "text", "gcg"),
    ),
    ...INPUT_FLAGS,
  },
  async run(flags, inputs): Promise<void> {
    await forEachGame(inputs, flags, (game) => {
      if (flags.format === "gcg") return writeText(formatGcg(game.transcript));
      const record = game.record();
      writeRecord(flags.format, record, () => drawGame(record, game.transcript));
    });
  },
});

export default games;
if (import.meta.main) await runCommand(games);
