// The lines that close a game: the count of leftover tiles, then any time penalties.
import { type GameEnd, otherSeat, type Seat } from "../rules/ending.ts";
import { countTurn, isStalemate } from "../rules/lull.ts";
import { formatRack, rackWithout } from "../rules/rack.ts";
import type { Rules } from "../rules/rules.ts";
import { pointsOf } from "../rules/tiles.ts";
import type { Replay } from "./replay.ts";
import { type Setting, withEnglishEnding } from "./setting.ts";
import type { Action, GameEvent } from "./transcript.ts";

/** Some languages end a game on this many, and a record need not name its language. */
const FEWEST_ENDING_PASSES = 4;

/** The language's rules, unless only the English ending fits where the game went on and stopped. */
export function rulesAsPlayed(replay: Replay, setting: Setting, end: GameEnd | undefined): Rules {
  const fits = (rules: Rules): boolean => {
    const lull = { scorelessTurns: 0, passes: 0 };
    for (const { kind } of replay.history) {
      if (isStalemate(rules, lull)) return false;
      countTurn(lull, kind);
    }
    return end === undefined || replay.isAnyoneOut ||
      isStalemate(rules, lull) === (end === "stalemate");
  };
  if (fits(replay.rules)) return replay.rules;
  const english = withEnglishEnding(replay.rules, setting);
  return fits(english) ? english : replay.rules;
}

/** What the line is worth. A bonus may be the tiles once or twice, by the way of counting. */
export function endScore(
  rules: Rules,
  action: Action & { kind: "end-bonus" | "end-penalty" },
  written: number | undefined,
): number {
  if (action.tiles.length === 0) return written ?? 0;
  const points = pointsOf(rules.tiles, action.tiles);
  if (action.kind === "end-penalty") return 0 - points;
  return written === points ? points : 2 * points;
}

/** Why this line does not belong here, after these events. */
export function endFault(
  replay: Replay,
  events: readonly GameEvent[],
  player: Seat,
  action: Action,
): string | undefined {
  const hasLine = (kind: string, seat?: Seat): boolean =>
    events.some((event) => event.action.kind === kind && (seat ?? event.player) === event.player);
  if (hasLine(action.kind, player)) return `A second ${action.kind} line for this player`;
  if (action.kind === "time") {
    const isCounted = hasLine("end-bonus") ||
      (hasLine("end-penalty", 0) && hasLine("end-penalty", 1));
    return isCounted ? undefined : "A time penalty before the leftover tiles are counted";
  }
  if (action.kind !== "end-bonus" && action.kind !== "end-penalty") return undefined;
  if (action.kind === "end-bonus" && !replay.isOut(player)) {
    return "A bonus for going out, but by the board's count this player still has tiles";
  }
  const holder = action.kind === "end-bonus" ? otherSeat(player) : player;
  const isStalled = replay.scorelessTurns >= FEWEST_ENDING_PASSES ||
    isStalemate(replay.rules, replay);
  if (!replay.isOut(otherSeat(holder)) && !isStalled) {
    return "Leftover tiles are counted before the game has ended";
  }
  const held = replay.racks[holder];
  if (action.tiles.length === 0 || rackWithout(held, action.tiles).length === 0) return undefined;
  return `The leftover tiles are not those of the last rack, ${
    formatRack(replay.rules.tiles, held)
  }`;
}
