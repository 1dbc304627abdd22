// What a player does in one event, as GCG and game records write it.
import { InputError, quote } from "../base/errors.ts";
import { type Action, exchangeCount } from "../game/transcript.ts";
import { PASS } from "../rules/move.ts";
import { formatMove, parseCoordinate, parsePlayTiles } from "../rules/notation.ts";
import { formatRack, type Rack, RACK_SIZE, rackOf } from "../rules/rack.ts";
import { parseAsciiTiles, parseTiles, type TileSet } from "../rules/tiles.ts";

/** Longer than any word on any board. */
const MAX_TILES_LENGTH = 200;

/** The tiles that are known, however many. "_" is an unknown tile. */
export function parseKnownRack(set: TileSet, text: string): Rack {
  if (text.length > MAX_TILES_LENGTH) throw new InputError(`Too long for a rack: ${quote(text)}`);
  const upper = text.toUpperCase();
  if (upper === "UNKNOWN") return [];
  return rackOf(parseAsciiTiles(set, upper, "?") ?? parseTiles(set, upper.replaceAll("_", "")));
}

/** Whether a word starts an action, as opposed to being a rack. */
export function startsAction(word: string): boolean {
  return word[0] === "-" || word[0] === "(" || parseCoordinate(word) !== undefined;
}

/** A play is two words, and any other action one. The score tells the two end lines apart. */
export function parseAction(
  set: TileSet,
  words: readonly string[],
  score: number | undefined,
  hasRack: boolean,
): Action {
  const [first, word] = words;
  const coordinate = parseCoordinate(first);
  if (coordinate && words.length === 2 && word.length <= MAX_TILES_LENGTH) {
    const { row, column, down } = coordinate;
    return { kind: "play", row, column, down, tiles: parsePlayTiles(set, word) };
  }
  const bracketed = /^\((.*)\)$/.exec(first)?.[1];
  if (words.length !== 1 || (first[0] !== "-" && bracketed === undefined)) {
    throw new InputError(
      `Expected a play, an exchange, a pass or a score in brackets, not ${quote(words.join(" "))}`,
    );
  }
  if (first === "--") return { kind: "withdrawn" };
  if (first === "-" || first === "-0") return PASS;
  if (bracketed === undefined) return parseExchange(set, first.slice(1));
  const reason = bracketed.toLowerCase();
  // Upper-case (TIME) is four tiles.
  if (reason === "challenge" || (reason === "time" && bracketed !== "TIME")) {
    return { kind: reason };
  }
  const isPenalty = score === undefined || score === 0 ? hasRack : score < 0;
  return { kind: isPenalty ? "end-penalty" : "end-bonus", tiles: parseKnownRack(set, bracketed) };
}

function parseExchange(set: TileSet, text: string): Action {
  const isCount = /^\d+$/.test(text);
  const tiles = isCount ? [] : parseKnownRack(set, text);
  const count = isCount ? Number(text) : tiles.length + text.split("_").length - 1;
  if (count < 1 || count > RACK_SIZE) {
    throw new InputError(`An exchange is of 1 to ${RACK_SIZE} tiles, not ${quote(text)}`);
  }
  return tiles.length === count
    ? { kind: "exchange", tiles }
    : { kind: "exchange", tiles: [], count };
}

export function formatAction(set: TileSet, action: Action): string {
  switch (action.kind) {
    case "play":
    case "pass":
      return formatMove(set, action);
    case "exchange":
      return action.tiles.length > 0 ? formatMove(set, action) : `-${exchangeCount(action)}`;
    case "withdrawn":
      return "--";
    case "challenge":
    case "time":
      return `(${action.kind})`;
    default:
      return `(${formatRack(set, action.tiles)})`;
  }
}
