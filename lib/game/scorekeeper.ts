// Follows a record event by event. It keeps the game as it was played, and notes each place where
// the record contradicts itself. Only a move that cannot lie on the board is an error.
import { InputError } from "../base/errors.ts";
import { type GameEnd, otherSeat, type Seat } from "../rules/ending.ts";
import { fitFault, placementFault } from "../rules/legality.ts";
import { isStalemate } from "../rules/lull.ts";
import { placedCount, type Play, tilesUsed } from "../rules/move.ts";
import { resolvePlay } from "../rules/notation.ts";
import { bagSize, mayExchange } from "../rules/position.ts";
import { formatRack, type Rack, RACK_SIZE, rackWithout, tilesOfCounts } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import { scorePlay } from "../rules/scoring.ts";
import { pointsOf } from "../rules/tiles.ts";
import { endFault, endScore, rulesAsPlayed } from "./end_lines.ts";
import { Replay } from "./replay.ts";
import {
  type Action,
  type GameEvent,
  type GameHeader,
  isTurn,
  MAX_EVENTS,
  type Transcript,
  type Warning,
} from "./transcript.ts";

export interface WrittenEvent {
  readonly player: Seat;
  readonly rack: Rack;
  readonly action: Action;
  readonly score?: number;
  readonly total?: number;
}

export class Scorekeeper {
  readonly events: GameEvent[] = [];
  readonly #warnings: Warning[] = [];
  readonly #replay: Replay;
  #line = 0;
  #isCounted = false;
  #hasLastRack = false;

  constructor(rules: Rules, startingScores?: readonly [number, number]) {
    this.#replay = new Replay(rules, startingScores);
  }

  warn(message: string, line: number = this.#line): void {
    this.#warnings.push({ line, message });
  }

  add(written: WrittenEvent, line: number): GameEvent {
    if (this.events.length >= MAX_EVENTS) {
      throw new InputError(`A game has at most ${MAX_EVENTS} events`);
    }
    this.#line = line;
    const { player } = written;
    const action = written.action.kind === "play" ? this.#place(written.action) : written.action;
    this.#checkOrder(written);
    const rack = this.#rackOf(written, action);
    const computed = this.#scoreOf(written, action);
    const score = written.score ?? computed;
    if (score !== computed) this.warn(`Scored as ${score}, but it is worth ${computed}`);
    const before = this.#replay.totals[player];
    const total = written.total ?? before + score;
    if (total !== before + score && total !== before + computed) {
      this.warn(`The total is ${total}, but ${before} and ${score} make ${before + score}`);
    }
    const computedScore = score === computed ? undefined : computed;
    const event = { player, rack, action, score, total, computedScore };
    if (isTurn(action)) this.#completeChallenge(player, rack);
    this.#replay.apply(event);
    this.events.push(event);
    this.#isCounted ||= action.kind === "end-bonus" || action.kind === "end-penalty";
    return event;
  }

  /** A player's rack after the events so far. */
  showRack(player: Seat, rack: Rack, line: number): void {
    this.#hasLastRack = true;
    const other = this.#replay.racks[otherSeat(player)];
    const fault = this.#rackFault(rack) ??
      this.#shortage([...rack, ...other].sort((a, b) => a - b));
    if (fault) this.warn(fault, line);
    else this.#replay.racks[player] = rack;
  }

  /** `statedEnd` is how the record says that the game stands, if it does. */
  finish(header: GameHeader, statedEnd?: GameEnd): Transcript {
    const { totals, racks } = this.#replay;
    const isOver = this.events.some(({ action }) => action.kind === "end-penalty");
    const shownEnd = isOver ? "stalemate" : this.#hasLastRack ? "unfinished" : undefined;
    const rules = rulesAsPlayed(this.#replay, header, statedEnd ?? shownEnd);
    if (rules !== this.#replay.rules) {
      header = { ...header, scorelessLimit: rules.scorelessLimit, passLimit: rules.passLimit ?? 0 };
    }
    const end = this.#settleEnd(rules);
    const warnings = this.#warnings.sort((a, b) => a.line - b.line);
    return { header, rules, events: this.events, scores: totals, end, racks, warnings };
  }

  /** A challenge line has the rack after the draw. Without one, Quackle takes it for the end. */
  #completeChallenge(player: Seat, rack: Rack): void {
    const index = this.events.findLastIndex((event) => event.player === player);
    const last = this.events[index];
    if (last?.action.kind !== "challenge" || last.rack.length > 0) return;
    this.events[index] = { ...last, rack };
  }

