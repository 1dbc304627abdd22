import { phoniesIn, type PlayedMove, playedMoveOf, rankingFault } from "../lib/analysis/played.ts";
import { analysisFields } from "../lib/analysis/record.ts";
import { AnalysisService } from "../lib/analysis/service.ts";
import { InputError } from "../lib/base/errors.ts";
import { decimal, oneOf, wholeNumber } from "../lib/base/options.ts";
import { MOVE_FLAG, NO_INFER_FLAG, PLIES_FLAG, secondsLeft } from "../lib/cli/analysis.ts";
import { defineCommand, runCommand } from "../lib/cli/command.ts";
import { Engines } from "../lib/cli/engines.ts";
import {
  ENGINE_FLAGS,
  FORMAT_FLAG,
  optionalFlag,
  THREADS_FLAG,
  valueFlag,
} from "../lib/cli/flags.ts";
import { Searches } from "../lib/cli/interrupt.ts";
import { LiveLines } from "../lib/cli/live.ts";
import { MODEL_FLAGS, modelOf } from "../lib/cli/models.ts";
import { wantsText, writeRecord } from "../lib/cli/output.ts";
import { forEachPosition, type InputPosition, POSITION_FLAGS } from "../lib/cli/positions.ts";
import type { Model } from "../lib/evaluation/model.ts";
import { lexiconCaveat } from "../lib/game/lexicon_choice.ts";
import { countExchanged, namedMoves } from "../lib/game/named_move.ts";
import type { Engine } from "../lib/movegen/engine.ts";
import type { Move } from "../lib/rules/move.ts";
import { formatMove, parseMoveOnBoard } from "../lib/rules/notation.ts";
import { bagSize } from "../lib/rules/position.ts";
import { isAmong } from "../lib/search/sim/candidates.ts";
import { OPPONENTS } from "../lib/search/solve/opponents.ts";
import { drawFullAnalysis, drawRanking } from "../lib/terminal/analysis.ts";

const DEFAULT_SECONDS = 3;

/** The move that the record says was made or, if it cannot be ranked, a clause that says why. */
function playedIn(
  engine: Engine,
  { record, position }: InputPosition,
): PlayedMove | string | undefined {
  if (typeof record.played !== "string") return undefined;
  const { played: text } = record;
  const unranked = (fault: string): string =>
    `the move played, ${text}, is not ranked: ${
      fault.replace(/^./, (first) => first.toLowerCase())
    }`;
  try {
    const move: Move = countExchanged(text)
      ? { kind: "exchange", tiles: [] }
      : parseMoveOnBoard(position.rules.tiles, position.board, text);
    const fault = rankingFault(position, move);
    return fault
      ? unranked(fault)
      : playedMoveOf(engine, position, move, record.withdrawn === true);
  } catch (error) {
    if (error instanceof InputError) return unranked(error.message);
    throw error;
  }
}

const command = defineCommand({
  name: "analyse",
  needs: ["ffi"],
  summary: "Give the best moves of a position and why, in any phase of the game",
  operands: "[inputs...]",
  examples: [
    "tilepipe analyse --rack aeinrst",
    "tilepipe analyse --after '8G CAT' --after=-3 --rack 'eeilnr?'",
    "tilepipe analyse game.gcg --turn 12 --time 10 --move '8d word'",
  ],
  flags: {
    time: optionalFlag(
      "S",
      `seconds for each position, at most (default: ${DEFAULT_SECONDS})`,
      decimal(0.001, 1e6),
    ),
    top: valueFlag("N", "how many of the best moves to rank", wholeNumber(1), 5),
    ...MOVE_FLAG,
    why: valueFlag(
      "N",
      "as text, draw the replies to so many of the best moves",
      wholeNumber(0),
      1,
    ),
    iterations: optionalFlag(
      "N",
      "rollouts of each move, at most; without --time, a simulation then repeats exactly",
      wholeNumber(1),
    ),
    ...PLIES_FLAG,
    opponent: optionalFlag(
      OPPONENTS.join("|"),
      "in a pre-endgame, the opponent sees every tile, or plays static moves (default: by the bag)",
      oneOf(...OPPONENTS),
    ),
    ...NO_INFER_FLAG,
    seed: valueFlag("N", "chooses the rollouts", wholeNumber(0), 0),
    ...MODEL_FLAGS,
    ...POSITION_FLAGS,
    ...ENGINE_FLAGS,
    ...THREADS_FLAG,
    ...FORMAT_FLAG,
  },
  async run(flags, inputs): Promise<void> {
    const { iterations, plies, opponent, seed, threads } = flags;
    const engines = new Engines(flags);
    const openModel = flags.model === undefined
      ? undefined
      : (engine: Engine): Promise<Model> => modelOf(engine, flags);
    using service = new AnalysisService({ threads, openModel });
    const searches = new Searches();
    const live = wantsText(flags.format) ? new LiveLines() : undefined;
    await forEachPosition(inputs, flags, (input) =>
      searches.run(async () => {
        const { position, record } = input;
        const began = performance.now();
        const engine = await engines.forPosition(input, bagSize(position) > 0 ? Infinity : 0);
        const named = namedMoves(engine, position, flags.move, true);
        const phoniesOf = (move: Move): string[] | undefined => phoniesIn(engine, position, move);
        const found = playedIn(engine, input);
        const played = typeof found === "string" ? undefined : found;
        const caveats = [lexiconCaveat(input.choice), found].filter((clause) =>
          typeof clause === "string"
        );
        const ranked = played && !isAmong(named, played.rated) ? [...named, played.rated] : named;
        const seconds = secondsLeft(flags.time ?? DEFAULT_SECONDS, began);
        const analysis = await service.analyse(engine, position, {
          ...flags.time === undefined && iterations !== undefined
            ? { solverSeconds: seconds }
            : { seconds },
          ...{
            iterations,
            plies,
            opponent,
            seed,
            infers: !flags.noInfer,
            explains: true,
            signal: searches.signal,
          },
          // A phony that ranks high must not crowd out a legal move.
          top: flags.top + ranked.filter(({ move }) => phoniesOf(move)).length,
          named: ranked,
          onAnswer: live && ((early) =>
            live.show(() =>
              drawRanking(analysisFields(position, early, { played, phoniesOf }).moves)
            )),
        });
        live?.clear();
        const analysed = {
          ...record,
          ...analysisFields(position, analysis, { played, phoniesOf, caveats }),
        };
        const names = named.map(({ move }) => formatMove(position.rules.tiles, move));
        writeRecord(flags.format, analysed, () =>
          drawFullAnalysis(analysed, position, flags.why, names));
      }));
  },
});

export default command;
if (import.meta.main) await runCommand(command);
