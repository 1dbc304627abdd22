// The order in which moves are first looked at. Static equity alone would leave passes, blocks and
// fishes for last, so each kind has a queue, and the queues take turns.
import { mean } from "../../../base/numbers.ts";
import type { Engine } from "../../../movegen/engine.ts";
import { generatorOf, RATED_PASS, type RatedMove } from "../../../movegen/generator.ts";
import { squareOf } from "../../../rules/board.ts";
import type { Layout } from "../../../rules/layout.ts";
import { type Move, PLAYED_THROUGH, tilesUsed } from "../../../rules/move.ts";
import type { Position } from "../../../rules/position.ts";
import { seenBy } from "../../../rules/turn.ts";
import type { Searcher } from "../endgame_kernel.ts";
import type { Deal } from "./deals.ts";
import { after, dealWorlds } from "./worlds.ts";

/** The pass loses every tie. */
export const PASS_ORDER = 2 ** 30;

/** For each deal, so many of the opponent's best plays are looked at for a move to block. */
const THREATS = 24;

export interface Listed {
  readonly rated: RatedMove;
  /** Its place by static equity, which settles ties. */
  readonly order: number;
  /** The best move, in points of static equity and of what it blocks. */
  readonly behind: number;
}

export interface Shortlist {
  readonly moves: readonly Listed[];
  /** No move comes after these. */
  readonly isLast: boolean;
}

interface Threats {
  /** Of the opponent's best plays, highest first. */
  readonly scores: readonly number[];
  /** By square, a bit for each that a tile there would likely spoil. */
  readonly spoilers: Int32Array;
}

/** The moves whose `order` is from `first` up to `end`, and in the first such page the pass. */
export function shortlist(
  searcher: Searcher,
  position: Position,
  deals: readonly Deal[],
  first: number,
  end: number,
): Shortlist {
  const found = generatorOf(searcher.ground.engine).top(position, end);
  const isLast = found.at(-1)!.move.kind === "pass";
  const page = found.slice(first, isLast ? -1 : end);
  const blocked = first > 0 ? [] : blockedPoints(searcher, position, deals, page);
  const worths = blocked.map((points, at) => page[at].equity + points);
  const best = Math.max(...worths);
  const moves = page.map((rated, at) => {
    return { rated, order: first + at, behind: first > 0 ? Infinity : best - worths[at] };
  });
  if (first > 0) return { moves, isLast };
  const pass = { rated: RATED_PASS, order: PASS_ORDER, behind: Infinity };
  const by = (merit: (listed: Listed) => number): Listed[] =>
    moves.toSorted((a, b) => merit(b) - merit(a));
  const byWorth = by(({ order }) => worths[order]);
  const byGain = by(({ rated, order }) => rated.score + blocked[order]);
  const leaves = [...Map.groupBy(byGain, ({ rated }) => `${tilesUsed(rated.move)}`).values()];
  const fishes = leaves.map(([best]) => best)
    .sort((a, b) => tilesUsed(a.rated.move).length - tilesUsed(b.rated.move).length);
  const queues = [byWorth, byGain, [pass, ...fishes]];
  const turns = Array.from(
    { length: moves.length + 1 },
    (_, at) => queues.flatMap((queue) => queue[at] ?? []),
  );
  return { moves: [...new Set(turns.flat())], isLast };
}

/** For each move, how much less the opponent's best play would score, on average over the deals. */
function blockedPoints(
  searcher: Searcher,
  position: Position,
  deals: readonly Deal[],
  moves: readonly RatedMove[],
): number[] {
  const { layout } = position.board;
  const threats: Threats[] = [];
  for (const world of dealWorlds(position, deals)) {
    if (searcher.isStopped) break;
    threats.push(threatsIn(searcher.ground.engine, seenBy(after(world, RATED_PASS).state, [])));
  }
  return moves.map(({ move }) => {
    const squares = squaresOf(layout, move);
    return mean(threats.map(({ scores, spoilers }) => {
      const left = ~squares.reduce((spoiled, square) => spoiled | spoilers[square], 0);
      const best = Math.min(31 - Math.clz32(left & -left), scores.length - 1);
      return scores[0] - scores[best];
    }));
  });
}

function threatsIn(engine: Engine, view: Position): Threats {
  const { layout } = view.board;
  const plays = generatorOf(engine).top(view, THREATS).sort((a, b) => b.score - a.score);
  const spoilers = new Int32Array(layout.size ** 2);
  for (const [rank, { move }] of plays.entries()) {
    for (const square of squaresOf(layout, move)) {
      for (const step of [0, -1, 1, -layout.size, layout.size]) {
        spoilers[square + step] |= 1 << rank;
      }
    }
  }
  return { scores: plays.map(({ score }) => score), spoilers };
}

function squaresOf(layout: Layout, move: Move): number[] {
  if (move.kind !== "play") return [];
  return move.tiles.flatMap((tile, at) =>
    tile === PLAYED_THROUGH ? [] : squareOf(layout, move, at)
  );
}