  #place(written: Play): Play {
    const { board } = this.#replay;
    // Most plays are written as the engine writes them.
    if (placedCount(written) > 1 && !placementFault(board, written)) return written;
    const play = resolvePlay(board, written);
    const fault = fitFault(board, play);
    if (fault) throw new InputError(fault);
    const misplaced = placementFault(board, play);
    if (misplaced) this.warn(misplaced);
    return play;
  }

  #checkOrder({ player, action, score = 0 }: WrittenEvent): void {
    const replay = this.#replay;
    const mover = replay.standing?.event.player;
    if (isTurn(action)) {
      if (this.#isCounted || (replay.isAnyoneOut && action.kind !== "pass")) {
        this.warn("A move after the end of the game");
      } else if (player !== replay.onTurn && replay.history.length > 0) {
        this.warn("The same player moves twice in a row");
      } else if (action.kind === "exchange" && !mayExchange(replay)) {
        this.warn(`An exchange with only ${bagSize(replay)} tiles in the bag`);
      }
    } else if (action.kind === "withdrawn") {
      if (mover !== player) throw new InputError("This player has no play to withdraw");
    } else if (action.kind === "challenge") {
      if (mover === undefined) this.warn("A challenge with no play before it");
      else if (score > 0 && mover !== player) this.warn("A challenge bonus for the challenger");
    } else {
      const fault = endFault(replay, this.events, player, action);
      if (fault) this.warn(fault);
    }
  }

  /** The rack as written or, where that cannot be, only what the move proves. */
  #rackOf({ player, rack }: WrittenEvent, action: Action): Rack {
    const { standing, rules: { tiles } } = this.#replay;
    if (action.kind === "withdrawn") {
      const before = standing!.event.rack;
      if (rackWithout(rack, before).length === 0) return before;
      this.warn(`The play was made from ${formatRack(tiles, before)}, not from this rack`);
      return before;
    }
    const used = action.kind === "play" ? tilesUsed(action) : "tiles" in action ? action.tiles : [];
    const isOwn = action.kind !== "end-bonus";
    const missing = isOwn && rack.length > 0 ? rackWithout(used, rack) : [];
    const fault = missing.length > 0
      ? `The rack ${formatRack(tiles, rack)} lacks ${formatRack(tiles, missing)}`
      : this.#rackFault(rack.length > 0 ? rack : used);
    if (!fault) return rack.length > 0 || !isOwn ? rack : used;
    this.warn(fault);
    return isOwn && used.length <= this.#replay.rackSizes[player] ? used : [];
  }

  #rackFault(rack: Rack): string | undefined {
    if (rack.length <= RACK_SIZE) return this.#shortage(rack);
    return `The rack ${formatRack(this.#replay.rules.tiles, rack)} has over ${RACK_SIZE} tiles`;
  }

  #shortage(tiles: Rack): string | undefined {
    const { offBoard, rules: { tiles: set } } = this.#replay;
    for (let at = 0, copies = 0; at < tiles.length; at++) {
      const tile = tiles[at];
      copies = at > 0 && tile === tiles[at - 1] ? copies + 1 : 1;
      if (copies <= offBoard[tile]) continue;
      return `More of ${set.letters[tile]} than the ${
        set.counts[tile]
      } in the ${set.name} tile set`;
    }
  }

  #scoreOf({ score }: WrittenEvent, action: Action): number {
    const { rules, board, standing } = this.#replay;
    if (action.kind === "play") return scorePlay(rules, board, action);
    if (action.kind === "withdrawn") return 0 - standing!.event.score;
    if (action.kind === "exchange" || action.kind === "pass") return 0;
    if ("tiles" in action) return endScore(rules, action, score);
    if (score === undefined) throw new InputError(`A ${action.kind} line needs a score`);
    return score;
  }

  /** Scribblez writes no end line when only blanks are left, since it would change nothing. */
  #countWorthlessLeftovers(): void {
    const { offBoard, onTurn, rules } = this.#replay;
    const player = otherSeat(onTurn);
    if (this.#isCounted || !this.#replay.isOut(player)) return;
    const tiles = tilesOfCounts(offBoard);
    if (pointsOf(rules.tiles, tiles) > 0) return;
    this.add({ player, rack: [], action: { kind: "end-bonus", tiles } }, this.#line);
  }

  /** Supplies the penalties that a record leaves out after the last scoreless turn. */
  #settleEnd(rules: Rules): GameEnd {
    const { racks, rackSizes, onTurn } = this.#replay;
    const lines = (kind: string): GameEvent[] =>
      this.events.filter(({ action }) => action.kind === kind);
    this.#countWorthlessLeftovers();
    const [bonus] = lines("end-bonus");
    const penalties = lines("end-penalty");
    if (bonus) {
      const leftover = pointsOf(rules.tiles, racks[otherSeat(bonus.player)]);
      if (leftover > 0 && bonus.score === leftover && penalties.length === 0) {
        this.warn("The leftover tiles count once for one player, and not against the other");
      }
      return "out";
    }
    if (penalties.length === 0 && !isStalemate(rules, this.#replay)) return "unfinished";
    const owing = [otherSeat(onTurn), onTurn]
      .filter((seat) => !penalties.some(({ player }) => player === seat));
    if (owing.some((seat) => racks[seat].length !== rackSizes[seat])) {
      this.warn(
        "The game ends on scoreless turns, but a rack to count against its player is unknown",
      );
      return "stalemate";
    }
    for (const player of owing) {
      const action = { kind: "end-penalty", tiles: racks[player] } as const;
      const { score } = this.add({ player, rack: racks[player], action }, this.#line);
      this.warn(
        `Added the missing penalty of ${score} for ${formatRack(rules.tiles, action.tiles)}`,
      );
    }
    return "stalemate";
  }
}
