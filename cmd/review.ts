import { once } from "node:events";
import { annotated } from "../lib/analysis/review/annotate.ts";
import { Archive } from "../lib/analysis/review/archive.ts";
import { reviewGame } from "../lib/analysis/review/game.ts";
import { defaultsWithTime, REVIEW_DEFAULTS } from "../lib/analysis/review/turn.ts";
import { AnalysisService } from "../lib/analysis/service.ts";
import { UsageError } from "../lib/base/errors.ts";
import { anyText, decimal, oneOf, wholeNumber } from "../lib/base/options.ts";
import { counted } from "../lib/base/text.ts";
import { NO_INFER_FLAG, PLIES_FLAG, WIN_TABLE_FLAG } from "../lib/cli/analysis.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  optionalFlag,
  repeatedFlag,
  switchFlag,
  THREADS_FLAG,
  valueFlag,
} from "../lib/cli/flags.ts";
import { attempt, forEachInput, INPUT_FLAGS } from "../lib/cli/inputs.ts";
import { interruption } from "../lib/cli/interrupt.ts";
import { type JudgedGame, Lexica } from "../lib/cli/lexicon_choice.ts";
import { complain, leaveOut, listLeftOut, reporter } from "../lib/cli/messages.ts";
import { MODEL_FLAGS, modelOf } from "../lib/cli/models.ts";
import { wantsText, writeRecord, writeText } from "../lib/cli/output.ts";
import { checkOutput } from "../lib/cli/output_guard.ts";
import type { Model } from "../lib/evaluation/model.ts";
import { openWinTable } from "../lib/evaluation/win_table.ts";
import { formatGcg } from "../lib/formats/gcg/write.ts";
import { describeLexicon } from "../lib/game/lexicon_choice.ts";
import { describeFound, PlayerSearch } from "../lib/game/player_names.ts";
import { writeFile } from "../lib/host/files.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import { drawReview, drawReviewSummary } from "../lib/terminal/review.ts";
import type { ReviewedGame } from "../lib/web/report/game.ts";
import { reportPage } from "../lib/web/report/report.ts";

/** Who is meant can depend on the last game, so all are read first. */
function namesOfPlayer(typed: readonly string[], games: readonly JudgedGame[]): string[] {
  const search = new PlayerSearch(typed);
  for (const { transcript } of games) search.see(transcript.header.players);
  const found = search.find();
  complain(describeFound(found));
  return found.names;
}

function whyNotTheirs({ place, transcript }: JudgedGame): string {
  const [first, second] = transcript.header.players.map(({ name }) => name);
  return `${place}: A game of ${first} and ${second}, and --player names neither or both`;
}

