// Every type that a program can reach from the library's functions, layer by layer.
export type { Reporter } from "../base/reporter.ts";

export type { Bag } from "../rules/bag.ts";
export type { Board } from "../rules/board.ts";
export type { EndAdjustment, GameEnd, Seat } from "../rules/ending.ts";
export type { Turn } from "../rules/game.ts";
export type { Layout } from "../rules/layout.ts";
export type { WordJudge } from "../rules/legality.ts";
export type { Exchange, Move, Pass, Play } from "../rules/move.ts";
export type { PastTurn, Position } from "../rules/position.ts";
export type { Rack } from "../rules/rack.ts";
export type { EndScoring, Rules, Variant } from "../rules/rules.ts";
export type { Tile, TileSet } from "../rules/tiles.ts";

export type { Lexicon } from "../lexicon/lexicon.ts";
export type { Engine, EngineOptions } from "../movegen/engine.ts";
export type { MoveGenerator, RatedMove } from "../movegen/generator.ts";

export type { GamePosition } from "../game/game_positions.ts";
export type { Overrides, Setting } from "../game/setting.ts";
export type {
  Action,
  GameEvent,
  GameHeader,
  PlayerRecord,
  Transcript,
  Warning,
} from "../game/transcript.ts";
export type { Cgp } from "../formats/cgp.ts";
export type { GameRecord } from "../formats/game_record.ts";

export type { WinTable } from "../evaluation/win_table.ts";
export type { InferenceOptions, Posterior, WeightedLeave } from "../search/infer/inference.ts";
export type { Beliefs } from "../search/sim/rollout.ts";
export type { SimSetup } from "../search/sim/sim_worker.ts";
export type { SimOptions } from "../search/sim/simulator.ts";
export type { StopRule } from "../search/sim/stopping.ts";
export type { Mean, SimTally } from "../search/sim/tally.ts";
export type {
  DealResult,
  Opponent,
  Solution,
  SolvedMove,
  SolveOptions,
} from "../search/solve/solution.ts";
export type { Method } from "../analysis/analysis.ts";
export type { GameReview } from "../analysis/review/game.ts";

export type { Player, PlayerClock, TurnLimits } from "../players/player.ts";
export type * from "../players/toolkit/types.ts";
export type { StatsRecord } from "../match/stats.ts";
export type { MatchOptions, TestOptions } from "./matches.ts";
