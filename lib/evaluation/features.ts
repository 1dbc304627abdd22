// The model's input: the state after a move and before the draw, from the mover's side.
// columns.ts says what each column means.
import { clamp } from "../base/numbers.ts";
import type { Engine } from "../movegen/engine.ts";
import { generatorOf, type RatedMove } from "../movegen/generator.ts";
import { leaveValue } from "../movegen/leave_table.ts";
import { type Board, boardAfter, emptyBoard } from "../rules/board.ts";
import { placedCount } from "../rules/move.ts";
import { bagSize, endgameOpponentRack, type Position, unseenCounts } from "../rules/position.ts";
import { type Rack, RACK_SIZE } from "../rules/rack.ts";
import { BLANK, pointsOf } from "../rules/tiles.ts";
import { leadOf, seenBy, stateOf, takeTurn } from "../rules/turn.ts";
import { BoardReader, type Outlook } from "./board_reader.ts";
import { AT, FEATURES, LEAD_SCALE, LOGIT_SCALE, SLOPE_SCALE, WIDTH } from "./columns.ts";
import { FIRST_BOARD_FEATURE } from "./kernel_layout.ts";
import { LeaveReader } from "./leave_context.ts";
import { groupByLeave } from "./leave_groups.ts";
import { winChance, type WinTable } from "./win_table.ts";

export { FEATURES };

/** By column, for the baseline's three. */
export const BASELINE_SCALES = [LOGIT_SCALE, SLOPE_SCALE, LEAD_SCALE] as const;

/** Raise it whenever the same state would give other numbers. */
export const FEATURE_VERSION = 1;

const BAG_STEP = 15;
const LEAST_CHANCE = 1e-4;

/** Of winning with this lead and the opponent to move. */
function logitAt(table: WinTable, lead: number, unseen: number): number {
  const theirs = clamp(winChance(table, -lead, unseen), LEAST_CHANCE, 1 - LEAST_CHANCE);
  return -Math.log(theirs / (1 - theirs));
}

/** What the candidates of one position share. */
interface Scene {
  readonly position: Position;
  readonly bag: number;
  readonly shares: Float64Array;
  readonly opponent: Outlook;
}

/** What the candidates with one leave share. */
interface Kept extends Outlook {
  /** The leave's static value. */
  readonly value: number;
}

export class FeatureWriter {
  readonly #engine: Engine;
  readonly #winTable: WinTable;
  readonly #boards: BoardReader;
  readonly #leaves: LeaveReader;
  // A row up to the board's features, in three stages.
  readonly #ofScene = new Float32Array(FIRST_BOARD_FEATURE);
  readonly #ofLeave = new Float32Array(FIRST_BOARD_FEATURE);
  readonly #row = new Float32Array(FIRST_BOARD_FEATURE);
  readonly #shares: Float64Array;
  readonly #after: Board;

  /** The engine must have its word map. */
  static async open(engine: Engine, winTable: WinTable): Promise<FeatureWriter> {
    return new FeatureWriter(engine, winTable, await BoardReader.open(engine));
  }

  private constructor(engine: Engine, winTable: WinTable, boards: BoardReader) {
    this.#engine = engine;
    this.#winTable = winTable;
    this.#boards = boards;
    this.#leaves = new LeaveReader(engine);
    this.#shares = new Float64Array(engine.rules.tiles.counts.length);
    this.#after = emptyBoard(engine.rules.layout);
  }