const review = defineCommand({
  name: "review",
  needs: ["ffi"],
  summary: "Find each turn's mistakes in a game or a folder of games",
  operands: "[inputs...]",
  examples: [
    "tilepipe review game.gcg --lexicon NWL23 --html review.html",
    "tilepipe review archive/ --player 'your name' --summary",
    "tilepipe review game.gcg --format gcg > annotated.gcg",
  ],
  flags: {
    html: optionalFlag("FILE", "also write a page with boards and a graph", anyText),
    summary: switchFlag("print only each player's figures over all the games"),
    player: repeatedFlag(
      "NAME",
      "review only that person's turns, in whichever seat, and give their record",
      anyText,
    ),
    top: valueFlag("N", "candidates at each turn", wholeNumber(1), REVIEW_DEFAULTS.top),
    ...PLIES_FLAG,
    iterations: valueFlag(
      "N",
      "for each candidate, at most",
      wholeNumber(1),
      REVIEW_DEFAULTS.iterations,
    ),
    time: optionalFlag(
      "S",
      `seconds for each turn that is solved (default: ${REVIEW_DEFAULTS.solverSeconds}, or ` +
        `up to ${REVIEW_DEFAULTS.preEndgameSeconds} with tiles in the bag)`,
      decimal(0.001, 1e6),
    ),
    infer: switchFlag("deal the opponent's rack by what their moves suggest (the default)"),
    ...NO_INFER_FLAG,
    seed: valueFlag("N", "chooses the rollouts", wholeNumber(0), REVIEW_DEFAULTS.seed),
    ...WIN_TABLE_FLAG,
    ...MODEL_FLAGS,
    ...INPUT_FLAGS,
    ...ENGINE_FLAGS,
    ...THREADS_FLAG,
    format: optionalFlag(
      "json|text|gcg",
      "JSON lines, tables, or the game with the findings as notes (default: text on a terminal)",
      oneOf("json", "text", "gcg"),
    ),
  },
  async run(flags, inputs): Promise<void> {
    const { top, plies, iterations, time, seed, threads } = flags;
    const signal = interruption();
    const stopped = once(signal, "abort");
    const settings = {
      ...defaultsWithTime(time),
      ...{ top, plies, iterations, seed, infers: !flags.noInfer, signal },
      sharesThreads: true,
    };
    if (flags.summary && flags.format === "gcg") {
      throw new UsageError("A summary cannot be written as GCG");
    }
    checkOutput("--html", flags.html, "html", inputs, flags);
    // A table of the user's own takes the network's place.
    const judging = flags.winTable === undefined
      ? {}
      : { winTable: await openWinTable(flags.winTable), openModel: () => undefined };
    const chosen = (flags.model ?? flags.provider) !== undefined &&
      { openModel: (engine: Engine): Promise<Model> => modelOf(engine, flags) };
    using service = new AnalysisService({ threads, ...judging, ...chosen });
    const engines = new Engines(flags);
    const lexica = new Lexica();
    const games: ReviewedGame[] = [];
    const refused = listLeftOut();
    let archive = new Archive();

    const reviewOne = async ({ place, transcript, choice, record }: JudgedGame): Promise<void> => {
      const seat = archive.seatIn(transcript);
      if (flags.player.length > 0 && seat === undefined) return;
      lexica.warnIfDoubtful(choice, place);
      const engine = await engines.open(transcript.rules, choice.lexicon, Infinity);
      const review = await service.consult(
        engine,
        (analyst) => reviewGame(analyst, transcript, { ...settings, seat }, reporter),
      );
      signal.throwIfAborted();
      archive.add(transcript, review, choice);
      if (flags.html !== undefined) games.push({ transcript, review, choice, seat });
      if (flags.format === "gcg") {
        writeText(
          formatGcg(annotated(transcript, review, describeLexicon(choice.lexicon, choice.source))),
        );
      } else if (!flags.summary) {
        writeRecord(
          flags.format,
          { ...record(), review },
          () => drawReview(record(), review, choice, seat),
        );
      }
    };

    const held: JudgedGame[] = [];
    const reviewAll = async (): Promise<void> => {
      await forEachInput(inputs, flags, async (input) => {
        // An earlier review's summary says nothing that its games do not.
        if ("record" in input && input.record.type === "review") return;
        const game = await lexica.game(input, flags.strict);
        if (game && flags.player.length > 0) held.push(game);
        else if (game) await reviewOne(game);
      });
      if (held.length > 0) archive = new Archive(namesOfPlayer(flags.player, held));
      for (const game of held) await attempt(game.place, () => reviewOne(game));
    };
    // The work may be waiting on a pipe, where it would not hear the signal.
    await Promise.race([stopped, reviewAll()]);

    const summary = { ...archive.record(), interrupted: signal.aborted || undefined };
    if (signal.aborted) {
      leaveOut(`Interrupted after ${counted(summary.games, "game")}; the rest are not reviewed`);
    }
    if (signal.aborted && summary.games === 0) return;
    const isWanted = flags.summary || summary.player ||
      (summary.games > 1 && wantsText(flags.format));
    if (isWanted && flags.format !== "gcg") {
      writeRecord(flags.format, summary, () => drawReviewSummary(summary, !flags.summary));
    }
    if (flags.html !== undefined && summary.games > 0) {
      const others = held.filter(({ transcript }) => archive.seatIn(transcript) === undefined);
      const page = reportPage({
        summary,
        games,
        leftOut: [...refused, ...others.map(whyNotTheirs)],
      });
      await writeFile(flags.html, ReadableStream.from(page).pipeThrough(new TextEncoderStream()));
    }
  },
});

export default review;
if (import.meta.main) await runCommand(review);
