// The model's input: the state after a move and before the draw, from the mover's side.
import { clamp } from "../base/numbers.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../movegen/generator.ts";
import { leaveValue } from "../movegen/leave_table.ts";
import { type Board, copyBoard, placePlay } from "../rules/board.ts";
import { leaveAfter, placedCount } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, type Position, unseenCounts } from "../rules/position.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { MAX_LETTERS, pointsOf } from "../rules/tiles.ts";
import { leadOf, seenBy, stateOf, takeTurn } from "../rules/turn.ts";
import { BOARD_FEATURES, BoardReader } from "./board_reader.ts";
import { LeaveReader } from "./leave_context.ts";
import { winChance, type WinTable } from "./win_table.ts";

/** Raise it whenever the same state would give other numbers. */
export const FEATURE_VERSION = 1;

const BLOCKS = {
  /** The logit of the win table's chance, its slope for one point, and the spread that it assumes. */
  baseline: 3,
  standing: 5,
  bag: 22,
  move: 10,
  lastMove: 11,
  leave: 7,
  leaveTiles: MAX_LETTERS + 1,
  poolTiles: MAX_LETTERS + 1,
  pool: 4,
  endgame: 8,
  board: BOARD_FEATURES,
};

const AT = {} as Record<keyof typeof BLOCKS, number>;

export const FEATURES: number = Object.entries(BLOCKS)
  .reduce((start, [name, size]) => (AT[name as keyof typeof BLOCKS] = start) + size, 0);

/** The baseline's three numbers come first, scaled by these to be of a size with the other inputs. */
export const BASELINE_SCALES = [1 / 4, 10, 1 / 200] as const;

const EXACT_BAGS = 16;
const BAG_STEP = 15;
const LEAST_CHANCE = 1e-4;

function logitOf(chance: number): number {
  const kept = clamp(chance, LEAST_CHANCE, 1 - LEAST_CHANCE);
  return Math.log(kept / (1 - kept));
}

/** What the candidates of one position share. */
interface Scene {
  readonly position: Position;
  readonly bag: number;
  readonly poolSize: number;
  readonly shares: readonly number[];
}

export class FeatureWriter {
  readonly #engine: Engine;
  readonly #winTable: WinTable;
  readonly #boards: BoardReader;
  readonly #leaves: LeaveReader;
  readonly #shared = new Float32Array(FEATURES);

  /** The engine must have its word map. */
  static async open(engine: Engine, winTable: WinTable): Promise<FeatureWriter> {
    return new FeatureWriter(engine, winTable, await BoardReader.open(engine));
  }

  private constructor(engine: Engine, winTable: WinTable, boards: BoardReader) {
    this.#engine = engine;
    this.#winTable = winTable;
    this.#boards = boards;
    this.#leaves = new LeaveReader(engine);
  }

  /** One row for each move, from `firstRow` on. No move may end the game. */
  write(
    position: Position,
    moves: readonly RatedMove[],
    rows: Float32Array,
    firstRow: number,
  ): void {
    const scene = this.#setScene(position);
    if (moves.length > 2) this.#boards.pin(position.board);
    for (let index = 0; index < moves.length; index++) {
      const start = (firstRow + index) * FEATURES;
      const row = rows.subarray(start, start + FEATURES);
      row.set(this.#shared);
      this.#writeMove(scene, moves[index], row);
    }
  }

  #setScene(position: Position): Scene {
    const { tiles } = position.rules;
    const counts = unseenCounts(position);
    const poolSize = Math.max(1, tiles.total - position.board.tileCount - position.rack.length);
    const shares = counts.map((count) => Math.max(0, count) / poolSize);
    const row = this.#shared.fill(0);
    for (let tile = 0; tile < shares.length; tile++) {
      const surplus = shares[tile] - tiles.counts[tile] / tiles.total;
      row[AT.poolTiles + tile] = 12 * surplus;
      row[AT.pool] += tiles.vowels[tile] ? 6 * surplus : 0;
      row[AT.pool + 1] += 2 * surplus * tiles.points[tile];
    }
    row[AT.pool + 2] = row[AT.pool] ** 2;
    row[AT.pool + 3] = Math.max(0, counts[0]) / 2;
    const last = position.history.at(-1);
    if (last?.kind === "play") {
      row[AT.lastMove + Math.min(RACK_SIZE, placedCount(last.play))] = 1;
      row[AT.lastMove + 8] = Math.min(last.score, 60) / 40;
    } else if (last?.kind === "exchange") {
      row[AT.lastMove] = 1;
      row[AT.lastMove + 9] = last.count / RACK_SIZE;
    } else if (last) row[AT.lastMove + 10] = 1;
    this.#boards.setPool(counts, poolSize);
    return { position, bag: bagSize(position), poolSize, shares };
  }

