// The root of an endgame: rounds that rank its moves by estimates, and one that proves the ranking.
// Ties go to the better static move, so a proven answer does not depend on the order of the search.
import type { RatedMove } from "../../movegen/generator.ts";
import { resultPoints } from "../../rules/ending.ts";
import { Crowded, INFINITE, type Searcher, Stopped } from "./endgame_kernel.ts";
import { expectedLine, type Line, provenLine, standardLine } from "./endgame_lines.ts";
import { POINTS_A_PLY, PROOF_DEPTH } from "./kernel_layout.ts";
import type { OpenPosition } from "./open_position.ts";

/** After the time is up, the first round may still take this long, to fill a short list. */
const GRACE_MILLISECONDS = 30;
/** In points. A move that seems to fall short by no more is searched to the round's full depth. */
const ROOT_SLACK = 8;

export interface RootMoves {
  readonly position: OpenPosition;
  /** In the order that settles ties. */
  readonly moves: readonly RatedMove[];
  /** No legal move is missing. */
  readonly areAll: boolean;
  readonly top: number;
  /** Indexes of moves to value, whatever their rank. */
  readonly named: readonly number[];
  readonly withoutLines: boolean;
}

export interface RankedMove extends Line {
  readonly index: number;
  readonly hasStandardLine?: boolean;
}

/** How far one thread has come. Plain data, so that any worker can go on from it. */
export interface Standing {
  /** Of the round of estimates that is under way. */
  depth: number;
  /** By move, the last round that dealt with it. */
  readonly depths: Uint8Array;
  /** By move, the latest guess at its value. */
  readonly guesses: Int16Array;
  /** Both are best first, and no move is in both. */
  readonly estimated: RankedMove[];
  readonly proven: RankedMove[];
  /** The best result that any move has, and a move that has it, once both are proved. */
  result?: { readonly points: number; readonly index: number };
}

export function newStanding(searcher: Searcher, { position, moves }: RootMoves): Standing {
  const guesses = Int16Array.from(
    moves,
    (move) => searcher.searchIn(position, move, 0, -INFINITE, INFINITE).value,
  );
  return { depth: 1, depths: new Uint8Array(moves.length), guesses, estimated: [], proven: [] };
}

function byRank(a: RankedMove, b: RankedMove): number {
  return b.value - a.value || a.index - b.index;
}

function insert(list: RankedMove[], move: RankedMove): void {
  list.splice(list.findLastIndex((other) => byRank(other, move) < 0) + 1, 0, move);
}

/** Each step may throw `Stopped`, and loses nothing by it. */
export class Root {
  readonly #searcher: Searcher;
  readonly #root: RootMoves;
  readonly #standing: Standing;
  readonly #phase: number;

  /**
   * Threads that share a table each rank all the moves, but take the lesser ones from a different
   * `phase` (0 to 1) of the list, so that each finds most of them done.
   */
  constructor(searcher: Searcher, root: RootMoves, standing: Standing, phase: number) {
    this.#searcher = searcher;
    this.#root = root;
    this.#standing = standing;
    this.#phase = phase;
  }

