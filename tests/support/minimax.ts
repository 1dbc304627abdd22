// The plain reference for the endgame solver. All that it knows of the rules is `takeTurn`.
import { generatorOf } from "../../lib/movegen/generator.ts";
import { copyState, leadOf, seenBy, takeTurn } from "../../lib/rules/turn.ts";

export function after(state, { move, score }) {
  takeTurn(state = copyState(state), move, score);
  return state;
}

function remembered(keyOf, find) {
  const known = new Map();
  return (state) => {
    const key = keyOf(state);
    if (!known.has(key)) known.set(key, find(state));
    return known.get(key);
  };
}

/** Plain minimax, with only a memory of what it has seen. Values are for the player on turn. */
export function minimax(engine) {
  const tilesOf = ({ board, racks, bag, onTurn }) =>
    `${board.squares} ${racks[onTurn]}/${racks[1 - onTurn]}/${bag}`;
  const movesIn = remembered(tilesOf, (state) => generatorOf(engine).all(seenBy(state, [])));
  const valueOf = remembered(
    (state) => `${tilesOf(state)} ${state.scorelessTurns} ${state.passes}`,
    (state) => Math.max(...movesIn(state).map((rated) => valueOfMove(state, rated))),
  );
  const valueOfMove = (state, rated) => {
    const next = after(state, rated);
    const gain = state.onTurn === 0 ? leadOf(next) - leadOf(state) : leadOf(state) - leadOf(next);
    return next.end === "unfinished" ? gain - valueOf(next) : gain;
  };
  return { movesIn, valueOf, valueOfMove };
}
