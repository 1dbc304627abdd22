// How far a match has got, with what an earlier run of it printed.
import { InputError, quote } from "../base/errors.ts";
import type { Batch } from "../base/numbers.ts";
import { type GameRecord, recordOfTranscript } from "../formats/game_record.ts";
import { PASS } from "../rules/move.ts";
import { factsOfRecord } from "./game_facts.ts";
import { dealGame, type Match, playerNames, transcriber } from "./match.ts";
import type { PlayedBatch } from "./selfplay.ts";
import { type SprtBounds, sprtOf, type SprtRecord } from "./sprt.ts";
import { checkSummary, pairingsOf, Stats, type StatsRecord, type Summary } from "./stats.ts";

/** What two runs of one match agree on, whatever moves are made; each with its name for people. */
const SAME_FIELDS = {
  players: "players",
  lexicon: "lexicon",
  tiles: "tiles",
  board: "board",
  variant: "variant",
  pair: "pair",
  startingScores: "starting scores",
  givenTurns: "start",
} as const;

export class Standing {
  readonly #match: Match;
  readonly #range: Batch;
  readonly #bounds?: SprtBounds;
  readonly #transcribe: ReturnType<typeof transcriber>;
  #stats = new Stats();
  #next: number;

  constructor(match: Match, range: Batch, bounds?: SprtBounds) {
    this.#match = match;
    this.#range = range;
    this.#bounds = bounds;
    this.#transcribe = transcriber(match);
    this.#next = range.start;
  }

  /** The games that are still to play. */
  get rest(): Batch {
    const start = this.#next;
    return { start, end: this.isDecided ? start : Math.max(start, this.#range.end) };
  }

  /** The next game completes a pair. Its batch must have its record. */
  get isMidPair(): boolean {
    return this.#match.pairs && this.#next % 2 === 1;
  }

  get sprt(): SprtRecord | undefined {
    return this.#bounds && sprtOf(this.#stats.sums, this.#bounds);
  }

  get isDecided(): boolean {
    return !this.isMidPair && (this.sprt?.verdict ?? "undecided") !== "undecided";
  }

  addBatch({ end, stats, records }: PlayedBatch): void {
    if (!this.isMidPair) this.#stats.merge(stats);
    else this.#count(JSON.parse(new TextDecoder().decode(records)));
    this.#next = end;
  }

  /** A game of an earlier run, which must be the match's next. */
  addEarlierGame(record: GameRecord): void {
    const dealt = dealGame(this.#match, this.#next);
    dealt.game.apply(PASS);
    const expected = recordOfTranscript(this.#transcribe(dealt));
    if (record.id !== expected.id) {
      throw new InputError(`Expected the game ${expected.id} next, not ${quote(`${record.id}`)}`);
    }
    const summed = (game: GameRecord, field: keyof typeof SAME_FIELDS): unknown =>
      field === "players" ? game.players.map(({ name }) => name) : game[field];
    for (const field of Object.keys(SAME_FIELDS) as (keyof typeof SAME_FIELDS)[]) {
      checkSame(SAME_FIELDS[field], summed(record, field), summed(expected, field));
    }
    const first = expected.turns.findLastIndex(({ kind }) => kind === "pass");
    checkSame("first rack", record.turns[first]?.rack, expected.turns[first].rack);
    checkSame("random opening", !!record.randomPlies, !!expected.randomPlies);
    this.#checkLuck(record.luck !== undefined);
    this.#count(record);
    this.#next++;
  }

  /** The summary of an earlier run, which holds all the games before it. */
  addEarlierSummary(summary: Summary): void {
    checkSummary(summary);
    const { sums: { games, deals, luck }, lexica = [] } = summary;
    if (games === 0) return;
    const { engine, pairs } = this.#match;
    const names = playerNames(this.#match);
    const theirs = new Set(pairingsOf(summary).flatMap(({ players }) => players));
    if (names.length === 2) checkSame("players", summary.players, names);
    else if (!theirs.isSubsetOf(new Set(names))) checkSame("players", [...theirs], names);
    checkSame("lexicon", lexica[0] ?? engine.lexicon.name, engine.lexicon.name);
    if (games !== deals * (pairs ? 2 : 1)) {
      throw new InputError(`Not of this match: its games are ${pairs ? "not all " : ""}in pairs`);
    }
    this.#checkLuck(luck !== undefined);
    this.#stats = new Stats();
    this.#stats.merge(summary);
    this.#next = this.#range.start + games;
  }

  record(): StatsRecord {
    const { rest: { start, end }, sprt } = this;
    const stopped = start < end && { stopped: { seed: this.#match.seed } };
    return { ...this.#stats.record(), ...sprt && { sprt }, ...stopped };
  }

  #count(record: GameRecord): void {
    this.#stats.addGame(factsOfRecord(record, this.#match.engine.rules));
  }

  #checkLuck(hasLuck: boolean): void {
    if (hasLuck === !!this.#match.luck) return;
    throw new InputError(`Not of this match: its luck was ${hasLuck ? "" : "not "}measured`);
  }
}

function checkSame(what: string, found: unknown, expected: unknown): void {
  const [theirs, ours] = [found, expected].map((value) => JSON.stringify(value) ?? "none");
  if (theirs === ours) return;
  throw new InputError(
    `Not of this match: it has the ${what} ${theirs.slice(0, 200)}, not ${ours}`,
  );
}