  /** The top moves and the named ones, best first. */
  get ranking(): RankedMove[] {
    const { top, named } = this.#root;
    return [...this.#standing.proven, ...this.#standing.estimated].sort(byRank)
      .filter(({ index }, rank) => rank < top || named.includes(index));
  }

  /** One round. A move's value is what its expected line gains. */
  estimate(): void {
    const [searcher, standing] = [this.#searcher, this.#standing];
    const { position, moves, named } = this.#root;
    const { depth, depths, guesses, estimated, proven } = standing;
    const valued = [...proven, ...estimated.filter(({ index }) => depths[index] === depth)]
      .sort(byRank);
    const graceEnd = Date.now() + GRACE_MILLISECONDS;
    for (const index of this.#order(depth)) {
      const bar = this.#bar(valued, index);
      const isOwed = valued.length === 0 || named.includes(index) ||
        (bar === -INFINITE && Date.now() < graceEnd);
      if (depth > 1 || !isOwed) searcher.checkStop();
      const test = (depth: number): number =>
        searcher.searchIn(position, moves[index], depth, bar, bar + 1).value;
      let value = INFINITE;
      if (bar > -INFINITE) {
        const reduced = depth -
          Math.floor(Math.max(0, bar - guesses[index] - ROOT_SLACK) / POINTS_A_PLY);
        value = reduced > 0 ? test(reduced) : bar;
        if (value > bar && reduced < depth) value = test(depth);
        if (reduced > 0) {
          guesses[index] = value > bar ? value : Math.max(value, (guesses[index] + value) >> 1);
        }
      }
      const found = value > bar &&
        { index, ...expectedLine(searcher, position, moves[index], depth) };
      if (found) guesses[index] = found.value;
      this.#settle(index, depth);
      if (!found || found.value <= bar) continue;
      insert(valued, found);
      insert(estimated, found);
    }
    standing.depth += Math.ceil(depth / 8);
  }

  /** Returns whether the ranking is exact. */
  prove(): boolean {
    const [searcher, { proven, estimated }] = [this.#searcher, this.#standing];
    const { position, moves, areAll, top, withoutLines } = this.#root;
    for (const index of this.#order(PROOF_DEPTH)) {
      const bar = this.#bar(proven, index);
      const guess = bar > -INFINITE ? bar : estimated.find((move) => move.index === index)?.value;
      const value = this.#prove(index, bar, INFINITE, guess);
      if (value > bar) {
        const { line } = withoutLines
          ? { line: [moves[index]] }
          : provenLine(searcher, position, moves[index], value);
        insert(proven, { index, value, line });
      }
      this.#settle(index, PROOF_DEPTH);
    }
    return areAll || (top === 1 && this.#hasNoMoveAbove(proven[0].value));
  }

  /** After `prove`. */
  standardiseLines(): void {
    const { position, moves } = this.#root;
    const { proven } = this.#standing;
    const shown = new Set(this.ranking);
    for (const [rank, move] of proven.entries()) {
      if (move.hasStandardLine || !shown.has(move)) continue;
      this.#searcher.checkStop();
      const line = standardLine(this.#searcher, position, moves[move.index], move.value);
      proven[rank] = { ...move, ...line, hasStandardLine: true };
    }
  }

  /** Whether the first move is proved to have the result that its value gives, and none a better. */
  isResultProved(lead: number): boolean {
    const [{ index, value }] = this.ranking;
    const { result } = this.#standing;
    return result?.points === resultPoints(lead + value) &&
      (result.index === index || result.points === 0);
  }

  /** Tries to make that so. Far from a draw, it costs much less than the value. */
  proveResult(lead: number): void {
    const standing = this.#standing;
    const [{ index, value }] = this.ranking;
    const points = resultPoints(lead + value);
    // The least and the most that give this result, where they matter.
    const edge = points - 1 - lead;
    if (points > 0 && this.#prove(index, edge - 1, edge) < edge) return;
    if (points < 2) {
      for (const other of this.#order(PROOF_DEPTH + 1)) {
        const found = this.#prove(other, edge, edge + 1);
        if (found <= edge) continue;
        standing.guesses[other] = Math.max(found, standing.guesses[other]);
        return;
      }
      if (!this.#root.areAll && !this.#hasNoMoveAbove(edge)) return;
    }
    standing.result = { points, index };
  }

  /** The kernel has room for more moves than are listed here. */
  #hasNoMoveAbove(most: number): boolean {
    const searcher = this.#searcher;
    const { value, proven } = searcher.search(this.#root.position, PROOF_DEPTH, most, most + 1);
    if (!proven) throw searcher.isStopped ? new Stopped() : new Crowded();
    return value <= most;
  }

  #prove(index: number, alpha: number, beta: number, guess?: number): number {
    return this.#searcher.proveIn(this.#root.position, this.#root.moves[index], alpha, beta, guess);
  }

  /** What the move must exceed to be listed. */
  #bar(valued: readonly RankedMove[], index: number): number {
    const { top, named } = this.#root;
    if (valued.length < top || named.includes(index)) return -INFINITE;
    return valued[top - 1].value - Number(index < valued[top - 1].index);
  }

  /** The moves that the round has yet to deal with, the leaders first. */
  #order(depth: number): number[] {
    const { depths, guesses } = this.#standing;
    const isLeft = (index: number): boolean => depths[index] < depth;
    const leaders = this.ranking.map(({ index }) => index);
    const first = new Set([...leaders, ...this.#root.named]);
    const rest = [...depths.keys()].filter((index) => isLeft(index) && !first.has(index));
    rest.sort((a, b) => guesses[b] - guesses[a]);
    const turn = Math.floor(this.#phase * rest.length);
    return [...[...first].filter(isLeft), ...rest.slice(turn), ...rest.slice(0, turn)];
  }

  /** Forgets the move's older estimate. */
  #settle(index: number, depth: number): void {
    const { depths, estimated } = this.#standing;
    const rank = depths[index] === 0 ? -1 : estimated.findIndex((move) => move.index === index);
    if (rank >= 0) estimated.splice(rank, 1);
    depths[index] = depth;
  }
}
