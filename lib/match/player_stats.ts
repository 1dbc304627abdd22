// One person's record over an archive, in whichever seat. It is read once, before it is known
// which names are that person's, so every name's games are summed and the right sums are joined.
import { type FoundPlayer, PlayerSearch } from "../game/player_names.ts";
import type { PlayerRecord } from "../game/transcript.ts";
import type { GameFacts } from "./game_facts.ts";
import { Repeats } from "./repeats.ts";
import {
  emptyHistogram,
  pairingsOf,
  reversedSummary,
  Stats,
  type StatsRecord,
  type Summary,
} from "./stats.ts";

/** What is kept of one name. Whatever else is told of a person is summed here, and joined in `result`. */
interface Dossier {
  readonly stats: Stats;
  unfinished: number;
  /** Games in which both players had this name, so that neither side is known to be the person's. */
  mirrored: number;
  readonly repeats: Repeats;
}

function emptyDossier(): Dossier {
  return { stats: new Stats(), unfinished: 0, mirrored: 0, repeats: new Repeats() };
}

export interface PlayerResult extends Omit<Dossier, "stats"> {
  readonly found: FoundPlayer;
  readonly record: StatsRecord;
}

export class PlayerStats {
  readonly #search: PlayerSearch;
  readonly #dossiers = new Map<string, Dossier>();

  constructor(typed: readonly string[]) {
    this.#search = new PlayerSearch(typed);
  }

  /** An unfinished game has no facts. */
  addGame(players: readonly PlayerRecord[], facts: GameFacts | undefined): void {
    for (const [seat, dossier] of this.#sidesOf(players, 1)) {
      if (facts) dossier.stats.addGame({ ...facts, firstPlayerSeat: seat });
      else dossier.unfinished++;
    }
  }

  noteRepeat(players: readonly PlayerRecord[], place: string): void {
    for (const name of new Set(players.map(({ name }) => name))) {
      if (this.#search.knows(name)) this.#dossier(name).repeats.note(place);
    }
  }

  merge(summary: Summary): void {
    for (const part of partsOf(summary)) {
      const players = part.players!.map((name) => ({ name }));
      for (const [side, { stats }] of this.#sidesOf(players, part.sums.games)) {
        stats.merge(side === 0 ? part : reversedSummary(part));
      }
    }
  }

  result(): PlayerResult {
    const found = this.#search.find();
    const [shown] = found.names;
    const renamed = (players: string[]): string[] =>
      players.map((name) => found.names.includes(name) ? shown : name);
    const joined = emptyDossier();
    for (
      const { stats, unfinished, mirrored, repeats } of found.names.map((name) =>
        this.#dossier(name)
      )
    ) {
      const own = stats.record();
      const byPairing = own.byPairing.map((row) => ({ ...row, players: renamed(row.players) }));
      joined.stats.merge({ ...own, players: renamed(own.players), byPairing });
      joined.unfinished += unfinished;
      joined.mirrored += mirrored;
      joined.repeats.note(repeats.place, repeats.count);
    }
    // Ratings need the games between the others too.
    const { ratings: _, ...record } = joined.stats.record();
    const players = [shown, record.byPairing.length === 1 ? record.players[1] : "opponents"];
    return { ...joined, found, record: { ...record, players, playerNames: found.names } };
  }

  #sidesOf(players: readonly PlayerRecord[], games: number): [0 | 1, Dossier][] {
    this.#search.see(players, games);
    const seats = ([0, 1] as const).filter((seat) => this.#search.knows(players[seat].name));
    if (players[0].name !== players[1].name) {
      return seats.map((seat) => [seat, this.#dossier(players[seat].name)]);
    }
    if (seats.length > 0) this.#dossier(players[0].name).mirrored += games;
    return [];
  }

  #dossier(name: string): Dossier {
    if (!this.#dossiers.has(name)) {
      this.#dossiers.set(name, emptyDossier());
    }
    return this.#dossiers.get(name)!;
  }
}

/** A summary for each pairing. Only one whose sides never changed hands keeps its histograms. */
function partsOf(summary: Summary): Summary[] {
  if (summary.sums.games === 0) return [];
  const pairings = pairingsOf(summary);
  const isPlain = pairings.length === 1 &&
    pairings[0].players.every((name) => summary.players?.includes(name));
  if (isPlain) return [summary];
  const { lexica, variants } = summary;
  const histograms = { firstHistogram: emptyHistogram(), secondHistogram: emptyHistogram() };
  return pairings.map(({ players, sums }) => (
    { players, sums: { ...sums, ...histograms }, lexica, variants }
  ));
}
