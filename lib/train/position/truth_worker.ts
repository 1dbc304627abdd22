// Makes one position of a Monte-Carlo truth, as those of positions/ were made.
import { Random } from "../../base/random.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import type { PositionRecord } from "../../formats/position_record.ts";
import { recordOfPosition } from "../../formats/position_record_writer.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Engine } from "../../movegen/engine.ts";
import { generatorOf } from "../../movegen/generator.ts";
import { copyBoard } from "../../rules/board.ts";
import { Game } from "../../rules/game.ts";
import { formatMove } from "../../rules/notation.ts";
import type { Position } from "../../rules/position.ts";
import { Rollouts } from "../../search/sim/rollout.ts";

/** The positions go from the opening to the endgame in so many steps, and then again. */
const STAGES = 22;

// Streams of chance. They are the same for every run, so that runs can be compared.
const [SEED, DEAL, ROLLOUTS] = [2026, 0, 1];

export interface TruthSetup {
  readonly engine: Engine;
  readonly winTable: WinTable;
  readonly rollouts: number;
}

/** The chance of winning after a position's best static move, with a draw as half. */
export interface TrueMove {
  readonly id: string;
  readonly cgp: string;
  /** The last turns, which a model reads and a CGP does not hold. */
  readonly history: PositionRecord["history"];
  readonly move: string;
  readonly truth: number;
}

export const startWorker: StartWorker<TruthSetup, number, TrueMove> = (setup) => {
  const { engine, winTable, rollouts } = setup;
  const generator = generatorOf(engine);
  return (index) => {
    const game = new Game(engine.rules, new Random(SEED, index, DEAL));
    const positions: Position[] = [];
    while (game.end === "unfinished") {
      const seen = game.position();
      positions.push({ ...seen, board: copyBoard(seen.board), history: seen.history.slice() });
      game.apply(generator.best(seen).move);
    }
    const turn = Math.floor(index % STAGES * (positions.length - 1) / STAGES);
    const position = positions[turn];
    const best = generator.best(position);
    const futures = new Rollouts(engine, winTable, position, best);
    const random = new Random(SEED, index, ROLLOUTS);
    let wins = 0;
    for (let played = 0; played < rollouts; played++) wins += futures.play(Infinity, random).win;
    const { cgp, history } = recordOfPosition(position, engine.lexicon.name);
    return {
      id: `game ${index + 1}, turn ${turn + 1}`,
      cgp,
      history,
      move: formatMove(engine.rules.tiles, best.move),
      truth: wins / rollouts,
    };
  };
};
