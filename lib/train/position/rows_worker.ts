// Rebuilds the perceptron's training rows by replaying stored games.
import { crc32 } from "node:zlib";
import { Random } from "../../base/random.ts";
import { finalSpread } from "../../evaluation/evaluator.ts";
import { FEATURES, FeatureWriter } from "../../evaluation/features.ts";
import type { WinTable } from "../../evaluation/win_table.ts";
import { replayGame } from "../../formats/slog/decode.ts";
import { isStorable, type SlogGame } from "../../formats/slog/encode.ts";
import type { StartWorker } from "../../host/worker_messages.ts";
import type { Engine } from "../../movegen/engine.ts";
import { Luck, SHOWN_LUCK } from "../../rows/luck.ts";
import { RowMaker } from "../../rows/row_maker.ts";
import { type Chain, chainOf } from "../../rows/td.ts";
import { leaveAfter } from "../../rules/move.ts";
import { scorePlay } from "../../rules/scoring.ts";
import type { GameChunk } from "./plan.ts";
import { sourcesOf } from "./stored_games.ts";

export interface RowsSetup {
  readonly engine: Engine;
  readonly winTable: WinTable;
}

/** A row for each turn that did not end its game. */
export interface GameRows extends Chain {
  readonly inputs: Float32Array;
}

export const startWorker: StartWorker<RowsSetup, GameChunk, GameRows> = async (setup) => {
  const { rules } = setup.engine;
  if (isStorable(rules)) {
    const rowsOf = await slogReplayer(setup);
    return ({ games }) => rowsOf(games as SlogGame[]);
  }
  const maker = await RowMaker.open({ ...setup, encoder: "features" });
  return async ({ games, start }) => {
    const rows = await maker.rowsOf(sourcesOf(games, rules, start + 1));
    return { inputs: rows.features, ...chainOf(rows) };
  };
};

/** `RowMaker` samples the luck from other streams, with which a stored run would go on to another model. */
async function slogReplayer(
  { engine, winTable }: RowsSetup,
): Promise<(games: readonly SlogGame[]) => GameRows> {
  const writer = await FeatureWriter.open(engine, winTable);
  const draws = new Luck(engine);
  return (games) => {
    const inputs = new Float32Array(
      games.reduce((turns, game) => turns + game.turns, 0) * FEATURES,
    );
    const rows = { next: [] as number[], luck: [] as number[], finalSpreads: [] as number[] };
    for (const stored of games) {
      const random = new Random(crc32(stored.body));
      const lastRows = [-1, -1];
      let opponentLuck = 0;
      replayGame(stored, engine.rules, (game, move) => {
        const position = game.position();
        const score = move.kind === "play" ? scorePlay(game.rules, game.board, move) : 0;
        const rated = { move, score, equity: score };
        const luck = draws.of(leaveAfter(position.rack, move), game.bag, random);
        if (
          game.turns.length >= stored.eligibleStart && finalSpread(position, rated) === undefined
        ) {
          const row = rows.next.push(-1) - 1;
          if (lastRows[game.onTurn] >= 0) rows.next[lastRows[game.onTurn]] = row;
          lastRows[game.onTurn] = row;
          writer.write(position, [rated], inputs, row);
          rows.luck.push(luck - SHOWN_LUCK * opponentLuck);
          rows.finalSpreads.push(stored.scores[game.onTurn] - stored.scores[1 - game.onTurn]);
        }
        opponentLuck = luck;
      });
    }
    return { ...rows, inputs: inputs.subarray(0, rows.next.length * FEATURES) };
  };
}
