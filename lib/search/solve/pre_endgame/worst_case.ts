// The mover's best plan against an opponent who sees every tile and knows the plan. The mover must
// make one move in all the worlds that look alike, and the opponent picks the worst line in each
// world apart. So the move that is best after one reply depends on which worlds the other replies
// have lost already, and a node's value is a front: the vectors of leads, by world, that no other
// plan betters in every world.
// Invariant: a front has every such vector, cut down to `caps`, that falls short of the caps by at
// most `slack`. A world's lead with everything seen is a cap, since seeing more costs the mover nothing.
import { clamp, sum } from "../../../base/numbers.ts";
import type { RatedMove } from "../../../movegen/generator.ts";
import { resultPoints } from "../../../rules/ending.ts";
import { tilesUsed } from "../../../rules/move.ts";
import { formatMove } from "../../../rules/notation.ts";
import { leadOf } from "../../../rules/turn.ts";
import { INFINITE, type Searcher } from "../endgame_kernel.ts";
import { compare, minus, NOTHING, type Totals, totalsOf } from "./totals.ts";
import {
  after,
  byOwnRack,
  groupsOf,
  guessOpen,
  hastened,
  hidesTiles,
  isOver,
  movesIn,
  pick,
  proveOpen,
  type World,
} from "./worlds.ts";

type Leads = readonly number[];

/** Few plans lose more than this much spread, a world, to the caps. */
const USUAL_SHORTFALL = 8;

/**
 * The leads of the best plan, in worlds where the mover holds one rack and the opponent is to move.
 * `caps` are their leads with everything seen, kept within `reach` of 0. Nothing, if the best plan
 * gives up more than `mostPoints` to them.
 */
export function bestPlan(
  searcher: Searcher,
  worlds: readonly World[],
  caps: Leads,
  reach: number,
  mostPoints: number,
): Leads | undefined {
  const weight = sum(worlds.map(({ weight }) => weight));
  const bestOf = (planner: Planner, caps: Leads, slack: Totals): Leads | undefined =>
    planner.beforeReply(worlds, caps, slack).sort((a, b) =>
      compare(totalsOf(worlds, b), totalsOf(worlds, a)) ||
      (a.map((lead, at) => b[at] - lead).find(Boolean) ?? 0)
    )[0];
  // A search with little slack costs far less, and usually finds a plan.
  const resultCaps = caps.map(Math.sign);
  const lightest = worlds.reduce((least, { weight }) => Math.min(least, weight), Infinity);
  let results: Leads | undefined;
  for (let points = 0; !results; points = Math.min(mostPoints, 2 * (points || lightest))) {
    results = bestOf(new Planner(searcher, -1), resultCaps, { points, lead: points });
    if (!results && points >= mostPoints) return undefined;
  }
  if (reach === 1) return results;
  const { points } = shortfall(worlds, resultCaps, results);
  for (let lead = 0;; lead = 4 * lead || USUAL_SHORTFALL * weight) {
    const leads = bestOf(new Planner(searcher, -reach), caps, { points, lead });
    if (leads) return leads;
  }
}

class Planner {
  readonly #searcher: Searcher;
  /** Leads below this count as this. */
  readonly #floor: number;
  /** The mover's last move that reached the caps, which will often do so again. */
  #lastAnswer = "";

  constructor(searcher: Searcher, floor: number) {
    this.#searcher = searcher;
    this.#floor = floor;
  }

  /** The opponent is to move, and the caps already allow for the replies that empty the bag. */
  beforeReply(worlds: readonly World[], caps: Leads, slack: Totals): Leads[] {
    let front = [caps];
    for (const { reply, members } of this.#quietReplies(worlds)) {
      const highest = caps.map((_, at) => Math.max(...front.map((leads) => leads[at])));
      const open = members.filter((at) => highest[at] > this.#floor);
      if (open.length === 0) continue;
      const answers = this.#beforeAnswer(
        pick(worlds, open).map((world) => hastened(after(world, reply))),
        pick(highest, open),
        minus(slack, shortfall(worlds, caps, highest)),
      );
      front = joined(front, open, answers).filter(isWithin(worlds, caps, slack));
      if (front.length === 0) break;
    }
    return front;
  }

  /** The replies that leave tiles in the bag, each with the worlds in which it can be made. */
  #quietReplies(worlds: readonly World[]): Iterable<{ reply: RatedMove; members: number[] }> {
    const { rules, bag } = worlds[0].state;
    const replies = new Map<string, { reply: RatedMove; members: number[] }>();
    for (const members of groupsOf(worlds, ({ state }) => `${state.racks[1]}`)) {
      for (const reply of movesIn(this.#searcher, worlds[members[0]])) {
        if (tilesUsed(reply.move).length >= bag.length) continue;
        const name = formatMove(rules.tiles, reply.move);
        if (!replies.has(name)) replies.set(name, { reply, members: [] });
        replies.get(name)!.members.push(...members);
      }
    }
    return replies.values();
  }

