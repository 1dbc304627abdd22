// What the opponent kept, by a particle filter over all of their turns. A particle is a leave. At
// each turn it draws up to a rack that holds the tiles played, and is weighed by how likely that
// draw was and how likely the move was from that rack.
import { mean, sum } from "../../base/numbers.ts";
import type { Random } from "../../base/random.ts";
import type { Engine } from "../../movegen/engine.ts";
import { bagSize, type Position, unseenTiles } from "../../rules/position.ts";
import { type Rack, RACK_SIZE, rackOf, rackWithout } from "../../rules/rack.ts";
import type { Tile } from "../../rules/tiles.ts";
import { choose, drawChance, ways } from "./draw_chance.ts";
import { Evidence } from "./evidence.ts";
import { MoveLikelihood, type ObservedTurn, observedTurns } from "./observed_turns.ts";

export const DEFAULT_PARTICLES = 3000;
export const DEFAULT_TEMPERATURE = 1.5;

/** How readily a leave that few particles found gives way to its parts. */
const DOUBT = 1;

/** What a leave's support counts for each of its parts. */
const PART_SUPPORT = 0.5;

/** At each turn this share of the belief starts afresh, in case no particle held the truth. */
const FORGETTING = 0.03;

/** For an exchange, many more racks are drawn, and the promising ones among them are searched. */
const TRIES_AN_EXCHANGE = 10;
const MOST_TRIES = 200_000;

/**
 * Fewest of all explain an exchange that keeps so many tiles. More rounds of racks are tried, until
 * they tell as much as this share of the particles would.
 */
const SMALL_EXCHANGE = { kept: 5, rounds: 8, steadyShare: 0.2 };

const PARTICLES_A_SECOND = 1200;
const BELIEFS = 256;

/** How hard to infer. */
export interface InferenceOptions {
  /** Draws the racks that are tried. */
  readonly random: Random;
  /** How many racks to try at each turn. */
  readonly particles?: number;
  /** In points of equity: a move that much worse is taken to be e times less likely. */
  readonly temperature?: number;
  /** Use only so many of the opponent's last turns. */
  readonly turns?: number;
  /** Called often. It may throw to end the inference. */
  check?(): void;
  /** Whether there is time for another round of racks, after an exchange of one or two tiles. */
  hasTime?(): boolean;
}

/** Tiles that the opponent may have kept. */
export interface WeightedLeave {
  /** The tiles. */
  readonly leave: Rack;
  /** From 0 to 1. */
  readonly chance: number;
  /** How many particles found it, each counted by how well it explains the move. */
  readonly hits?: number;
}

/** What is believed of the tiles that the opponent kept. */
export interface Posterior {
  /** How many tiles the opponent kept. */
  readonly kept: number;
  /** How many of their turns told something. */
  readonly turns: number;
  /** Likeliest first. */
  readonly leaves: readonly WeightedLeave[];
  /** Of any leave, even one that no particle holds. */
  chanceOf(leave: Rack): number;
  /** The standard error of the chance that they kept this tile, from the last turn's sampling. */
  errorOf?(tile: Tile): number;
}

/** So many that inference takes a small part of the time that a simulation has. */
export function particlesWithin(seconds: number = Infinity): number {
  return Math.min(DEFAULT_PARTICLES, Math.ceil(PARTICLES_A_SECOND * seconds));
}

/** Weighs each leave by how well it explains the opponent's moves. `beliefsOf` samples the result. */
export function inferLeave(
  engine: Engine,
  position: Position,
  options: InferenceOptions,
): Posterior {
  const { random, particles = DEFAULT_PARTICLES, temperature = DEFAULT_TEMPERATURE } = options;
  const unseen = unseenTiles(position);
  if (bagSize(position) === 0 && unseen.length < RACK_SIZE) return certainty(unseen);
  const turns = observedTurns(position).slice(-(options.turns ?? Infinity));
  let posterior = certainty([]);
  for (const [index, turn] of turns.entries()) {
    const before = smoothed(posterior.leaves);
    const likelihood = new MoveLikelihood(engine, turn, temperature, options.check);
    const effort = { particles, random, hasTime: options.hasTime };
    posterior = { ...update(before, turn, likelihood, effort), turns: index + 1 };
  }
  return posterior;
}

/**
 * Particles cover few of the larger leaves. So each leave passes some of its chance on to its parts,
 * and those to theirs, and the next draw fills the gaps.
 */
function smoothed(leaves: readonly WeightedLeave[]): WeightedLeave[] {
  const result: WeightedLeave[] = [{ leave: [], chance: FORGETTING }];
  let level = leaves.map(({ leave, chance, hits = 1 }) => ({
    leave,
    chance: chance * (1 - FORGETTING),
    hits,
  }));
  while (level.length > 0) {
    const parts = new Map<string, typeof level[number]>();
    for (const { leave, chance, hits } of level) {
      const passed = leave.length === 0 ? 0 : chance * DOUBT / (DOUBT + hits);
      result.push({ leave, chance: chance - passed });
      for (let at = 0; at < leave.length; at++) {
        const part = leave.toSpliced(at, 1);
        const entry = parts.get(`${part}`) ?? { leave: part, chance: 0, hits: 0 };
        entry.chance += passed / leave.length;
        entry.hits += hits * PART_SUPPORT;
        parts.set(`${part}`, entry);
      }
    }
    level = [...parts.values()];
  }
  return result;
}

