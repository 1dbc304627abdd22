// The plain reference for the solvers.
import { generatorOf } from "../../lib/movegen/generator.ts";
import { copyBoard, placePlay } from "../../lib/rules/board.ts";
import { leaveAfter } from "../../lib/rules/move.ts";
import { bareView } from "../../lib/rules/position.ts";
import { rackOf } from "../../lib/rules/rack.ts";
import { pointsOf } from "../../lib/rules/tiles.ts";

export const movesIn = (engine, { board, racks }) =>
  generatorOf(engine).all(bareView(engine.rules, board, ...racks)).filter(({ move }) =>
    move.kind !== "exchange"
  );

/** The gain of a move, and the state after it unless the game is over. The rule is six zeros. */
export function step(
  { rules: { tiles } },
  { board, racks: [rack, other], bag, zeros },
  { move, score },
) {
  if (move.kind === "pass") {
    return zeros >= 5
      ? [pointsOf(tiles, other) - pointsOf(tiles, rack)]
      : [0, { board, racks: [other, rack], bag, zeros: zeros + 1 }];
  }
  const leave = leaveAfter(rack, move);
  const kept = rackOf([...leave, ...bag.slice(0, 7 - leave.length)]);
  if (kept.length === 0) return [score + 2 * pointsOf(tiles, other)];
  placePlay(board = copyBoard(board), move);
  return [score, { board, racks: [other, kept], bag: bag.slice(7 - leave.length), zeros: 0 }];
}

/** Plain minimax, with only a memory of what it has seen. */
export function minimax(engine) {
  const known = new Map();
  const valueOf = (state, rated) => {
    const [gain, next] = step(engine, state, rated);
    if (!next) return gain;
    const key = `${next.board.squares.join("")} ${next.racks.join("/")} ${next.bag} ${next.zeros}`;
    if (!known.has(key)) {
      known.set(
        key,
        Math.max(...movesIn(engine, next).map((move) => valueOf(next, move))),
      );
    }
    return gain - known.get(key);
  };
  return valueOf;
}
