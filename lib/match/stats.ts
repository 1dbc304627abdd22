// Statistics of games and of other summaries: over all, by pairing and by player.
import { InputError } from "../base/errors.ts";
import { clamp, sum } from "../base/numbers.ts";
import type { Infer } from "../base/schema.ts";
import { otherSeat } from "../rules/ending.ts";
import type { GameFacts } from "./game_facts.ts";
import { keptSide, Pairings, playerRows } from "./pairings.ts";
import { ratingsOf } from "./ratings.ts";
import type { EloSchema, GivenStatsSchema, StatsSchema } from "./stats_schema.ts";
import {
  addDeal,
  addGame,
  addSums,
  type Deal,
  elosOf,
  emptySums,
  flipped,
  joined,
  perGame,
  ratesOf,
  type Sums,
} from "./sums.ts";

export const HISTOGRAM_STEP = 25;
const HISTOGRAM_BINS = 40;

/** A pair's games may lie this far apart, as when shards are interleaved. */
const MAX_OPEN_PAIRS = 100_000;

/** The smallest are kept, so any part of a run shares some with the whole, in any order. */
const KEPT_FINGERPRINTS = 8;

/** Of lexica, and of variants. */
const MAX_LABELS = 100;

/** What stands in `players` for a side that several names took. */
const SEAT_NAMES = ["player 1", "player 2"];

/** @internal */
type Written = Infer<typeof StatsSchema>;

/** @internal */
type Elo = Infer<typeof EloSchema>;

/**
 * A summary of games, with rates from the first player's side. docs/records.md lists the fields.
 * Those that the first release lacked are optional only in what is read.
 */
export type StatsRecord =
  & Omit<Written, "review">
  & Required<Pick<Written, "byPlayer" | "byPairing" | "lexica" | "variants" | "fingerprints">>
  & Elo;

export type Summary = Infer<typeof GivenStatsSchema>;

/** One game or one pair, from the side of the first player and from its pairing's kept side. */
interface Sides {
  first: Deal;
  kept: Deal;
  pairing: Sums;
}

export function emptyHistogram(): number[] {
  return new Array<number>(HISTOGRAM_BINS).fill(0);
}

/** The same games from the second player's side. */
export function reversedSummary(summary: Summary): Summary {
  const { sums, players } = summary;
  const histograms = { firstHistogram: sums.secondHistogram, secondHistogram: sums.firstHistogram };
  return { ...summary, players: players?.toReversed(), sums: { ...flipped(sums), ...histograms } };
}

/** An older summary has no table, and is all one pairing. */
export function pairingsOf(summary: Summary): NonNullable<Summary["byPairing"]> {
  return summary.byPairing ?? [{ players: namesOf(summary), sums: summary.sums }];
}

function namesOf({ players }: Summary): string[] {
  return SEAT_NAMES.map((seat, side) => players?.[side] ?? seat);
}

/** What its schema cannot say. */
export function checkSummary(summary: Summary): void {
  for (const key of ["firstHistogram", "secondHistogram"] as const) {
    if (summary.sums[key].length === HISTOGRAM_BINS) continue;
    throw new InputError(`The stats record cannot be merged: it lacks "sums.${key}"`);
  }
  const parts = [summary, ...pairingsOf(summary)];
  if (
    !parts.every(({ sums }) =>
      [...Object.values(sums).flat(), ...Object.values(sums.luck ?? {})].every((value) =>
        typeof value !== "number" || Math.abs(value) <= Number.MAX_SAFE_INTEGER
      )
    )
  ) {
    throw new InputError("The stats record cannot be merged: its sums are too large to be exact");
  }
  if (sum(pairingsOf(summary).map(({ sums }) => sums.games)) !== summary.sums.games) {
    throw new InputError('The stats record cannot be merged: "byPairing" and "sums" disagree');
  }
}

/** Whether the record's own rates are those of seats, which more than one name took. */
export function isBySeat({ players, byPairing, playerNames }: StatsRecord): boolean {
  return playerNames === undefined &&
    byPairing.some((pairing, index) =>
      index > 0 || !pairing.players.every((name) => players.includes(name))
    );
}

export class Stats {
  readonly #sums = emptySums();
  readonly #histograms = [emptyHistogram(), emptyHistogram()];
  readonly #pairings = new Pairings();
  readonly #openPairs = new Map<string, Sides>();
  readonly #lexica = new Set<string>();
  readonly #variants = new Set<string>();
  readonly #names: string[] = [];
  #fingerprints: number[] = [];

  /** So far, and from the first player's side. Half a pair is not yet a deal. */
  get sums(): Readonly<Sums> {
    return this.#sums;
  }