  /** The mover is to move, with tiles in the bag. */
  #beforeAnswer(worlds: readonly World[], caps: Leads, slack: Totals): Leads[] {
    if (isOver(worlds[0])) {
      const leads = worlds.map(({ state }, at) => clamp(leadOf(state), this.#floor, caps[at]));
      return [leads].filter(isWithin(worlds, caps, slack));
    }
    let front: Leads[] = [];
    for (const answer of this.#answers(worlds, caps)) {
      front = undominated([...front, ...this.#afterAnswer(worlds, answer, caps, slack, front)]);
      if (front.length === 0 || !covers(front[0], caps)) continue;
      this.#lastAnswer = formatMove(worlds[0].state.rules.tiles, answer.move);
      break;
    }
    return front;
  }

  /** First the moves that look as if they reach the caps, and of those the ones that empty the bag. */
  *#answers(worlds: readonly World[], caps: Leads): Generator<RatedMove> {
    const { rules, bag } = worlds[0].state;
    const urgency = ({ move }: RatedMove): number =>
      2 * Number(formatMove(rules.tiles, move) === this.#lastAnswer) +
      Number(tilesUsed(move).length >= bag.length);
    const byUrgency = Map.groupBy(
      movesIn(this.#searcher, worlds[0]),
      urgency,
    );
    const doubtful: RatedMove[] = [];
    let hardest = 0;
    for (const answer of [3, 2, 1, 0].flatMap((urgency) => byUrgency.get(urgency) ?? [])) {
      const failing = [hardest, ...worlds.keys()].find((at) =>
        guessOpen(this.#searcher, after(worlds[at], answer)).value < caps[at]
      );
      if (failing === undefined) yield answer;
      else doubtful.push(answer);
      hardest = failing ?? hardest;
    }
    yield* doubtful;
  }

  /** What one move of the mover's adds to the front that is `known`. */
  #afterAnswer(
    before: readonly World[],
    answer: RatedMove,
    caps: Leads,
    slack: Totals,
    known: readonly Leads[],
  ): Leads[] {
    const worlds = before.map((world) => hastened(after(world, answer)));
    const guesses = worlds.map((world, at) => guessOpen(this.#searcher, world).value - caps[at]);
    const open = [...caps];
    let left = slack;
    for (const at of [...worlds.keys()].sort((a, b) => guesses[a] - guesses[b])) {
      const least = Math.max(this.#floor, leastAffordable(worlds[at], caps[at], left) - 1);
      if (least >= caps[at]) continue;
      open[at] = clamp(proveOpen(this.#searcher, worlds[at], least, caps[at]), least, caps[at]);
      left = minus(left, shortfall([worlds[at]], [caps[at]], [open[at]]));
      if (compare(left, NOTHING) < 0 || known.some((leads) => covers(leads, open))) return [];
    }
    let front: Leads[] = [open];
    if (!hidesTiles(worlds[0])) return front;
    for (const members of byOwnRack(worlds)) {
      const plans = this.beforeReply(pick(worlds, members), pick(open, members), left);
      front = joined(front, members, plans).filter(isWithin(worlds, caps, slack));
      if (front.length === 0) break;
    }
    return front;
  }
}

/** Any lower lead in this world would use up more than the slack. */
function leastAffordable({ weight }: World, cap: number, slack: Totals): number {
  const points = resultPoints(cap) - Math.floor(slack.points / weight);
  const byResult = points <= 0 ? -INFINITE : points - 1;
  return slack.points > 0 ? byResult : Math.max(byResult, cap - Math.floor(slack.lead / weight));
}

function shortfall(worlds: readonly World[], caps: Leads, leads: Leads): Totals {
  return minus(totalsOf(worlds, caps), totalsOf(worlds, leads));
}

function isWithin(worlds: readonly World[], caps: Leads, slack: Totals): (leads: Leads) => boolean {
  return (leads) => compare(shortfall(worlds, caps, leads), slack) <= 0;
}

/** Each vector of `front`, lowered at `members` by each of `parts`. */
function joined(
  front: readonly Leads[],
  members: readonly number[],
  parts: readonly Leads[],
): Leads[] {
  return undominated(front.flatMap((leads) =>
    parts.map((part) => {
      const lowered = [...leads];
      for (const [index, at] of members.entries()) lowered[at] = Math.min(leads[at], part[index]);
      return lowered;
    })
  ));
}

function undominated(vectors: readonly Leads[]): Leads[] {
  let front: Leads[] = [];
  for (const leads of vectors) {
    if (front.some((other) => covers(other, leads))) continue;
    front = [...front.filter((other) => !covers(leads, other)), leads];
  }
  return front;
}

function covers(a: Leads, b: Leads): boolean {
  return a.every((lead, at) => lead >= b[at]);
}
