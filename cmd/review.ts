import { mergeSummaries, type PlayerSummary, reviewGame } from "../lib/analysis/review/game.ts";
import { playersTable, type TextTable, turnsTable } from "../lib/analysis/review/tables.ts";
import { REVIEW_DEFAULTS } from "../lib/analysis/review/turn.ts";
import { AnalysisService } from "../lib/analysis/service.ts";
import { anyText, decimal, wholeNumber } from "../lib/base/options.ts";
import { NO_INFER_FLAG, PLIES_FLAG, WIN_TABLE_FLAG } from "../lib/cli/analysis.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  FORMAT_FLAG,
  optionalFlag,
  switchFlag,
  THREADS_FLAG,
  valueFlag,
} from "../lib/cli/flags.ts";
import { forEachGame } from "../lib/cli/games.ts";
import { INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { reporter } from "../lib/cli/messages.ts";
import { wantsText, writeRecord } from "../lib/cli/output.ts";
import { checkOutput } from "../lib/cli/output_guard.ts";
import { openWinTable } from "../lib/evaluation/win_table.ts";
import { writeFile } from "../lib/host/files.ts";
import { drawResult } from "../lib/terminal/game.ts";
import { styled } from "../lib/terminal/style.ts";
import { drawTable } from "../lib/terminal/table.ts";
import { reportPage, reportSection } from "../lib/web/report/report.ts";

function draw({ headings, rows }: TextTable): string[] {
  return [...drawTable(headings, rows), ""];
}

const review = defineCommand({
  name: "review",
  summary: "Find each turn's mistakes in a game or a folder of games",
  operands: "[inputs...]",
  examples: [
    "tilepipe review game.gcg --lexicon NWL23 --html review.html",
    "tilepipe review archive/ --summary",
  ],
  flags: {
    html: optionalFlag("FILE", "also write a page with boards and a graph", anyText),
    summary: switchFlag("print only each player's figures over all the games"),
    top: valueFlag("N", "candidates at each turn", wholeNumber(1), REVIEW_DEFAULTS.top),
    ...PLIES_FLAG,
    iterations: valueFlag(
      "N",
      "for each candidate, at most",
      wholeNumber(1),
      REVIEW_DEFAULTS.iterations,
    ),
    time: valueFlag(
      "S",
      "seconds for each turn that is solved",
      decimal(0.001, 1e6),
      REVIEW_DEFAULTS.solverSeconds,
    ),
    infer: switchFlag("deal the opponent's rack by what their moves suggest (the default)"),
    ...NO_INFER_FLAG,
    seed: valueFlag("N", "chooses the rollouts", wholeNumber(0), REVIEW_DEFAULTS.seed),
    ...WIN_TABLE_FLAG,
    ...INPUT_FLAGS,
    ...ENGINE_FLAGS,
    ...THREADS_FLAG,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const { top, plies, iterations, time: solverSeconds, seed, threads } = flags;
    const settings = { top, plies, iterations, solverSeconds, seed, infers: !flags.noInfer };
    checkOutput("--html", flags.html, "html", inputs, flags);
    // A table of the user's own takes the network's place.
    const judging = flags.winTable === undefined
      ? {}
      : { winTable: await openWinTable(flags.winTable), openModel: () => undefined };
    using service = new AnalysisService({ threads, ...judging });
    const engines = new Engines(flags);
    const summaries = new Map<string, PlayerSummary>();
    const sections: string[] = [];
    let games = 0;
    await forEachGame(inputs, flags, async ({ transcript, lexicon, record }) => {
      const engine = await engines.open(transcript.rules, lexicon, Infinity);
      const review = await service.consult(
        engine,
        (analyst) => reviewGame(analyst, transcript, settings, reporter),
      );
      games++;
      mergeSummaries(summaries, review.players);
      if (flags.html !== undefined) sections.push(await reportSection(transcript, review));
      if (flags.summary) return;
      writeRecord(flags.format, { ...record(), review }, () => [
        styled("bold", `${drawResult(record())}  (${engine.lexicon.name})`),
        "",
        ...draw(turnsTable(review.turns, review.players.map(({ name }) => name))),
        ...draw(playersTable(review.players)),
      ]);
    });
    const players = [...summaries.values()];
    if (flags.summary || (games > 1 && wantsText(flags.format))) {
      writeRecord(
        flags.format,
        { type: "review", games, players },
        () => draw(playersTable(players)),
      );
    }
    if (flags.html !== undefined && games > 0) {
      await writeFile(flags.html, await reportPage(players, sections));
    }
  },
});

export default review;
if (import.meta.main) await runCommand(review);
