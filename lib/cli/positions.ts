// Positions from the command line. A game stands for one of its positions.
import { InputError, UsageError } from "../base/errors.ts";
import { anyText, wholeNumber } from "../base/options.ts";
import { formatCgp, parseCgp } from "../formats/cgp.ts";
import { isGameRecord } from "../formats/game_record_reader.ts";
import {
  positionOfRecord,
  type PositionRecord,
  type ReadPosition,
  recordOfGamePosition,
} from "../formats/position_record.ts";
import { positionsOfGame } from "../game/game_positions.ts";
import { bagSize, checkTileCounts } from "../rules/position.ts";
import { parseRack } from "../rules/rack.ts";
import { type FlagValues, optionalFlag, switchFlag } from "./flags.ts";
import { gameOfInput, type InputGame } from "./games.ts";
import { attempt, forEachInput, type Input, INPUT_FLAGS, type Visit } from "./inputs.ts";
import { overridesOf } from "./overrides.ts";

export const POSITION_FLAGS = {
  cgp: optionalFlag("STRING", "one position, in place of files", anyText),
  turn: optionalFlag("N", "of a game, the position before this turn", wholeNumber(1)),
  rack: optionalFlag("TILES", "the rack of the player to move; ? is a blank", anyText),
  opponentRack: optionalFlag("TILES", "the opponent's tiles that are known", anyText),
  openRacks: switchFlag("let analysis see the opponent's rack where a game records it"),
  ...INPUT_FLAGS,
};

export type PositionFlags = FlagValues<typeof POSITION_FLAGS>;

export interface InputPosition extends ReadPosition {
  readonly place: string;
  readonly record: PositionRecord;
}

/** Without `--turn`, a game gives its last position, or all of them. */
export async function forEachPosition(
  paths: readonly string[],
  flags: PositionFlags,
  visit: Visit<InputPosition>,
  ofGames: "last" | "all" = "last",
): Promise<void> {
  const visitInput = async (input: Input): Promise<void> => {
    for (const found of positionsOfInput(input, flags, ofGames)) {
      await visit(withRacks(found, flags));
    }
  };
  if (flags.cgp === undefined) return await forEachInput(paths, flags, visitInput);
  if (paths.length > 0) throw new UsageError("Give --cgp or files, not both");
  const input = { place: "--cgp", overrides: await overridesOf(flags), record: { cgp: flags.cgp } };
  await attempt(input.place, () => visitInput(input));
}

function positionsOfInput(input: Input, flags: PositionFlags, ofGames: string): InputPosition[] {
  if ("record" in input && !isGameRecord(input.record)) {
    const record = { type: "position", ...input.record } as PositionRecord;
    return [{ place: input.place, record, ...positionOfRecord(record, input.overrides) }];
  }
  const game = gameOfInput(input, flags.strict);
  return game ? chosenPositions(game, flags, ofGames) : [];
}

function chosenPositions(
  { place, transcript, lexicon }: InputGame,
  { turn, openRacks }: PositionFlags,
  ofGames: string,
): InputPosition[] {
  const all = positionsOfGame(transcript, openRacks);
  if (all.length < (turn ?? 1)) {
    throw new InputError(`The game has no turn ${turn ?? 1}, only ${all.length}`);
  }
  const chosen = turn !== undefined ? [all[turn - 1]] : ofGames === "last" ? all.slice(-1) : all;
  return chosen.map((found) => {
    const record = recordOfGamePosition(found, { ...transcript.header, lexicon });
    return { place, record, position: found.position, lexicon };
  });
}

function withRacks(input: InputPosition, { rack, opponentRack }: PositionFlags): InputPosition {
  if (rack === undefined && opponentRack === undefined) return input;
  const position = { ...input.position };
  const { tiles } = position.rules;
  if (rack !== undefined) {
    position.rack = parseRack(tiles, rack);
    // With the bag empty, one rack follows from the other.
    if (bagSize(position) === 0) position.opponentRack = [];
  }
  if (opponentRack !== undefined) position.opponentRack = parseRack(tiles, opponentRack);
  checkTileCounts(position);
  const operations = [...parseCgp(input.record.cgp).operations].filter(([name]) => name !== "oru");
  return { ...input, position, record: { ...input.record, cgp: formatCgp(position, operations) } };
}
