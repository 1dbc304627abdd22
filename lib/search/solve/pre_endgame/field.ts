// The moves in the running, and what is known of each. They are fetched a page at a time, since a
// rack with two blanks can have millions.
import type { RatedMove } from "../../../movegen/generator.ts";
import { sameMove, tilesUsed } from "../../../rules/move.ts";
import { formatMove } from "../../../rules/notation.ts";
import type { Position } from "../../../rules/position.ts";
import type { Crew } from "../crew.ts";
import type { Opponent, Rating } from "../solution.ts";
import type { Deals } from "./deals.ts";
import type { Estimate } from "./estimate.ts";
import { priorOfEquity, priorOfRating } from "./ladder.ts";
import { PASS_ORDER } from "./shortlist.ts";
import type { Totals } from "./totals.ts";

const FIRST_PAGE = 1500;
const LONGEST_PAGE = 16_000;

/** Under a time limit no more are fetched, which bounds the memory. */
const MOST_MOVES = 100_000;

const DEALS_FOR_THREATS = 8;

/** So many of the moves that the caller rates best are looked at before the shortlist's. */
const RATED_FIRST = 16;

/** Over the move's listed deals. */
export interface Proved extends Totals, Estimate {}

export class Candidate {
  readonly rated: RatedMove;
  /** How many tiles it takes from the rack. */
  readonly taken: number;
  /** Its place by static equity, which settles ties. */
  order: number;
  prior = priorOfEquity(Infinity);
  /** By the level of the race. */
  readonly estimates: Estimate[] = [];
  /** It is proved to have no more. */
  mostPoints = Infinity;
  /** Who wins each deal. */
  proved?: Proved;
  /** The leads in `proved` are no guesses either. */
  isSolved = false;
  /** It is proved not to be among the best. */
  isBeaten = false;
  /** Its proof met more moves than can be listed. */
  isCrowded = false;
  /** A thread is holding it to a bar. */
  isChallenging = false;
  /** How often a job for its proof got nowhere. */
  timeouts = 0;

  constructor(rated: RatedMove, order: number) {
    this.rated = rated;
    this.order = order;
    this.taken = tilesUsed(rated.move).length;
  }
}

/** What the parts of one search share. */
export interface Problem {
  readonly position: Position;
  readonly opponent: Opponent;
  readonly deals: Deals;
  readonly top: number;
  /** Best first. */
  readonly ratings: readonly Rating[];
  readonly crew: Crew;
}

export class Field {
  /** In the order in which to look at them. */
  readonly all: Candidate[] = [];
  readonly named: Candidate[] = [];
  /** Every legal move is in `all`. */
  isWhole = false;
  /** Every legal move is proved to lose every deal. */
  isLost = false;
  readonly #problem: Problem;
  #fetched = 0;
  #isFetching = false;

  constructor(problem: Problem, named: readonly RatedMove[]) {
    this.#problem = problem;
    for (const rated of named) {
      if (this.named.some((other) => sameMove(other.rated.move, rated.move))) continue;
      this.named.push(new Candidate(rated, PASS_ORDER + 1 + this.named.length));
    }
    this.all.push(...this.named);
  }

  /** A named move may be a phony, so it needs a proof of its own. */
  noteLost(): void {
    this.isLost = true;
    for (const candidate of this.all.slice(this.named.length)) candidate.mostPoints = 0;
  }

  /** Fetches the next page, unless that is under way or there is none. */
  grow(): Promise<void> | undefined {
    const isFull = this.#fetched >= MOST_MOVES &&
      this.#problem.crew.watch.limit.deadline < Infinity;
    return this.isWhole || this.#isFetching || isFull ? undefined : this.#fetch();
  }

  async #fetch(): Promise<void> {
    const { position, deals, ratings, crew } = this.#problem;
    const first = this.#fetched;
    const end = first + Math.min(3 * first || FIRST_PAGE, LONGEST_PAGE);
    this.#isFetching = true;
    const sample = deals.sample(DEALS_FOR_THREATS);
    const page = await crew.run(crew.watch.limit, "shortlist", position, sample, first, end);
    const nameOf = ({ move }: RatedMove): string => formatMove(position.rules.tiles, move);
    const ranks = new Map(ratings.map(({ rated }, rank) => [nameOf(rated), rank]));
    const priorOf = ratings.length > 0 ? priorOfRating(ratings) : undefined;
    const newcomers = page.moves.flatMap(({ rated, order, behind }) => {
      const named = this.named.find((other) => sameMove(other.rated.move, rated.move));
      const candidate = named ?? new Candidate(rated, order);
      const rank = order < ratings.length ? ranks.get(nameOf(rated)) ?? Infinity : Infinity;
      candidate.order = order;
      candidate.prior = priorOf?.(ratings[rank]) ?? priorOfEquity(behind);
      return named ? [] : { candidate, turn: Math.min(rank, RATED_FIRST) };
    });
    for (const { candidate } of newcomers.sort((a, b) => a.turn - b.turn)) this.all.push(candidate);
    if (this.isLost) this.noteLost();
    [this.#fetched, this.isWhole, this.#isFetching] = [end, page.isLast, false];
  }
}
