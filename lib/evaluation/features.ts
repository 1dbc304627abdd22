// The model's input: the state after a move and before the draw, from the mover's side.
// columns.ts says what each column means. The board reader's kernel works out most of them.
import { clamp } from "../base/numbers.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../movegen/generator.ts";
import { type Board, emptyBoard, placePlay } from "../rules/board.ts";
import { leaveAfter, placedCount } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, type PastTurn, type Position } from "../rules/position.ts";
import { RACK_SIZE } from "../rules/rack.ts";
import { pointsOf } from "../rules/tiles.ts";
import { leadOf, seenBy, stateOf, takeTurn } from "../rules/turn.ts";
import { BoardReader } from "./board_reader.ts";
import { AT, FEATURES, LEAD_SCALE, LOGIT_SCALE, SLOPE_SCALE } from "./columns.ts";
import { winChance, type WinTable } from "./win_table.ts";

export { FEATURES };

/** By column, for the baseline's three. */
export const BASELINE_SCALES = [LOGIT_SCALE, SLOPE_SCALE, LEAD_SCALE] as const;

/** Raise it whenever the same state would give other numbers. */
export const FEATURE_VERSION = 1;

const LEAST_CHANCE = 1e-4;

/** Of winning with this lead and the opponent to move. */
function logitAt(table: WinTable, lead: number, unseen: number): number {
  const theirs = clamp(winChance(table, -lead, unseen), LEAST_CHANCE, 1 - LEAST_CHANCE);
  return -Math.log(theirs / (1 - theirs));
}

export class FeatureWriter {
  readonly #engine: Engine;
  readonly #winTable: WinTable;
  readonly #boards: BoardReader;
  readonly #spare: Board;

  /** The engine must have its word map. */
  static async open(engine: Engine, winTable: WinTable): Promise<FeatureWriter> {
    return new FeatureWriter(engine, winTable, await BoardReader.open(engine));
  }

  private constructor(engine: Engine, winTable: WinTable, boards: BoardReader) {
    this.#engine = engine;
    this.#winTable = winTable;
    this.#boards = boards;
    this.#spare = emptyBoard(engine.rules.layout);
  }

  /** One row for each move, from `firstRow` on, `stride` numbers apart. No move may end the game. */
  write(
    position: Position,
    moves: readonly RatedMove[],
    rows: Float32Array,
    firstRow: number,
    stride: number = FEATURES,
  ): void {
    const boards = this.#boards;
    const { board, rules, scorelessTurns } = position;
    const isEndgame = bagSize(position) === 0;
    const last = position.history.at(-1);
    boards.setPosition(position);
    if (isEndgame && moves.length > 2) generatorOf(this.#engine).pin(board);
    for (let first = 0, count = 0; first < moves.length; first += count) {
      count = boards.setMoves(moves, first);
      for (let left = count; left > 0; left--) {
        const index = first + boards.next();
        const { move, score } = moves[index];
        const start = (firstRow + index) * stride;
        rows.set(boards.row, start);
        rows[start + AT.score] = Math.min(score, 100) / 50;
        if (move.kind !== "play") {
          rows[start + AT.scoreless] = (scorelessTurns + 1) / rules.scorelessLimit;
        }
        if (last) writeLastTurn(last, rows, start);
        if (isEndgame) writeEndgame(this.#engine, this.#spare, position, moves[index], rows, start);
        else {
          const lead = leadOf(position) + score + boards.leaveValue;
          writeStanding(this.#winTable, lead, boards.unseenByOpponent, rows, start);
        }
      }
    }
  }
}

function writeLastTurn(last: PastTurn, rows: Float32Array, start: number): void {
  if (last.kind === "play") {
    rows[start + AT.lastTilesPlayed + Math.min(RACK_SIZE, placedCount(last.play))] = 1;
    rows[start + AT.lastScore] = Math.min(last.score, 60) / 40;
  } else if (last.kind === "exchange") {
    rows[start + AT.lastTilesPlayed] = 1;
    rows[start + AT.lastExchanged] = last.count / RACK_SIZE;
  } else rows[start + AT.lastPassed] = 1;
}

function writeStanding(
  table: WinTable,
  lead: number,
  unseen: number,
  rows: Float32Array,
  start: number,
): void {
  const slope = (logitAt(table, lead + 25, unseen) - logitAt(table, lead - 25, unseen)) / 50;
  writeBaseline(rows, start, logitAt(table, lead, unseen), slope, lead);
}

/**
 * With the bag empty both racks are known, so what the board offers is not a matter of chance: it
 * is the opponent's best static reply, and the mover's best static move after that.
 */
function writeEndgame(
  engine: Engine,
  spare: Board,
  position: Position,
  rated: RatedMove,
  rows: Float32Array,
  start: number,
): void {
  const leave = leaveAfter(position.rack, rated.move);
  const state = stateOf(position, [leave, endgameOpponentRack(position)], [], spare);
  const { racks, rules } = state;
  if (rated.move.kind === "play") placePlay(state.board, rated.move);
  state.scores[0] += rated.score;
  state.onTurn = 1;
  for (const seat of [1, 0]) {
    const { move, score } = generatorOf(engine).best(seenBy(state, []));
    if (move.kind !== "play") rows[start + (seat === 0 ? AT.moverStuck : AT.opponentStuck)] = 1;
    // Passes are not taken to end the game.
    state.scorelessTurns = state.passes = -1;
    takeTurn(state, move, score);
    if (state.end !== "unfinished") break;
  }
  const [own, theirs] = racks.map((rack) => pointsOf(rules.tiles, rack));
  const isOver = state.end !== "unfinished";
  for (const tile of racks[0]) rows[start + AT.leaveTiles + tile] += 1;
  rows[start + AT.moverTilesLeft] = racks[0].length / 3;
  rows[start + AT.opponentTilesLeft] = racks[1].length / 3;
  rows[start + AT.moverPointsLeft] = own / 6;
  rows[start + AT.opponentPointsLeft] = theirs / 6;
  rows[start + (isOver ? AT.over : AT.notOver)] = 1;
  // Otherwise the opponent is to move, and most often goes out.
  const lead = leadOf(state) - (isOver ? 0 : own + 2 * theirs);
  const slope = isOver ? 0.5 : 0.15;
  writeBaseline(rows, start, clamp(slope * lead, -9, 9), slope, lead);
}

function writeBaseline(
  rows: Float32Array,
  start: number,
  logit: number,
  slope: number,
  lead: number,
): void {
  rows[start + AT.logit] = logit * LOGIT_SCALE;
  rows[start + AT.slope] = slope * SLOPE_SCALE;
  rows[start + AT.lead] = lead * LEAD_SCALE;
  rows[start + AT.standing] = Math.tanh(logit);
  rows[start + AT.wideStanding] = Math.tanh(logit / 3);
  rows[start + AT.closeness] = Math.exp(-logit * logit);
  rows[start + AT.farAhead] = logit > 1 ? Math.tanh(logit - 1) : 0;
  rows[start + AT.farBehind] = logit < -1 ? Math.tanh(-logit - 1) : 0;
}
