// Sums for each two names that met, whichever seats they took.
import type { Infer } from "../base/schema.ts";
import type { PairingSchema, PlayerRowSchema } from "./stats_schema.ts";
import { addSums, elosOf, emptySums, flipped, perGame, ratesOf, type Sums } from "./sums.ts";

export const MAX_PAIRINGS = 100_000;

/** Both players of every pairing past the limit. */
export const OTHERS = "(others)";

export type Pairing = Infer<typeof PairingSchema>;
export type PlayerRow = Infer<typeof PlayerRowSchema>;

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** A pairing is kept from the side whose name sorts first, so the order of games does not matter. */
export function keptSide([first, second]: readonly string[]): 0 | 1 {
  return first <= second ? 0 : 1;
}

export class Pairings {
  readonly #sums = new Map<string, Map<string, Sums>>();
  #count = 0;

  /** From the `keptSide`. */
  sumsOf(names: readonly string[]): Sums {
    const side = keptSide(names);
    const [first, second] = [names[side], names[1 - side]];
    const known = this.#sums.get(first)?.get(second);
    if (known) return known;
    if (this.#count >= MAX_PAIRINGS && !(first === OTHERS && second === OTHERS)) {
      return this.sumsOf([OTHERS, OTHERS]);
    }
    const sums = emptySums();
    this.#sums.set(first, (this.#sums.get(first) ?? new Map()).set(second, sums));
    this.#count++;
    return sums;
  }

  add(names: readonly string[], sums: Sums): void {
    addSums(this.sumsOf(names), keptSide(names) === 0 ? sums : flipped(sums));
  }

  /** Most games first. */
  rows(): Pairing[] {
    return [...this.#sums].flatMap(([first, opponents]) =>
      [...opponents].map(([second, sums]) => (
        { players: [first, second], ...ratesOf(sums), ...elosOf(sums), sums: structuredClone(sums) }
      ))
    ).sort((a, b) =>
      b.games - a.games || compare(a.players[0], b.players[0]) ||
      compare(a.players[1], b.players[1])
    );
  }
}

/** Most games first. A game between two of one name counts for both of its sides. */
export function playerRows(pairings: readonly Pairing[]): PlayerRow[] {
  const byName = new Map<string, Sums>();
  for (const { players, sums } of pairings) {
    for (const [side, name] of players.entries()) {
      if (!byName.has(name)) byName.set(name, emptySums());
      addSums(byName.get(name)!, side === 0 ? sums : flipped(sums));
    }
  }
  return [...byName].map(([name, sums]) => {
    const rates = ratesOf(sums);
    return {
      name,
      ...rates,
      meanScore: rates.meanScore[0],
      scoreDeviation: rates.scoreDeviation[0],
      meanBingos: rates.meanBingos[0],
      meanSpread: perGame(sums, sums.scores[0] - sums.scores[1], 3),
    };
  }).sort((a, b) => b.games - a.games || compare(a.name, b.name));
}
