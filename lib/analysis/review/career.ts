// One person's reviewed turns over any number of games: where they lose the most, and at which turns.
import { rounded } from "../../base/numbers.ts";
import type { GameHeader } from "../../game/transcript.ts";
import type { Seat } from "../../rules/ending.ts";
import { type CareerRecord, PHASES, type ReviewedTurn } from "./game.ts";
import { byCost, costOf, labelOf } from "./tables.ts";

const WORST_LISTED = 10;
const MOST_LISTED = 100;

export class Career {
  readonly #sums: CareerRecord = {
    games: 0,
    phases: PHASES.map((phase) => ({ phase, turns: 0, winLoss: 0, equityLoss: 0, mistakes: 0 })),
    worstTurns: [],
    missedBingos: [],
    phonies: [],
  };

  add(game: string, turns: readonly ReviewedTurn[], seat: Seat): void {
    const { phases, missedBingos, phonies } = this.#sums;
    this.#sums.games++;
    for (const turn of turns.filter(({ player }) => player === seat)) {
      const place = { game, turn: turn.turn, rack: turn.rack, played: labelOf(turn) };
      if (turn.phonies && phonies.length < MOST_LISTED) {
        phonies.push({ ...place, words: turn.phonies });
      }
      if ("skipped" in turn) continue;
      const { winLoss, equityLoss, mistake, uncertain } = turn;
      const best = labelOf(turn.best);
      if (turn.missedBingo && missedBingos.length < MOST_LISTED) {
        missedBingos.push({ ...place, bingo: best });
      }
      if (mistake) this.#rank([{ ...place, best, ...costOf(turn), mistake, uncertain }]);
      const sums = phases.find(({ phase }) => phase === turn.phase);
      if (!sums) continue;
      sums.turns++;
      sums.winLoss += winLoss;
      sums.equityLoss += equityLoss;
      sums.mistakes += mistake ? 1 : 0;
    }
  }

  /** The same person under another name. */
  merge(other: Career): void {
    const [own, theirs] = [this.#sums, other.#sums];
    own.games += theirs.games;
    for (const [index, sums] of own.phases.entries()) {
      for (const field of ["turns", "winLoss", "equityLoss", "mistakes"] as const) {
        sums[field] += theirs.phases[index][field];
      }
    }
    own.missedBingos = [...own.missedBingos, ...theirs.missedBingos].slice(0, MOST_LISTED);
    own.phonies = [...own.phonies, ...theirs.phonies].slice(0, MOST_LISTED);
    this.#rank(theirs.worstTurns);
  }

  record(): CareerRecord {
    const phases = this.#sums.phases.map((sums) => ({
      ...sums,
      winLoss: rounded(sums.winLoss / (sums.turns || 1), 4),
      equityLoss: rounded(sums.equityLoss / (sums.turns || 1), 2),
    }));
    return { ...this.#sums, phases };
  }

  #rank(turns: CareerRecord["worstTurns"]): void {
    this.#sums.worstTurns = [...this.#sums.worstTurns, ...turns].sort(byCost).slice(
      0,
      WORST_LISTED,
    );
  }
}

/** Everyone's, for a stream that does not show who is meant until it ends. */
export class Careers {
  readonly #byName = new Map<string, Career>();

  add({ id, players }: GameHeader, turns: readonly ReviewedTurn[]): void {
    for (const seat of [0, 1] as const) {
      const { name } = players[seat];
      if (!this.#byName.has(name)) this.#byName.set(name, new Career());
      this.#byName.get(name)!.add(`${id}`, turns, seat);
    }
  }

  /** Nothing if none of the games with these names was reviewed. */
  of(names: readonly string[]): CareerRecord | undefined {
    const whole = new Career();
    for (const name of names) whole.merge(this.#byName.get(name) ?? new Career());
    const record = whole.record();
    return record.games > 0 ? record : undefined;
  }
}
