/**
 * tilepipe as a library. docs/library.md has an example; anything not exported here may change.
 *
 * @module
 */

/** Input that cannot be used. Its message is one line for a person. */
export { InputError } from "./base/errors.ts";
/** A seeded source of chance. */
export { Random } from "./base/random.ts";

/** A dealt game and its rules. */
export { Game } from "./rules/game.ts";
export type { Move } from "./rules/move.ts";
export { moveFault } from "./rules/legality.ts";
export { formatMove, parseMoveOnBoard } from "./rules/notation.ts";
export type { Position } from "./rules/position.ts";
export { type Rules, STANDARD_RULES } from "./rules/rules.ts";
/** The tiles and rules of a lexicon's language: `rulesOf({ lexicon: "FRA24" })`. */
export { rulesOf } from "./game/setting.ts";

/** An engine is a lexicon, its leaves and the rules. `useWordMap` makes long jobs faster. */
export { type Engine, type EngineOptions, openEngine } from "./movegen/engine.ts";
export { generatorOf, type RatedMove } from "./movegen/generator.ts";
export { useWordMap } from "./movegen/word_map.ts";

/** Positions as CGP, and games as GCG and as records. */
export { formatCgp, parseCgp, positionOfCgp } from "./formats/cgp.ts";
export { positionsOfGame } from "./game/game_positions.ts";
export { type GameRecord, recordOfTranscript } from "./formats/game_record.ts";
export { readGcg } from "./formats/gcg/parse.ts";
export { readGames } from "./formats/read_games.ts";
export { formatGcg } from "./formats/gcg/write.ts";
export type { Transcript } from "./game/transcript.ts";

/** Simulation, inference and the solvers. */
export { inferLeave } from "./search/infer/inference.ts";
export { type SimOptions, Simulator } from "./search/sim/simulator.ts";
export { type Solution, Solver } from "./search/solve/solver.ts";
export { openWinTable } from "./evaluation/win_table.ts";
