import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { GAME_FORMAT_FLAG, writeGame } from "../lib/cli/game_output.ts";
import { forEachGame } from "../lib/cli/games.ts";
import { INPUT_FLAGS } from "../lib/cli/inputs.ts";

const games = defineCommand({
  name: "games",
  summary: "Read games from GCG, Woogles JSON and .slog files, and write them in any form",
  operands: "[inputs...]",
  examples: [
    "tilepipe games game.gcg",
    "tilepipe games archive/ | jq -c 'select(.scores[0] > 500)' | tilepipe games --format gcg",
  ],
  flags: { ...GAME_FORMAT_FLAG, ...INPUT_FLAGS },
  async run(flags, inputs): Promise<void> {
    await forEachGame(inputs, flags, (game) => writeGame(flags.format, game));
  },
});

export default games;
if (import.meta.main) await runCommand(games);
