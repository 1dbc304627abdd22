import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { FORMAT_FLAG } from "../lib/cli/flags.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { forEveryPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import { drawAnalysis } from "../lib/terminal/moves.ts";

const positions = defineCommand({
  name: "positions",
  summary: "Print the position before each turn of a game",
  operands: "[inputs...]",
  examples: [
    "tilepipe positions game.gcg --turn 12 | tilepipe movegen --top 10",
    "tilepipe selfplay --games 100 | tilepipe positions | jq -r .cgp",
  ],
  flags: { ...POSITION_FLAGS, ...FORMAT_FLAG },
  async run(flags, inputs): Promise<void> {
    await forEveryPosition(inputs, flags, ({ record, position }) => {
      writeRecord(flags.format, record, () => drawAnalysis(record, position, []));
    });
  },
});

export default positions;
if (import.meta.main) await runCommand(positions);