  #writeMove(scene: Scene, { move, score }: RatedMove, row: Float32Array): void {
    const { position: { rules, rack, scores, scorelessTurns, board: before }, bag } = scene;
    const leave = leaveAfter(rack, move);
    const draws = Math.min(bag, RACK_SIZE - leave.length);
    const bagAfter = move.kind === "play" ? bag - draws : bag;
    const board = move.kind === "play" ? copyBoard(before) : before;
    if (move.kind === "play") placePlay(board, move);
    row[AT.move + (move.kind === "play" ? rack.length - leave.length : 0)] = 1;
    row[AT.move + 8] = Math.min(score, 100) / 50;
    row[AT.move + 9] = move.kind === "play" ? 0 : (scorelessTurns + 1) / rules.scorelessLimit;
    if (bagAfter < EXACT_BAGS) row[AT.bag + bagAfter] = 1;
    for (let knot = 0; knot < BLOCKS.bag - EXACT_BAGS; knot++) {
      row[AT.bag + EXACT_BAGS + knot] = Math.max(
        0,
        1 - Math.abs(Math.min(bagAfter / BAG_STEP, 6) - knot - 1),
      );
    }
    const spread = scores[0] - scores[1] + score;
    if (bag === 0) return this.#writeEndgame(scene, board, leave, spread, row);
    const value = this.#writeLeave(scene, leave, draws, row);
    const unseen = bagAfter + leave.length + draws;
    const logitAt = (lead: number): number => -logitOf(winChance(this.#winTable, -lead, unseen));
    const lead = spread + value;
    writeBaseline(row, logitAt(lead), (logitAt(lead + 25) - logitAt(lead - 25)) / 50, lead);
    const { opponentRack: held } = scene.position;
    const features = this.#boards.read(board, { held, draws: RACK_SIZE - held.length }, {
      held: leave,
      draws,
    });
    for (let at = 0; at < BOARD_FEATURES; at++) {
      row[AT.board + at] = Math.sqrt(features[at] + 0.25) - 0.5;
    }
  }

  /** Returns the leave's static value. */
  #writeLeave({ position, shares }: Scene, leave: Rack, draws: number, row: Float32Array): number {
    const { tiles } = position.rules;
    const value = leaveValue(this.#engine.leaves, leave);
    const { poolGain, poolSpread, bingoChance } = this.#leaves.contextOf(leave, shares);
    for (const tile of leave) {
      row[AT.leaveTiles + tile] += 1;
      row[AT.leave] += tiles.vowels[tile] ? 0.5 : tile === 0 ? 0 : -0.35;
    }
    row[AT.leave + 1] = value / 15;
    row[AT.leave + 2] = poolGain * draws / 8;
    row[AT.leave + 3] = poolGain / 3;
    row[AT.leave + 4] = poolSpread / 8;
    row[AT.leave + 5] = 3 * bingoChance;
    row[AT.leave + 6] = pointsOf(tiles, leave) / 10;
    return value;
  }

  /**
   * With the bag empty both racks are known, so what the board offers is not a matter of chance: it
   * is the opponent's best static reply, and the mover's best static move after that.
   */
  #writeEndgame(
    { position }: Scene,
    after: Board,
    leave: Rack,
    spread: number,
    row: Float32Array,
  ): void {
    // Two passes are not taken to end the game.
    const rules = { ...position.rules, scorelessLimit: Infinity, passLimit: undefined };
    const view = { ...position, rules, board: after, scores: [spread, 0] as const };
    const state = stateOf(view, [leave, endgameOpponentRack(position)], []);
    const { racks } = state;
    state.onTurn = 1;
    for (const seat of [1, 0]) {
      const { move, score } = generatorOf(this.#engine).best(seenBy(state, []));
      if (move.kind !== "play") row[AT.endgame + seat] = 1;
      takeTurn(state, move, score);
      if (state.end !== "unfinished") break;
    }
    const [own, theirs] = racks.map((rack) => pointsOf(rules.tiles, rack));
    const isOver = state.end !== "unfinished";
    for (const tile of racks[0]) row[AT.leaveTiles + tile] += 1;
    row.set(
      [racks[0].length / 3, racks[1].length / 3, own / 6, theirs / 6, +isOver, +!isOver],
      AT.endgame + 2,
    );
    // Otherwise the opponent is to move, and most often goes out.
    const lead = leadOf(state) - (isOver ? 0 : own + 2 * theirs);
    const slope = isOver ? 0.5 : 0.15;
    writeBaseline(row, clamp(slope * lead, -9, 9), slope, lead);
  }
}

function writeBaseline(row: Float32Array, logit: number, slope: number, lead: number): void {
  row[AT.baseline] = logit * BASELINE_SCALES[0];
  row[AT.baseline + 1] = slope * BASELINE_SCALES[1];
  row[AT.baseline + 2] = lead * BASELINE_SCALES[2];
  row[AT.standing] = Math.tanh(logit);
  row[AT.standing + 1] = Math.tanh(logit / 3);
  row[AT.standing + 2] = Math.exp(-logit * logit);
  row[AT.standing + 3] = Math.max(0, Math.tanh(logit - 1));
  row[AT.standing + 4] = Math.max(0, Math.tanh(-logit - 1));
}
