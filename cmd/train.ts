import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { position } from "./train/position.ts";
import { probes } from "./train/probes.ts";
import { leaves, winTable } from "./train/tables.ts";

const train = defineCommand({
  name: "train",
  summary: "Learn leave values, a win table or a network from self-play",
  examples: ["tilepipe train leaves --lexicon NWL23 --run runs/leaves"],
  subcommands: [position, leaves, winTable, ...probes],
});

export default train;
if (import.meta.main) await runCommand(train);