function certainty(leave: Rack): Posterior {
  const chanceOf = (other: Rack): number => Number(`${other}` === `${leave}`);
  return { kept: leave.length, turns: 0, leaves: [{ leave, chance: 1 }], chanceOf };
}

type Effort = Pick<InferenceOptions, "random" | "hasTime"> & { readonly particles: number };

/** Adds one round of racks to the evidence. */
function tryRacks(
  before: readonly WeightedLeave[],
  { turn, pool, revealed }: ObservedTurn,
  likelihood: MoveLikelihood,
  { particles, random }: Effort,
  evidence: Evidence,
): void {
  // Each leave's share, given that its draw brought the revealed tiles that it lacked.
  const starts = before.map(({ leave, chance }) => {
    const lacking = rackWithout(revealed, leave);
    const free = RACK_SIZE - leave.length - lacking.length;
    const rest = rackWithout(pool, leave);
    const isPossible = free >= 0 && rest.length + leave.length === pool.length;
    const forced = isPossible ? expectedWays(rest, lacking, RACK_SIZE - leave.length) : 0;
    return { leave, lacking, free, rest, weight: chance * forced };
  });
  const total = sum(starts.map(({ weight }) => weight));
  const tries = turn.kind === "exchange"
    ? Math.min(MOST_TRIES, TRIES_AN_EXCHANGE * particles)
    : particles;
  const racks = resample(starts, ({ weight }) => weight, tries, random).map(
    ({ leave, lacking, free, rest }) => {
      const drawn = rackOf([...lacking, ...drawTiles(rackWithout(rest, lacking), free, random)]);
      const rack = rackOf([...leave, ...drawn]);
      // Forcing tiles into a draw finds it once for each way of picking them out of it.
      return {
        rack,
        weight: total / tries / ways(drawn, lacking),
        promise: likelihood.promiseOf(rack),
      };
    },
  );
  const meanPromise = mean(racks.map(({ promise }) => promise));
  for (const picked of resample(racks, ({ promise }) => promise, particles, random)) {
    const weight = picked.weight * tries / particles * meanPromise / picked.promise;
    evidence.add(picked, weight, likelihood.of(picked.rack));
  }
}

function update(
  before: readonly WeightedLeave[],
  observed: ObservedTurn,
  likelihood: MoveLikelihood,
  effort: Effort,
): Omit<Posterior, "turns"> {
  const { turn, pool, revealed, kept } = observed;
  const evidence = new Evidence();
  const needsMore = (rounds: number): boolean =>
    turn.kind === "exchange" && kept >= SMALL_EXCHANGE.kept && rounds < SMALL_EXCHANGE.rounds &&
    evidence.effectiveCount < SMALL_EXCHANGE.steadyShare * effort.particles &&
    effort.hasTime?.() !== false;
  let rounds = 0;
  do tryRacks(before, observed, likelihood, effort, evidence); while (needsMore(++rounds));
  const { total } = evidence;
  const leaves = [...evidence.found.values()]
    .map((entry) => ({ ...entry, chance: entry.chance / total }))
    .sort((a, b) => b.chance - a.chance);
  const chanceOf = (leave: Rack): number => {
    const rack = rackOf([...leave, ...kept === RACK_SIZE ? [] : revealed]);
    if (rack.length < RACK_SIZE) {
      return leaves.find((other) => `${other.leave}` === `${leave}`)?.chance ?? 0;
    }
    const prior = sum(before.map(({ leave: held, chance }) => {
      const drawn = rackWithout(rack, held);
      return drawn.length + held.length === RACK_SIZE
        ? chance * drawChance(rackWithout(pool, held), drawn)
        : 0;
    }));
    return prior * likelihood.of(rack)[0].chance * rounds / total;
  };
  return { kept, leaves, chanceOf, errorOf: (tile) => evidence.errorOf(tile) };
}

/** The mean number of ways to pick `wanted` out of `count` tiles drawn from `pool`. */
function expectedWays(pool: Rack, wanted: Rack, count: number): number {
  return drawChance(pool, wanted) * choose(count, wanted.length);
}

function drawTiles(pool: Tile[], count: number, random: Random): Tile[] {
  for (let at = 0; at < count; at++) {
    const other = at + random.below(pool.length - at);
    [pool[at], pool[other]] = [pool[other], pool[at]];
  }
  return pool.slice(0, count);
}

/** `count` items, each as often as its weight deserves, to within one. */
function resample<Item>(
  items: readonly Item[],
  weightOf: (item: Item) => number,
  count: number,
  random: Random,
): Item[] {
  const step = sum(items.map(weightOf)) / count;
  const picked: Item[] = [];
  let ahead = random.float() * step;
  for (const item of items) {
    for (ahead -= weightOf(item); ahead < 0 && picked.length < count; ahead += step) {
      picked.push(item);
    }
  }
  return picked;
}

/** A sample of the posterior, for rollouts to deal from. */
export function beliefsOf({ leaves }: Posterior, random: Random): Rack[] {
  return resample(leaves, ({ chance }) => chance, BELIEFS, random).map(({ leave }) => leave);
}
