// What the racks that were tried for one turn add up to, and how far sampling may have moved it.
import { sum } from "../../base/numbers.ts";
import type { Rack } from "../../rules/rack.ts";
import type { Tile } from "../../rules/tiles.ts";
import type { Outcome } from "./observed_turns.ts";

interface Trial {
  weight: number;
  readonly outcomes: readonly Outcome[];
}

export class Evidence {
  /** By leave: the sum of its weights, and of how well it explained the move. */
  readonly found = new Map<string, { leave: Rack; chance: number; hits: number }>();
  readonly #trials = new Map<object, Trial>();

  /** A `draw` that is added twice is still one sample. */
  add(draw: object, weight: number, outcomes: readonly Outcome[]): void {
    const trial = this.#trials.get(draw) ?? { weight: 0, outcomes };
    trial.weight += weight;
    this.#trials.set(draw, trial);
    for (const { leave, chance } of outcomes) {
      const entry = this.found.get(`${leave}`) ?? { leave, chance: 0, hits: 0 };
      entry.chance += weight * chance;
      entry.hits += chance;
      this.found.set(`${leave}`, entry);
    }
  }

  get total(): number {
    return sum(this.found.values().map(({ chance }) => chance));
  }

  /** How many racks of equal weight would tell as much. */
  get effectiveCount(): number {
    const weights = this.#weights(() => true);
    return sum(weights) ** 2 / sum(weights.map((weight) => weight ** 2));
  }

  /** The standard error of the chance that the leave holds this tile. */
  errorOf(tile: Tile): number {
    const [all, holding] = [
      this.#weights(() => true),
      this.#weights((kept) => kept.includes(tile)),
    ];
    const chance = sum(holding) / sum(all);
    return Math.sqrt(sum(all.map((weight, at) => (holding[at] - chance * weight) ** 2))) / sum(all);
  }

  #weights(counts: (leave: Rack) => boolean): number[] {
    return Array.from(
      this.#trials.values(),
      ({ weight, outcomes }) =>
        weight * sum(outcomes.map(({ leave, chance }) => counts(leave) ? chance : 0)),
    );
  }
}
