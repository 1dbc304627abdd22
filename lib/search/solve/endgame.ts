// One thread's work on an endgame for a slice of time, shared between estimates, which make the
// answer better, and proofs, which end the search.
import type { RatedMove } from "../../movegen/generator.ts";
import { sameMove } from "../../rules/move.ts";
import { Crowded, type Searcher, Stopped } from "./endgame_kernel.ts";
import { newStanding, Root, type RootMoves, type Standing } from "./endgame_root.ts";
import { PROOF_DEPTH } from "./kernel_layout.ts";
import { areAllMoves, movesOf, type OpenPosition } from "./open_position.ts";

/** No proof is tried before the round of this depth is done. */
const FIRST_DEPTH = 2;
/** Where there are too many moves for a proof, the search ends with the round of this depth. */
const CROWDED_DEPTH = 3;

// Shares of a slice.
const ESTIMATES_SHARE = 0.05;
const RESULT_SHARE = 0.1;

// A long line is a sign of a stuck tile. Then a proof is far off, and estimates still improve.
const LONG_LINE = 5;
const LONG_LINE_SHARE = 0.4;
const LONG_LINE_MILLISECONDS = 80;

// What has become of a job that waits for a thread.
export const [WAITING, STARTED, CALLED_OFF] = [0, 1, 2];

export interface EndgameTask {
  readonly position: OpenPosition;
  /** The mover's, in the game. */
  readonly lead: number;
  readonly top: number;
  readonly named: readonly RatedMove[];
  readonly withoutLines: boolean;
}

export interface Slice {
  readonly milliseconds: number;
  /** See `Root`. */
  readonly phase: number;
  readonly standing?: Standing;
  /** One shared number, `WAITING` at first. */
  readonly claim: Int32Array;
}

export interface Progress {
  readonly standing: Standing;
  /** Best first. Each line starts with its move. */
  readonly ranking: Root["ranking"];
  readonly exact: boolean;
  readonly winProved: boolean;
  /** More time would change nothing. */
  readonly isFinished: boolean;
}

/** Nothing, if the job was called off before it started. */
export function advanceEndgame(
  searcher: Searcher,
  task: EndgameTask,
  slice: Slice,
): Progress | undefined {
  if (Atomics.compareExchange(slice.claim, 0, WAITING, STARTED) !== WAITING) return undefined;
  const moves = rootMovesOf(searcher, task);
  const { milliseconds, phase, standing = newStanding(searcher, moves) } = slice;
  const root = new Root(searcher, moves, standing, phase);
  const { limit } = searcher;
  const end = Math.min(limit.deadline, Date.now() + milliseconds);
  let [exact, isFinished, isCrowded] = [false, false, false];
  /** For a share of what is left of the slice. */
  const work = (share: number, step: () => void): void => {
    searcher.limit = { ...limit, deadline: Math.min(end, end - (1 - share) * (end - Date.now())) };
    try {
      step();
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      isCrowded ||= error instanceof Crowded;
    }
  };
  const estimateTo = (depth: number): void => {
    while (standing.depth <= depth) root.estimate();
  };
  work(1, () => estimateTo(FIRST_DEPTH));
  if (standing.depth > FIRST_DEPTH) {
    if (slice.standing) {
      const share = root.ranking[0].line.length < LONG_LINE
        ? ESTIMATES_SHARE
        : Math.min(LONG_LINE_SHARE, LONG_LINE_MILLISECONDS / milliseconds);
      work(share, () => estimateTo(PROOF_DEPTH - 1));
      if (!root.isResultProved(task.lead)) work(RESULT_SHARE, () => root.proveResult(task.lead));
    }
    work(1, () => {
      exact = root.prove();
      if (exact && !task.withoutLines) root.standardiseLines();
      isFinished = true;
    });
  }
  if (isCrowded) {
    work(1, () => {
      estimateTo(CROWDED_DEPTH);
      isFinished = true;
    });
  }
  const winProved = exact || root.isResultProved(task.lead);
  return { standing, ranking: root.ranking, exact, winProved, isFinished };
}

/** The last position's, since its next slice will most likely come to the same thread. */
const listed = new WeakMap<Searcher, { key: string; moves: RatedMove[] }>();

function rootMovesOf(searcher: Searcher, task: EndgameTask): RootMoves {
  const { position, top, withoutLines } = task;
  const key = `${position.board.squares} ${position.racks.join(" ")}`;
  if (listed.get(searcher)?.key !== key) {
    listed.set(searcher, { key, moves: movesOf(searcher.ground.engine, position) });
  }
  const moves = [...listed.get(searcher)!.moves];
  const areAll = areAllMoves(moves);
  const named = task.named.map((rated) => {
    const index = moves.findIndex(({ move }) => sameMove(move, rated.move));
    return index >= 0 ? index : moves.push(rated) - 1;
  });
  return { position, moves, areAll, top, named, withoutLines };
}
