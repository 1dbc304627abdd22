// The board, racks and totals as a transcript's events go by. It believes whatever it is told.
import { type Board, emptyBoard, liftPlay, placePlay } from "../rules/board.ts";
import { otherSeat, type Seat } from "../rules/ending.ts";
import { countTurn, type Lull } from "../rules/lull.ts";
import { PASS, type Play, tilesUsed } from "../rules/move.ts";
import { bagSize, type PastTurn } from "../rules/position.ts";
import { type Rack, RACK_SIZE, rackOf, rackWithout } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import { exchangeCount, type GameEvent } from "./transcript.ts";

export class Replay implements Lull {
  readonly rules: Rules;
  readonly board: Board;
  readonly totals: [number, number];
  readonly history: PastTurn[] = [];
  /** By tile, how many are not on the board. */
  readonly offBoard: number[];
  /** How many tiles each player holds, by counting. */
  readonly rackSizes: [number, number] = [RACK_SIZE, RACK_SIZE];
  /** Each player's tiles, while the last rack that was recorded has had no draw since. */
  readonly racks: [Rack, Rack] = [[], []];
  /** The tiles that each player has shown in a withdrawn play, and still holds. */
  readonly revealed: [Rack, Rack] = [[], []];
  onTurn: Seat = 0;
  scorelessTurns = 0;
  passes = 0;
  /** The last turn, if it was a play that is still on the board. */
  standing?: { event: GameEvent; play: Play; rackSize: number; lull: Lull };

  constructor(rules: Rules, startingScores: readonly [number, number] = [0, 0]) {
    this.rules = rules;
    this.board = emptyBoard(rules.layout);
    this.totals = [...startingScores];
    this.offBoard = [...rules.tiles.counts];
  }

  apply(event: GameEvent): void {
    const { player, action, rack } = event;
    this.totals[player] = event.total;
    if (action.kind === "play") this.#play(event, action);
    else if (action.kind === "withdrawn") this.#withdraw();
    else if (action.kind === "exchange") {
      this.#takeTurn(player, { kind: "exchange", count: exchangeCount(action) });
      this.racks[player] = this.revealed[player] = [];
    } else {
      if (action.kind === "pass") this.#takeTurn(player, PASS);
      const known = action.kind === "end-penalty" ? action.tiles : rack;
      if (action.kind === "end-bonus") this.racks[otherSeat(player)] = action.tiles;
      else if (known.length > 0) this.racks[player] = known;
    }
  }

  isOut(player: Seat): boolean {
    return this.rackSizes[player] <= 0;
  }

  get isAnyoneOut(): boolean {
    return this.isOut(0) || this.isOut(1);
  }

  #takeTurn(player: Seat, turn: PastTurn): void {
    // A history alternates, even where the record does not.
    if (player !== this.onTurn && this.history.length > 0) this.history.push(PASS);
    this.history.push(turn);
    this.onTurn = otherSeat(player);
    countTurn(this, turn.kind);
    this.standing = undefined;
  }

  #play(event: GameEvent, play: Play): void {
    const { player, rack, score, computedScore = score } = event;
    const lull = { scorelessTurns: this.scorelessTurns, passes: this.passes };
    const used = tilesUsed(play);
    const drawn = Math.min(used.length, bagSize(this));
    this.#takeTurn(player, { kind: "play", play, score: computedScore });
    this.standing = { event, play, rackSize: this.rackSizes[player], lull };
    this.rackSizes[player] += drawn - used.length;
    this.racks[player] = drawn === 0 ? rackWithout(rack, used) : [];
    if (this.revealed[player].length > 0) {
      this.revealed[player] = rackWithout(this.revealed[player], used);
    }
    for (const tile of used) this.offBoard[tile]--;
    placePlay(this.board, play);
  }

  #withdraw(): void {
    const { event: { player, rack }, play, rackSize, lull } = this.standing!;
    const used = tilesUsed(play);
    liftPlay(this.board, play);
    for (const tile of used) this.offBoard[tile]++;
    this.history[this.history.length - 1] = { kind: "withdrawn", play };
    countTurn(Object.assign(this, lull), "withdrawn");
    this.rackSizes[player] = rackSize;
    this.racks[player] = rack;
    this.revealed[player] = rackOf([...this.revealed[player], ...used]).slice(0, RACK_SIZE);
    this.standing = undefined;
  }
}
