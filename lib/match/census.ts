// Sums up what a user hands in, and says what was left out, repeated or mixed.
import { counted } from "../base/text.ts";
import { describeFound } from "../game/player_names.ts";
import type { PlayerRecord } from "../game/transcript.ts";
import type { GameFacts } from "./game_facts.ts";
import { MAX_PAIRINGS, OTHERS } from "./pairings.ts";
import { PlayerStats } from "./player_stats.ts";
import { Fingerprint, Repeats, Seen } from "./repeats.ts";
import { checkSummary, isBySeat, Stats, type StatsRecord, type Summary } from "./stats.ts";

export interface CensusOptions {
  /** The names of one person, whose side the rates are then from. */
  readonly player?: readonly string[];
  /** Leaves out a game that came before. */
  readonly unique?: boolean;
}

export class Census {
  readonly #totals: Stats | PlayerStats;
  readonly #unique: boolean;
  readonly #seen = new Seen();
  readonly #games = new Repeats();
  readonly #copies = new Repeats();
  readonly #overlaps = new Repeats();
  #unfinished = 0;

  constructor({ player = [], unique = false }: CensusOptions = {}) {
    this.#totals = player.length > 0 ? new PlayerStats(player) : new Stats();
    this.#unique = unique;
  }

  /** An unfinished game has no facts. */
  addGame(place: string, players: readonly PlayerRecord[], facts: GameFacts | undefined): void {
    if (facts?.fingerprint !== undefined && this.#seen.add(facts.fingerprint)) {
      if (this.#totals instanceof PlayerStats) this.#totals.noteRepeat(players, place);
      else this.#games.note(place);
      if (this.#unique) return;
    }
    if (this.#totals instanceof PlayerStats) this.#totals.addGame(players, facts);
    else if (facts) this.#totals.addGame(facts);
    else this.#unfinished++;
  }

  addSummary(place: string, summary: Summary): void {
    checkSummary(summary);
    const { players, sums, fingerprints = [] } = summary;
    if (sums.games === 0) return;
    // Sorted, since a tool such as jq may have changed the order of the fields.
    const fields = Object.keys({ ...sums, ...sums.luck }).sort();
    const content = JSON.stringify([players, sums, fingerprints], fields);
    const isCopy = this.#seen.add(new Fingerprint().text(content).finish());
    // Without fingerprints, the sums of one deal may be the same as another's by chance.
    if (isCopy && (fingerprints.length > 0 || sums.deals > 1)) return this.#copies.note(place);
    const shared = fingerprints.filter((fingerprint) => this.#seen.add(fingerprint));
    if (isCopy || shared.length > 0) this.#overlaps.note(place);
    this.#totals.merge(summary);
  }

  /** `remarks` are for the user, a line each. */
  result(): { record: StatsRecord; remarks: string[] } {
    const whole = {
      unfinished: this.#unfinished,
      mirrored: 0,
      repeats: this.#games,
      found: undefined,
    };
    const { record, found, unfinished, mirrored, repeats } = this.#totals instanceof PlayerStats
      ? this.#totals.result()
      : { ...whole, record: this.#totals.record() };
    const games = repeats.describe("game", "games", "given twice");
    const doubt = this.#seen.hasForgotten ? "; among so many games, others may be missed" : "";
    const [copies, overlaps] = [this.#copies, this.#overlaps];
    const remarks = [
      found && describeFound(found),
      unfinished > 0 && `Left out ${counted(unfinished, "unfinished game")}`,
      mirrored > 0 && `Left out the games in which both players have that name: ${mirrored}`,
      repeats.count > 0 &&
      (this.#unique ? `Left out ${games}` : `Counted ${games}; --unique counts each once`) + doubt,
      copies.count > 0 && `Left out ${copies.describe("summary", "summaries", "given twice")}`,
      overlaps.count > 0 &&
      `Counted ${
        overlaps.describe("summary", "summaries", "with games that seem to be counted already")
      }`,
      ...mixturesIn(record),
    ];
    return { record, remarks: remarks.filter((remark) => typeof remark === "string") };
  }
}

function mixturesIn(record: StatsRecord): string[] {
  const { byPairing, lexica, variants } = record;
  const remarks: string[] = [];
  if (isBySeat(record)) {
    const cause = byPairing.length > 1
      ? `The games are of ${byPairing.length} different pairings`
      : "The players change seats";
    remarks.push(
      `${cause}, so the overall rates mix players; see the table by player, or use --player`,
    );
  }
  if (byPairing.some(({ players }) => players.every((name) => name === OTHERS))) {
    remarks.push(`Pairings after the first ${MAX_PAIRINGS} are all counted as ${OTHERS}`);
  }
  if (new Set(lexica.map((name) => name.toLowerCase())).size > 1) {
    remarks.push(`The rates mix different lexica: ${lexica.join(", ")}`);
  }
  if (variants.length > 1) remarks.push(`The rates mix different variants: ${variants.join(", ")}`);
  return remarks;
}
