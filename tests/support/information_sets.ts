// Pre-endgames that are small enough to list, and their values by definition: every plan of the
// mover's is tried, under the real rule for passes.
import { sum } from "../../lib/base/numbers.ts";
import { Random } from "../../lib/base/random.ts";
import { generatorOf } from "../../lib/movegen/generator.ts";
import { emptyBoard, placePlay } from "../../lib/rules/board.ts";
import { parseLayout } from "../../lib/rules/layout.ts";
import { formatMove } from "../../lib/rules/notation.ts";
import { bareView, unseenTiles } from "../../lib/rules/position.ts";
import { rackOf, rackWithout } from "../../lib/rules/rack.ts";
import { STANDARD_RULES } from "../../lib/rules/rules.ts";
import { makeTileSet } from "../../lib/rules/tile_sets.ts";
import { parseWord } from "../../lib/rules/tiles.ts";
import { copyState, leadOf, seenBy, stateOf, takeTurn } from "../../lib/rules/turn.ts";
import { toyEngine } from "./engines.ts";

const LETTERS = "ABCDEFG";

export async function smallPreEndgame(seed: number, bag: number) {
  const random = new Random(seed);
  const pick = (text: string) => text[random.below(text.length)];
  const some = (length: number, text: string) => Array.from({ length }, () => pick(text)).join("");
  const words = Array.from({ length: 6 }, () => some(2 + random.below(2), LETTERS));
  const hidden = some(14 + bag, LETTERS);
  const kinds = [..."?" + LETTERS].map((letter, tile) => ({
    letter,
    count: (words[0] + hidden).split(letter).length - 1,
    points: tile === 0 ? 0 : 1 + random.below(6),
    vowel: false,
  }));
  const rows = Array.from({ length: 4 }, () => some(4, "....dtD"));
  const rules = {
    ...STANDARD_RULES,
    tiles: makeTileSet("small", kinds),
    layout: parseLayout(rows.join("\n"), "small"),
    ...seed % 4 === 0 && { passLimit: 4 },
  };
  const board = emptyBoard(rules.layout);
  const tiles = parseWord(rules.tiles, words[0]);
  placePlay(board, { kind: "play", row: random.below(2), column: 0, down: false, tiles });
  const unseen = parseWord(rules.tiles, hidden.slice(7));
  const position = {
    ...bareView(rules, board, rackOf(parseWord(rules.tiles, hidden.slice(0, 7)))),
    opponentRack: rackOf(unseen.slice(0, random.below(2) * random.below(6))),
    scores: [random.below(21), 10],
    scorelessTurns: random.below(2) * random.below(6),
  };
  return { engine: await toyEngine(words, rules), position };
}

/** A state for each order of tiles in the bag, with how many ways it can come about. */
function everyDeal(position) {
  const unseen = unseenTiles(position);
  const orders = (pool, count) =>
    count === 0
      ? [[]]
      : pool.flatMap((tile, at) =>
        orders(pool.toSpliced(at, 1), count - 1).map((rest) => [tile, ...rest])
      );
  const bags = orders(rackWithout(unseen, position.opponentRack), unseen.length - 7);
  return [...Map.groupBy(bags, String).values()].map((copies) => ({
    weight: copies.length,
    state: stateOf(position, [position.rack, rackWithout(unseen, rackOf(copies[0]))], copies[0]),
  }));
}

export class TooLarge extends Error {}

/**
 * Each move's chance of winning and mean final lead. `opponent` may also be "open": both players
 * see everything. It gives up after so many turns.
 */
export function plainValues(engine, position, opponent: string, turns = Infinity) {
  const generator = generatorOf(engine);
  const nameOf = ({ move }) => formatMove(engine.rules.tiles, move);
  const movesIn = (state) => generator.all(seenBy(state, []));
  const step = (state, { move, score }) => {
    if (turns-- < 0) throw new TooLarge();
    takeTurn(state = copyState(state), move, score);
    return state;
  };
  const known = new Map();
  const remembered = (states, find) => {
    const key = states.map(({ board, racks, bag, scores, scorelessTurns, onTurn }) =>
      `${board.squares.join("")} ${racks.join("/")} ${bag} ${scores} ${scorelessTurns} ${onTurn}`
    ).join();
    if (!known.has(key)) known.set(key, find());
    return known.get(key);
  };
  const minimax = (state) =>
    state.end !== "unfinished"
      ? leadOf(state)
      : remembered([state], () =>
        (state.onTurn === 0 ? Math.max : Math.min)(
          ...movesIn(state).map((rated) => minimax(step(state, rated))),
        ));
  const undominated = (vectors) =>
    [...new Map(vectors.map((leads) => [`${leads}`, leads])).values()].filter((leads, _, all) =>
      !all.some((other) => other !== leads && other.every((lead, at) => lead >= leads[at]))
    );
  /** Each branch is a list of [index, state] that the mover can tell from the other branches. */
  const worstOf = (count, branches) =>
    branches.reduce((plans, branch) => {
      const parts = plansFrom(branch.map(([, state]) => state));
      return undominated(plans.flatMap((leads) =>
        parts.map((part) =>
          branch.reduce((low, [at], index) => low.with(at, Math.min(low[at], part[index])), leads)
        )
      ));
    }, [Array(count).fill(Infinity)]);
  const plansAfter = (states, rated) => {
    const next = states.map((state, at) => [at, step(state, rated)]);
    return worstOf(states.length, [
      ...Map.groupBy(next, ([, { racks }]) => `${racks[0]}`).values(),
    ]);
  };
  /** The leads, by state, of each plan that the mover could follow from states that look alike. */
  const plansFrom = (states) => {
    const [{ bag, end, onTurn }] = states;
    if (bag.length === 0 || end !== "unfinished" || opponent === "open") {
      return [states.map(minimax)];
    }
    return remembered(states, () => {
      if (onTurn === 0) {
        return undominated(movesIn(states[0]).flatMap((rated) => plansAfter(states, rated)));
      }
      const replies = states.flatMap((state, at) =>
        movesIn(state).slice(0, opponent === "rational" ? 1 : Infinity)
          .map((rated) => [at, step(state, rated), nameOf(rated)])
      );
      return worstOf(states.length, [...Map.groupBy(replies, ([, , name]) => name).values()]);
    });
  };
  const deals = everyDeal(position);
  const mean = (values) =>
    sum(values.map((value, at) => value * deals[at].weight)) /
    sum(deals.map(({ weight }) => weight));
  const byWorth = (a, b) => b.win - a.win || b.lead - a.lead;
  return movesIn(deals[0].state).map((rated) => {
    const plans = plansAfter(deals.map(({ state }) => state), rated).map((leads) => (
      { win: mean(leads.map((lead) => (1 + Math.sign(lead)) / 2)), lead: mean(leads) }
    ));
    return { rated, ...plans.sort(byWorth)[0] };
  }).sort(byWorth);
}