  /** One row for each move, from `firstRow` on, `stride` numbers apart. No move may end the game. */
  write(
    position: Position,
    moves: readonly RatedMove[],
    rows: Float32Array,
    firstRow: number,
    stride: number = FEATURES,
  ): void {
    const scene = this.#setScene(position);
    const row = this.#row;
    this.#boards.setBoard(position.board);
    if (moves.length > 1 && scene.bag > 0) this.#boards.foresee(moves);
    // Moves that keep the same tiles share much of the work.
    for (const { leave, members } of groupByLeave(position.rack, moves)) {
      const kept = this.#setLeave(scene, leave);
      for (const index of members) {
        const start = (firstRow + index) * stride;
        const { move, score } = moves[index];
        row.set(this.#ofLeave);
        this.#writeMove(scene, kept, moves[index], row);
        if (scene.bag > 0) {
          this.#boards.read(move, scene.opponent, kept);
          rows.set(this.#boards.features, start + FIRST_BOARD_FEATURE);
        } else {
          const board = boardAfter(position.board, move, this.#after);
          this.#writeEndgame(scene, board, leave, leadOf(position) + score, row);
          rows.fill(0, start + FIRST_BOARD_FEATURE, start + FEATURES);
        }
        rows.set(row, start);
      }
    }
  }

  #setScene(position: Position): Scene {
    const { tiles } = position.rules;
    const counts = unseenCounts(position);
    const poolSize = Math.max(1, tiles.total - position.board.tileCount - position.rack.length);
    const shares = this.#shares;
    const row = this.#ofScene.fill(0);
    for (let tile = 0; tile < shares.length; tile++) {
      shares[tile] = Math.max(0, counts[tile]) / poolSize;
      const surplus = shares[tile] - tiles.counts[tile] / tiles.total;
      row[AT.poolTiles + tile] = 12 * surplus;
      row[AT.poolVowels] += tiles.vowels[tile] ? 6 * surplus : 0;
      row[AT.poolPoints] += 2 * surplus * tiles.points[tile];
    }
    row[AT.poolImbalance] = row[AT.poolVowels] ** 2;
    row[AT.poolBlanks] = Math.max(0, counts[BLANK]) / 2;
    const last = position.history.at(-1);
    if (last?.kind === "play") {
      row[AT.lastTilesPlayed + Math.min(RACK_SIZE, placedCount(last.play))] = 1;
      row[AT.lastScore] = Math.min(last.score, 60) / 40;
    } else if (last?.kind === "exchange") {
      row[AT.lastTilesPlayed] = 1;
      row[AT.lastExchanged] = last.count / RACK_SIZE;
    } else if (last) row[AT.lastPassed] = 1;
    this.#boards.setPool(counts, poolSize);
    const { opponentRack: held } = position;
    const opponent = { held, draws: RACK_SIZE - held.length };
    return { position, bag: bagSize(position), shares, opponent };
  }

  #writeMove(scene: Scene, kept: Kept, { move, score }: RatedMove, row: Float32Array): void {
    const { position: { rules, rack, scorelessTurns }, bag } = scene;
    const { held: leave, draws, value } = kept;
    const bagAfter = move.kind === "play" ? bag - draws : bag;
    row[AT.tilesPlayed + (move.kind === "play" ? rack.length - leave.length : 0)] = 1;
    row[AT.score] = Math.min(score, 100) / 50;
    row[AT.scoreless] = move.kind === "play" ? 0 : (scorelessTurns + 1) / rules.scorelessLimit;
    if (bagAfter < WIDTH.exactBag) row[AT.exactBag + bagAfter] = 1;
    for (let knot = 0; knot < WIDTH.roughBag; knot++) {
      row[AT.roughBag + knot] = Math.max(
        0,
        1 - Math.abs(Math.min(bagAfter / BAG_STEP, WIDTH.roughBag) - knot - 1),
      );
    }
    if (bag === 0) return;
    const unseen = bagAfter + leave.length + draws;
    const lead = leadOf(scene.position) + score + value;
    const table = this.#winTable;
    const slope = (logitAt(table, lead + 25, unseen) - logitAt(table, lead - 25, unseen)) / 50;
    writeBaseline(row, logitAt(table, lead, unseen), slope, lead);
  }

  #setLeave({ position, bag, shares }: Scene, leave: Rack): Kept {
    const { tiles } = position.rules;
    const row = this.#ofLeave;
    row.set(this.#ofScene);
    if (bag === 0) return { held: leave, draws: 0, value: 0 };
    const draws = Math.min(bag, RACK_SIZE - leave.length);
    const value = leaveValue(this.#engine.leaves, leave);
    const { poolGain, poolSpread, bingoChance } = this.#leaves.contextOf(leave, shares);
    for (const tile of leave) {
      row[AT.leaveTiles + tile] += 1;
      row[AT.leaveBalance] += tiles.vowels[tile] ? 0.5 : tile === BLANK ? 0 : -0.35;
    }
    row[AT.leaveValue] = value / 15;
    row[AT.drawGain] = poolGain * draws / 8;
    row[AT.poolGain] = poolGain / 3;
    row[AT.poolSpread] = poolSpread / 8;
    row[AT.bingoChance] = 3 * bingoChance;
    row[AT.leavePoints] = pointsOf(tiles, leave) / 10;
    return { held: leave, draws, value };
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
      if (move.kind !== "play") row[seat === 0 ? AT.moverStuck : AT.opponentStuck] = 1;
      takeTurn(state, move, score);
      if (state.end !== "unfinished") break;
    }
    const [own, theirs] = racks.map((rack) => pointsOf(rules.tiles, rack));
    const isOver = state.end !== "unfinished";
    for (const tile of racks[0]) row[AT.leaveTiles + tile] += 1;
    row[AT.moverTilesLeft] = racks[0].length / 3;
    row[AT.opponentTilesLeft] = racks[1].length / 3;
    row[AT.moverPointsLeft] = own / 6;
    row[AT.opponentPointsLeft] = theirs / 6;
    row[isOver ? AT.over : AT.notOver] = 1;
    // Otherwise the opponent is to move, and most often goes out.
    const lead = leadOf(state) - (isOver ? 0 : own + 2 * theirs);
    const slope = isOver ? 0.5 : 0.15;
    writeBaseline(row, clamp(slope * lead, -9, 9), slope, lead);
  }
}

function writeBaseline(row: Float32Array, logit: number, slope: number, lead: number): void {
  row[AT.logit] = logit * LOGIT_SCALE;
  row[AT.slope] = slope * SLOPE_SCALE;
  row[AT.lead] = lead * LEAD_SCALE;
  row[AT.standing] = Math.tanh(logit);
  row[AT.wideStanding] = Math.tanh(logit / 3);
  row[AT.closeness] = Math.exp(-logit * logit);
  row[AT.farAhead] = logit > 1 ? Math.tanh(logit - 1) : 0;
  row[AT.farBehind] = logit < -1 ? Math.tanh(-logit - 1) : 0;
}
