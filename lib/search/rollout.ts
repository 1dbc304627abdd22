// One rollout: a candidate is played, the hidden tiles are dealt, and both sides play static moves.
import type { Random } from "../base/random.ts";
import type { Engine } from "../movegen/engine.ts";
import {
  generatorOf,
  type MoveGenerator,
  RATED_PASS,
  type RatedMove,
} from "../movegen/generator.ts";
import { leaveValue } from "../movegen/leave_table.ts";
import { returnToBag } from "../rules/bag.ts";
import { copyBoard, placePlay } from "../rules/board.ts";
import { leaveAfter } from "../rules/move.ts";
import { bagSize, type Position, unseenTiles } from "../rules/position.ts";
import { insertTile, type Rack, RACK_SIZE, rackOf, rackWithout } from "../rules/rack.ts";
import { pointsOf, type Tile } from "../rules/tiles.ts";
import { winChance, type WinTable } from "./win_table.ts";

export interface RolloutResult {
  /** For the candidate's player, with a draw as half. */
  readonly win: number;
  /** The change of spread, with the two last leaves unless the game is over. */
  readonly equity: number;
  /** The moves after the candidate. */
  readonly replies: readonly RatedMove[];
  /** Unless the game is over: the position in which the last move was made. */
  readonly last?: Position;
}

/** Racks that the opponent may have kept, each as likely as another. */
export type Beliefs = readonly Rack[];

export class Rollouts {
  readonly #engine: Engine;
  readonly #generator: MoveGenerator;
  readonly #winTable: WinTable;
  readonly #position: Position;
  readonly #candidate: RatedMove;
  readonly #unseen: Rack;

  constructor(engine: Engine, winTable: WinTable, position: Position, candidate: RatedMove) {
    this.#engine = engine;
    this.#generator = generatorOf(engine);
    this.#winTable = winTable;
    this.#position = position;
    this.#candidate = candidate;
    this.#unseen = unseenTiles(position);
    const after = copyBoard(position.board);
    if (candidate.move.kind === "play") placePlay(after, candidate.move);
    this.#generator.pin(after);
  }

  /** The same `random` gives every candidate the same deal. */
  play(plies: number, random: Random, beliefs?: Beliefs): RolloutResult {
    const { rules, scores, history } = this.#position;
    const { racks, bag } = this.#deal(random, beliefs);
    const board = copyBoard(this.#position.board);
    const spread = scores[0] - scores[1];
    const replies: RatedMove[] = [];
    const leaves = [0, 0];
    let { scorelessTurns } = this.#position;
    let gain = 0;
    for (let ply = 0;; ply++) {
      const [seat, sign] = ply % 2 === 0 ? [0, 1] : [1, -1];
      const lead = sign * (spread + gain);
      const opponentRack = bag.length === 0 ? racks[1 - seat] : [];
      const view = {
        rules,
        board,
        rack: racks[seat],
        opponentRack,
        scores: [lead, 0],
        scorelessTurns,
        history,
      } as const;
      const rated = ply === 0 ? this.#candidate : this.#choose(view, racks[1 - seat]);
      const { move } = rated;
      if (ply > 0) replies.push(rated);
      const kept = leaveAfter(racks[seat], move);
      leaves[seat] = bag.length > 0 ? leaveValue(this.#engine.leaves, kept) : 0;
      // Each player draws from one end, so that the candidate's length does not shift the other's tiles.
      while (kept.length < racks[seat].length && bag.length > 0) {
        insertTile(kept, seat === 0 ? bag.pop()! : bag.shift()!);
      }
      if (move.kind === "exchange") returnToBag(bag, move.tiles, random);
      racks[seat] = kept;
      gain += sign * rated.score;
      scorelessTurns = move.kind === "play" ? 0 : scorelessTurns + 1;
      if (kept.length === 0 || scorelessTurns >= rules.scorelessLimit) {
        const count = pointsOf(rules.tiles, racks[1]) - pointsOf(rules.tiles, racks[0]);
        gain += kept.length === 0 ? 2 * count : count;
        return { win: (1 + Math.sign(spread + gain)) / 2, equity: gain, replies };
      }
      if (ply === plies) {
        const equity = gain + leaves[0] - leaves[1];
        const nextWins = winChance(
          this.#winTable,
          -sign * (spread + equity),
          bag.length + kept.length,
        );
        return { win: seat === 0 ? 1 - nextWins : nextWins, equity, replies, last: view };
      }
      if (move.kind === "play") placePlay(board, move);
    }
  }

  /** The best static move, unless a pass ends the game with a win. */
  #choose(view: Position, otherRack: Rack): RatedMove {
    const { rules: { tiles, scorelessLimit }, scores: [lead], rack, scorelessTurns } = view;
    const passWins = scorelessTurns + 1 >= scorelessLimit &&
      lead + pointsOf(tiles, otherRack) > pointsOf(tiles, rack);
    return passWins ? RATED_PASS : this.#generator.best(view);
  }

  #deal(random: Random, beliefs: Beliefs | undefined): { racks: Rack[]; bag: Tile[] } {
    const { rack, opponentRack: known } = this.#position;
    const believed = beliefs ? rackWithout(beliefs[random.below(beliefs.length)], known) : [];
    const theirs = rackOf([...known, ...believed].slice(0, RACK_SIZE));
    const bag = random.shuffle(rackWithout(this.#unseen, theirs));
    const own = [...rack];
    // With the bag empty, two racks that are both given are whole.
    if (known.length > 0 && bagSize(this.#position) === 0) return { racks: [own, theirs], bag: [] };
    while (theirs.length < RACK_SIZE && bag.length > 0) insertTile(theirs, bag.shift()!);
    while (own.length < RACK_SIZE && bag.length > 0) insertTile(own, bag.pop()!);
    return { racks: [own, theirs], bag };
  }
}
