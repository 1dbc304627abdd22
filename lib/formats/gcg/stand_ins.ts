// Macondo and MAGPIE refuse a turn with no rack, and Quackle misreads one. They also refuse tiles
// that are not to be had, so no fixed word can mean "unknown".
import { Replay } from "../../game/replay.ts";
import { exchangeCount, type GameEvent, isTurn, type Transcript } from "../../game/transcript.ts";
import { tilesUsed } from "../../rules/move.ts";
import { type Rack, rackOf, rackWithout, tilesOfCounts } from "../../rules/rack.ts";
import { BLANK, type Tile } from "../../rules/tiles.ts";

/** By event, the tiles to add to its rack. */
export function standInTiles({ rules, events }: Transcript): Map<GameEvent, Rack> {
  const standIns = new Map<GameEvent, Rack>();
  if (!events.some((event) => shortfall(event) > 0)) return standIns;
  const replay = new Replay(rules);
  for (const [index, event] of events.entries()) {
    // Whoever has gone out truly holds nothing, and every reader takes that.
    if (shortfall(event) > 0 && (isTurn(event.action) || !replay.isOut(event.player))) {
      standIns.set(event, standInsFor(event, events.slice(index + 1), replay));
    }
    replay.apply(event);
  }
  return standIns;
}

/** How many more tiles the line's rack needs. */
function shortfall({ rack, action }: GameEvent): number {
  if (action.kind === "end-bonus" || action.kind === "end-penalty") return 0;
  return (action.kind === "exchange" ? exchangeCount(action) : 1) - rack.length;
}

function standInsFor(event: GameEvent, later: readonly GameEvent[], replay: Replay): Rack {
  const { player, rack, action } = event;
  if (action.kind === "play") return tilesUsed(action);
  if (action.kind === "withdrawn") return tilesUsed(replay.standing!.play);
  if (action.kind === "exchange" && action.tiles.length > 0) return action.tiles;
  const spare = rackWithout(tilesOfCounts(replay.offBoard), rack);
  if (action.kind !== "exchange") {
    // Nothing is drawn before the player's next turn, so its rack is this one.
    const next = later.find((other) => other.player === player && isTurn(other.action))?.rack ?? [];
    const known = next.length > 0 ? next : replay.racks[player];
    if (known.length > 0 && rackWithout(known, spare).length === 0) return known;
  }
  const plenty = (tile: Tile): number => tile === BLANK ? 0 : replay.offBoard[tile];
  return rackOf(spare.sort((a, b) => plenty(b) - plenty(a)).slice(0, shortfall(event)));
}