  addGame(facts: GameFacts): void {
    const { names, scores, firstPlayerSeat, pair } = facts;
    let seat = firstPlayerSeat ?? 0;
    if (firstPlayerSeat !== undefined && this.#isReversed(names[seat], names[1 - seat])) {
      seat = otherSeat(seat);
    }
    for (let side = 0; side < 2; side++) {
      const bin = clamp(Math.floor(scores[side ^ seat] / HISTOGRAM_STEP), 0, HISTOGRAM_BINS - 1);
      this.#histograms[side][bin]++;
      this.#name(side, names[side ^ seat]);
    }
    addLabel(this.#lexica, facts.lexicon);
    addLabel(this.#variants, facts.variant);
    if (facts.fingerprint !== undefined) this.#keep(facts.fingerprint);
    const pairing = this.#pairings.sumsOf(names);
    const [first, kept] = [
      addGame(this.#sums, facts, seat),
      addGame(pairing, facts, keptSide(names)),
    ];
    const deal = { first, kept, pairing };
    if (pair === undefined) return this.#addDeal(deal);
    const twin = this.#openPairs.get(pair);
    if (twin?.pairing === pairing) {
      this.#openPairs.delete(pair);
      return this.#addDeal({
        first: joined(first, twin.first),
        kept: joined(kept, twin.kept),
        pairing,
      });
    }
    // Another match with the same seed gives its pairs the same names.
    if (twin) this.#addDeal(twin);
    else if (this.#openPairs.size >= MAX_OPEN_PAIRS) this.#closePairs();
    this.#openPairs.set(pair, deal);
  }

  merge(given: Summary): void {
    if (given.sums.games === 0) return;
    const [first, second] = namesOf(given);
    const summary = this.#isReversed(first, second) ? reversedSummary(given) : given;
    const { sums, lexica = [], variants = [], fingerprints = [] } = summary;
    addSums(this.#sums, sums);
    for (const [side, counts] of [sums.firstHistogram, sums.secondHistogram].entries()) {
      counts.forEach((count, bin) => this.#histograms[side][bin] += count);
    }
    namesOf(summary).forEach((name, side) => this.#name(side, name));
    for (const { players, sums } of pairingsOf(summary)) this.#pairings.add(players, sums);
    for (const lexicon of lexica) addLabel(this.#lexica, lexicon);
    for (const variant of variants) addLabel(this.#variants, variant);
    for (const fingerprint of fingerprints) this.#keep(fingerprint);
  }

  record(): StatsRecord {
    this.#closePairs();
    const sums = structuredClone(this.#sums);
    const [firstHistogram, secondHistogram] = structuredClone(this.#histograms);
    const byPairing = this.#pairings.rows();
    const ratings = ratingsOf(byPairing);
    return {
      type: "stats",
      players: [...this.#names],
      ...ratesOf(sums),
      ...elosOf(sums),
      firstMoverWinRate: perGame(sums, sums.firstMoverPoints / 2, 6),
      firstMoverSpread: perGame(sums, sums.firstMoverSpread, 3),
      meanTurns: perGame(sums, sums.turns, 3),
      meanExchanges: perGame(sums, sums.exchanges, 4),
      sums: { ...sums, firstHistogram, secondHistogram },
      byPlayer: playerRows(byPairing),
      byPairing,
      ...ratings && { ratings },
      lexica: [...this.#lexica].sort(),
      variants: [...this.#variants].sort(),
      fingerprints: [...this.#fingerprints],
    };
  }

  #isReversed(first: string, second: string): boolean {
    return first !== second && first === this.#names[1] && second === this.#names[0];
  }

  #name(side: number, name: string): void {
    if ((this.#names[side] ??= name) !== name) this.#names[side] = SEAT_NAMES[side];
  }

  #keep(fingerprint: number): void {
    const kept = this.#fingerprints;
    if (kept.length === KEPT_FINGERPRINTS && fingerprint >= kept[KEPT_FINGERPRINTS - 1]) return;
    if (kept.includes(fingerprint)) return;
    this.#fingerprints = [...kept, fingerprint].sort((a, b) => a - b).slice(0, KEPT_FINGERPRINTS);
  }

  #addDeal({ first, kept, pairing }: Sides): void {
    addDeal(this.#sums, first);
    addDeal(pairing, kept);
  }

  /** A game whose twin never came counts alone. */
  #closePairs(): void {
    for (const deal of this.#openPairs.values()) this.#addDeal(deal);
    this.#openPairs.clear();
  }
}

function addLabel(labels: Set<string>, label: string | undefined): void {
  if (label && labels.size < MAX_LABELS) labels.add(label);
}
