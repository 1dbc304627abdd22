// The root of an endgame: ranks its best moves by deepening until every comparison is proven.
// Ties go to the better static move, so the answer does not depend on the order of the search.
import type { RatedMove } from "../../movegen/generator.ts";
import { DECIDING_PASSES, deeper, INFINITE, type Searcher, Stopped } from "./endgame_kernel.ts";
import { type Continuation, continuation, movesOf, type OpenPosition } from "./open_position.ts";

export interface EndgameTask {
  readonly position: OpenPosition;
  /** In the order that settles ties. */
  readonly moves: readonly RatedMove[];
  readonly top: number;
  /** Indexes of moves to value, whatever their rank. */
  readonly named: readonly number[];
}

export interface RankedMove {
  readonly index: number;
  readonly value: number;
}

export interface Ranking {
  /** Best first. */
  readonly moves: readonly RankedMove[];
  readonly exact: boolean;
  readonly depth: number;
}

interface RootMove {
  readonly index: number;
  readonly after: Continuation;
  value: number;
}

function byRank(a: RankedMove, b: RankedMove): number {
  return b.value - a.value || a.index - b.index;
}

/**
 * Threads that share a table each rank all the moves, but take the lesser ones from a different
 * `phase` (0 to 1) of the list, so that each finds most of them done.
 */
export function rankMoves(searcher: Searcher, task: EndgameTask, phase: number): Ranking {
  const { position, top } = task;
  const roots = task.moves.map((move, index) => (
    { index, after: continuation(position, move), value: 0 }
  ));
  let ranking: Ranking = { moves: [], exact: false, depth: 0 };
  try {
    for (let depth = 1; !ranking.exact; depth = deeper(depth)) {
      const turn = top + Math.floor(phase * Math.max(0, roots.length - top));
      const order = [...roots.slice(0, top), ...roots.slice(turn), ...roots.slice(top, turn)];
      ranking = rankAtDepth(searcher, task, order, depth);
      const leaders = new Set(ranking.moves.slice(0, top).map(({ index }) => index));
      roots.sort((a, b) => +leaders.has(b.index) - +leaders.has(a.index) || byRank(a, b));
    }
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  }
  return ranking;
}

function rankAtDepth(
  searcher: Searcher,
  { top, named }: EndgameTask,
  roots: readonly RootMove[],
  depth: number,
): Ranking {
  const valued: RankedMove[] = [];
  let exact = true;
  for (const root of roots) {
    const { index, after } = root;
    const last = named.includes(index) ? undefined : valued[top - 1];
    // Out of time in the first round, with thousands of moves: the best static ones must do.
    if (depth === 1 && last && searcher.isStopped) {
      exact = false;
      continue;
    }
    const bar = last ? last.value - Number(index < last.index) : -INFINITE;
    let found = searcher.searchMove(after, depth, bar, last ? bar + 1 : INFINITE);
    if (last && found.value > bar) found = searcher.searchMove(after, depth, bar, INFINITE);
    root.value = found.value;
    exact &&= found.proven;
    if (found.value <= bar) continue;
    valued.push({ index, value: found.value });
    valued.sort(byRank);
  }
  return {
    moves: valued.filter(({ index }, rank) => rank < top || named.includes(index)),
    exact,
    depth,
  };
}

/** The best play of both sides from `first` to the game's end. `value` is that move's, if proven. */
export function bestLine(
  searcher: Searcher,
  position: OpenPosition,
  first: RatedMove,
  value: number | undefined,
): RatedMove[] {
  const line = [first];
  for (let after = continuation(position, first); after.position;) {
    const next = after.position;
    if (value !== undefined) value = after.gain - value;
    const moves = movesOf(searcher.ground.engine, next);
    const move = (value === undefined ? undefined : firstWorth(searcher, next, moves, value)) ??
      moves[rankMoves(searcher, { position: next, moves, top: 1, named: [] }, 0).moves[0].index];
    line.push(move);
    after = continuation(next, move);
  }
  return line.slice(
    0,
    line.findLastIndex(({ move }) => move.kind === "play") + 1 + DECIDING_PASSES,
  );
}

function firstWorth(
  searcher: Searcher,
  position: OpenPosition,
  moves: readonly RatedMove[],
  value: number,
): RatedMove | undefined {
  try {
    return moves.find((move) =>
      searcher.proveMove(continuation(position, move), value - 1, value) >= value
    );
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    // With no time to settle a tie, any move will do that the table shows to be as good.
    return moves.find((move) => {
      const found = searcher.searchMove(continuation(position, move), 1, value - 1, value);
      return found.proven && found.value >= value;
    });
  }
}
