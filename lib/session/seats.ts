// Who sits at the table, and who moves first.
import { anyText } from "../base/options.ts";
import type { Random } from "../base/random.ts";
import type { PlayerContext } from "../players/player.ts";
import {
  HUMAN,
  parseSettings,
  type PlayerSpec,
  type PreparedPlayer,
  preparePlayer,
} from "../players/registry.ts";
import { shuffledBag } from "../rules/bag.ts";
import type { TileSet } from "../rules/tiles.ts";

const MOST_DRAWS = 100;

export interface Sitter {
  readonly name: string;
  /** As `--player` takes it. */
  readonly spec: string;
  /** Absent for a person. */
  readonly bot?: PreparedPlayer;
}

export type Sitters = readonly [Sitter, Sitter];

export async function seatPlayers(
  specs: readonly PlayerSpec[],
  context: PlayerContext,
): Promise<Sitters> {
  const people = specs.filter(({ type }) => type === HUMAN).length;
  const sitters: Sitter[] = [];
  for (const [index, spec] of specs.entries()) {
    if (spec.type !== HUMAN) {
      sitters.push({ name: spec.type, spec: spec.name, bot: await preparePlayer(spec, context) });
      continue;
    }
    const { name } = parseSettings(spec, { name: anyText });
    sitters.push({
      name: `${name || (people === 1 ? "You" : `Player ${index + 1}`)}`,
      spec: HUMAN,
    });
  }
  const [first, second] = sitters;
  return first.name === second.name
    ? [first, { ...second, name: `${second.name} 2` }]
    : [first, second];
}

/** Each draws a tile. The one nearer the start of the alphabet moves first, and a blank beats all. */
export function drawForFirstMove(
  sitters: Sitters,
  tiles: TileSet,
  random: Random,
): { seated: Sitters; story: string } {
  let drawn = [0, 0];
  for (let draw = 0; draw < MOST_DRAWS && drawn[0] === drawn[1]; draw++) {
    drawn = shuffledBag(tiles, random);
  }
  const seated: Sitters = drawn[0] <= drawn[1] ? sitters : [sitters[1], sitters[0]];
  const draws = sitters.map(({ name }, index) => `${name} drew ${tiles.letters[drawn[index]]}`);
  return { seated, story: `${draws.join(", ")}. First to move: ${seated[0].name}.` };
}
