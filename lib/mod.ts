/**
 * tilepipe as a library. `openToolkit` gives one object that checks words, finds moves, analyses and
 * reviews; `playMatch` and `playGames` run bots against each other. docs/library.md is the guide.
 * Anything that is not exported here may change.
 *
 * ```ts
 * using kit = await openToolkit();
 * const position = kit.position("AEINRST");
 * const [best] = (await kit.analyse(position)).moves;
 * const advice = `${kit.label(position, best.move)} wins ${best.win} of games`;
 * ```
 *
 * @module
 */

// All that most programs need.
export { openToolkit } from "./library/open.ts";
export { Toolkit } from "./players/toolkit/toolkit.ts";
export type { Bot } from "./players/toolkit/bot.ts";
export { playGames, playMatch } from "./library/matches.ts";
export { gamesInFile } from "./library/game_files.ts";
export { readGames } from "./formats/read_games.ts";
export { formatGcg } from "./formats/gcg/write.ts";
export { Game } from "./rules/game.ts";
export { InputError } from "./base/errors.ts";
export { Random } from "./base/random.ts";

// The parts beneath a toolkit.
export { STANDARD_RULES } from "./rules/rules.ts";
export { rulesOf } from "./game/setting.ts";
export { openEngine } from "./movegen/engine.ts";
export { generatorOf } from "./movegen/generator.ts";
export { useWordMap } from "./movegen/word_map.ts";
export { moveFault } from "./rules/legality.ts";
export { formatMove, parseMoveOnBoard } from "./rules/notation.ts";
export { formatCgp, parseCgp, positionOfCgp } from "./formats/cgp.ts";
export { positionsOfGame } from "./game/game_positions.ts";
export { recordOfTranscript } from "./formats/game_record.ts";
export { readGcg } from "./formats/gcg/parse.ts";
export { beliefsOf, inferLeave } from "./search/infer/inference.ts";
export { Simulator } from "./search/sim/simulator.ts";
export { Solver } from "./search/solve/solver.ts";
export { openWinTable } from "./evaluation/win_table.ts";

// The types of all these.
export type * from "./library/types.ts";
