import { existsSync, statSync } from "node:fs";
import { Careers } from "../lib/analysis/review/career.ts";
import { GivenReviewSchema } from "../lib/analysis/review/record_schema.ts";
import { careerTables } from "../lib/analysis/review/tables.ts";
import { quote } from "../lib/base/errors.ts";
import { anyText } from "../lib/base/options.ts";
import { checked } from "../lib/base/schema.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { FORMAT_FLAG, repeatedFlag, switchFlag } from "../lib/cli/flags.ts";
import { gameRecordOfInput } from "../lib/cli/games.ts";
import { admit, forEachInput, INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { complain } from "../lib/cli/messages.ts";
import { writeRecord } from "../lib/cli/output.ts";
import { hasResult } from "../lib/formats/concession.ts";
import { Census } from "../lib/match/census.ts";
import { factsOfRecord, factsOfTranscript } from "../lib/match/game_facts.ts";
import { GivenStatsSchema } from "../lib/match/stats_schema.ts";
import { drawTextTables } from "../lib/terminal/review.ts";
import { drawStats } from "../lib/terminal/stats.ts";

/** A file or folder that is named twice, by any path, is read once. */
function withoutRepeats(paths: readonly string[]): string[] {
  const seen = new Set<string>();
  return paths.filter((path) => {
    if (path === "-" || /^\/(dev|proc)\//.test(path) || !existsSync(path)) return true;
    const { dev, ino } = statSync(path, { bigint: true });
    const isNew = !seen.has(`${dev} ${ino}`);
    seen.add(`${dev} ${ino}`);
    if (!isNew) complain(`Left out ${quote(path)}, which is given twice`);
    return isNew;
  });
}

const stats = defineCommand({
  name: "stats",
  summary: "Sum up games, or merge summaries",
  operands: "[inputs...]",
  examples: [
    "tilepipe selfplay --games 1000 --player hasty --player greedy --pairs | tilepipe stats",
    "tilepipe stats archive/",
    "tilepipe stats archive/ --player hasty",
    "cat shard-*.jsonl | tilepipe stats",
  ],
  flags: {
    player: repeatedFlag(
      "NAME",
      "that person's record, in whichever seat; give it again for another of their names",
      anyText,
    ),
    unique: switchFlag("count a game once, however often it is given"),
    ...INPUT_FLAGS,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const census = new Census(flags);
    const careers = new Careers();
    await forEachInput(withoutRepeats(inputs), flags, (input) => {
      const { place } = input;
      if ("transcript" in input) {
        if (!admit(input.transcript, input.placeOf, flags.strict)) return;
        const { header, end } = input.transcript;
        const facts = hasResult({ ...header, end })
          ? factsOfTranscript(input.transcript)
          : undefined;
        census.addGame(place, header.players, facts);
      } else if (input.record.type === "stats") {
        census.addSummary(place, checked(GivenStatsSchema, input.record, "The summary"));
      } else if (input.record.type !== "review") {
        const game = gameRecordOfInput(input, flags.strict);
        if (!game) return;
        const facts = hasResult(game) ? factsOfRecord(game, input.overrides) : undefined;
        if (flags.player.length > 0 && "review" in game) {
          careers.add(game, checked(GivenReviewSchema, game, "The game").review.turns);
        }
        census.addGame(place, game.players, facts);
      }
    });
    const { record, remarks } = census.result();
    for (const remark of remarks) complain(remark);
    const review = careers.of(record.playerNames ?? []);
    writeRecord(flags.format, { ...record, review }, () => [
      ...drawStats(record),
      ...review ? ["", ...drawTextTables(careerTables(review))] : [],
    ]);
  },
});

export default stats;
if (import.meta.main) await runCommand(stats);
