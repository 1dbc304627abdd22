// The draws of a recorded game, each as it stood when its player next moved. The move in between
// cannot depend on the draw, so every other draw from the same tiles was just as likely there.
import { type GamePosition, positionsOfGame } from "../../game/game_positions.ts";
import { isPlaceholder } from "../../game/placeholder.ts";
import type { Transcript } from "../../game/transcript.ts";
import type { Seat } from "../../rules/ending.ts";
import { type Move, tilesUsed } from "../../rules/move.ts";
import { type Position, unseenTiles } from "../../rules/position.ts";
import { type Rack, rackOf, rackWithout } from "../../rules/rack.ts";

export interface Draw {
  readonly player: Seat;
  /** Its rack is the leave and the tiles drawn. */
  readonly position: Position;
  readonly leave: Rack;
  /** The tiles that it was drawn from, with the opponent's if those are unknown. */
  readonly pool: Rack;
  /** What the opponent is known to hold, whatever was drawn. */
  readonly opponentLeave: Rack;
}

/** A rack as far as it is known before a draw. */
interface Hand {
  readonly kept: Rack;
  /** Exchanged, so they went into the bag only after the draw. */
  readonly returned: Rack;
}

/** Of a game that we dealt: each seat's tiles that were given at its start, and not drawn. */
export type Outset = readonly [Rack, Rack];

const UNKNOWN: Hand = { kept: [], returned: [] };

/** Those that left something to chance, and are known: the racks before and after are whole. */
export function drawsOf(transcript: Transcript, outset?: Outset): Draw[] {
  const { givenTurns = 0 } = transcript.header;
  const positions = positionsOfGame(transcript).slice(givenTurns);
  const given = outset ?? (givenTurns === 0 ? [[], []] : []);
  const hands: (Hand | undefined)[] = given.map((kept) => ({ kept, returned: [] }));
  const draws: Draw[] = [];
  const areRecorded = [0, 1].map((seat) =>
    areRacksRecorded(positions.filter(({ player, event }) => player === seat && event))
  );
  for (const [index, found] of positions.entries()) {
    const { player, position, isRackWhole } = found;
    // In a game that we dealt, leaving out a rack that only looks made up would leave out bad luck.
    const isMadeUp = !outset && found.event && isPlaceholder(found, positions.slice(index + 1));
    const isKnown = areRecorded[player] && isRackWhole && !isMadeUp;
    const own = hands[player];
    const draw = isKnown && own && drawOf(player, position, own, hands[1 - player] ?? UNKNOWN);
    if (draw) draws.push(draw);
    hands[player] = isKnown ? handAfter(found) : undefined;
  }
  return draws;
}

/** A record of only the tiles played shows a whole rack at each bingo, which is no fair sample. */
function areRacksRecorded(turns: readonly GamePosition[]): boolean {
  return 2 * turns.filter(({ isRackWhole }) => isRackWhole).length > turns.length;
}

function drawOf(player: Seat, position: Position, own: Hand, other: Hand): Draw | undefined {
  const leave = own.kept;
  const drawn = rackWithout(position.rack, leave);
  if (drawn.length === 0 || drawn.length + leave.length !== position.rack.length) return undefined;
  const elsewhere = rackOf([...own.returned, ...other.kept, ...other.returned]);
  const missed = rackWithout(unseenTiles(position), elsewhere);
  if (missed.length === 0) return undefined;
  const pool = rackOf([...drawn, ...missed]);
  return { player, position, leave, pool, opponentLeave: other.kept };
}

function handAfter({ position: { rack }, event, isWithdrawn }: GamePosition): Hand | undefined {
  const move = event?.action as Move | undefined;
  if (!move || isWithdrawn) return { kept: rack, returned: [] };
  const used = tilesUsed(move);
  if (move.kind === "exchange" && used.length === 0) return undefined;
  return { kept: rackWithout(rack, used), returned: move.kind === "exchange" ? used : [] };
}
