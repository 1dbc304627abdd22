import { checked } from "../lib/base/schema.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { FORMAT_FLAG } from "../lib/cli/flags.ts";
import { gameRecordOfInput } from "../lib/cli/games.ts";
import { forEachInput, INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { complain } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { factsOfRecord, factsOfTranscript } from "../lib/match/game_facts.ts";
import { Stats } from "../lib/match/stats.ts";
import { GivenStatsSchema } from "../lib/match/stats_schema.ts";
import { drawStats } from "../lib/terminal/stats.ts";

const stats = defineCommand({
  name: "stats",
  summary: "Sum up games, or merge summaries",
  operands: "[inputs...]",
  examples: [
    "tilepipe selfplay --games 1000 --player hasty --player greedy --pairs | tilepipe stats",
    "tilepipe stats archive/",
    "cat shard-*.jsonl | tilepipe stats",
  ],
  flags: { ...INPUT_FLAGS, ...FORMAT_FLAG },
  async run(flags, inputs): Promise<void> {
    const totals = new Stats();
    let unfinished = 0;
    await forEachInput(inputs, flags, (input) => {
      if ("transcript" in input) {
        if (input.transcript.end === "unfinished") unfinished++;
        else totals.addGame(factsOfTranscript(input.transcript));
      } else if (input.record.type === "stats") {
        totals.merge({ players: [], ...checked(GivenStatsSchema, input.record, "The summary") });
      } else {
        const record = gameRecordOfInput(input, flags.strict);
        if (record?.end === "unfinished") unfinished++;
        else if (record) totals.addGame(factsOfRecord(record, input.overrides));
      }
    });
    if (unfinished > 0) complain(`Left out ${unfinished} unfinished games`);
    const record = totals.record();
    writeRecord(flags.format, record, () => drawStats(record));
  },
});

export default stats;
if (import.meta.main) await runCommand(stats);
