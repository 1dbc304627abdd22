// Who sits at the table, and who moves first.
import { anyText } from "../base/options.ts";
import type { Random } from "../base/random.ts";
import { plainLine } from "../base/text.ts";
import { LEVELS } from "../players/levels/levels.ts";
import { HUMAN, type PreparedPlayer } from "../players/loading.ts";
import { commonOption, parseSettings, type PlayerSpec } from "../players/registry.ts";
import { shuffledBag } from "../rules/bag.ts";
import type { Seat } from "../rules/ending.ts";
import type { TileSet } from "../rules/tiles.ts";

const MOST_DRAWS = 100;

/** The name of a lone person who gave none. */
export const YOU = "You";

export interface Entrant {
  /** Empty if none was given. */
  readonly name: string;
  /** As `--player` takes it. */
  readonly spec: string;
}

export interface Sitter extends Entrant {
  /** Which of the table's two this is. It stays from game to game, while seats change. */
  readonly person: Seat;
  /** Absent for a person. */
  readonly bot?: PreparedPlayer;
}

export type Sitters = readonly [Sitter, Sitter];

export function entrantOf(spec: PlayerSpec): Entrant {
  const level = LEVELS.find((level) => level.spec === spec.name.toLowerCase());
  if (level) return { name: level.name, spec: level.spec };
  if (spec.type !== HUMAN) {
    return { name: commonOption(spec, "name") ?? spec.type, spec: spec.name };
  }
  return { name: `${parseSettings(spec, { name: anyText }).name ?? ""}`, spec: HUMAN };
}

/** Two names that differ, and are plain text. */
export function namesOf(entrants: readonly Entrant[]): string[] {
  const areBothPeople = entrants.every(({ spec }) => spec === HUMAN);
  const [first, second] = entrants.map(({ name }, index) => {
    const plain = plainLine(name) || YOU;
    return plain === YOU && areBothPeople ? `Player ${index + 1}` : plain;
  });
  return [first, first === second ? `${second} 2` : second];
}

/** The entrants in the order that agrees best with who had the seats of a saved game. */
export function inSavedOrder(entrants: readonly Entrant[], saved: readonly Entrant[]): Entrant[] {
  const isPerson = ({ spec }: Entrant): boolean => spec === HUMAN;
  const likeness = (now: Entrant, then: Entrant): number =>
    4 * Number(then.spec !== "" && isPerson(now) === isPerson(then)) +
    2 * Number(now.spec === then.spec) + Number(now.name.toLowerCase() === then.name.toLowerCase());
  const fit = ([a, b]: readonly Entrant[]): number => likeness(a, saved[0]) + likeness(b, saved[1]);
  return fit(entrants.toReversed()) > fit(entrants) ? entrants.toReversed() : [...entrants];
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
