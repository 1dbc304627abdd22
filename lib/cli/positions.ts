// Positions from the command line. A game stands for one of its positions.
import { InputError, UsageError } from "../base/errors.ts";
import { anyText, wholeNumber } from "../base/options.ts";
import { formatCgp } from "../formats/cgp.ts";
import { cgpOperations } from "../formats/cgp_setting.ts";
import { isGameRecord } from "../formats/record_kinds.ts";
import {
  type PositionRecord,
  type ReadPosition,
  withLexicon,
  withPosition,
} from "../formats/position_record.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import { type Overrides, rulesOf, settingOf } from "../game/setting.ts";
import { emptyBoard } from "../rules/board.ts";
import { bagSize, bareView, checkTileCounts } from "../rules/position.ts";
import { parseRack } from "../rules/rack.ts";
import type { Tile } from "../rules/tiles.ts";
import { type FlagValues, optionalFlag, repeatedFlag, switchFlag } from "./flags.ts";
import {
  attempt,
  type CatchUp,
  forEachInput,
  type Input,
  INPUT_FLAGS,
  type Visit,
} from "./inputs.ts";
import { type JudgedGame, Lexica } from "./lexicon_choice.ts";
import { load } from "./on_demand.ts";
import { overridesOf } from "./overrides.ts";

export const POSITION_FLAGS = {
  cgp: optionalFlag("STRING", "one position, in place of files", anyText),
  turn: optionalFlag("N", "of a game, the position before this turn", wholeNumber(1)),
  after: repeatedFlag("MOVE", 'first make this move, such as "8G CAT" or --after=-3', anyText),
  rack: optionalFlag(
    "TILES",
    "the rack of the player to move, with ? for a blank; alone, on an empty board",
    anyText,
  ),
  opponentRack: optionalFlag("TILES", "the opponent's tiles that are known", anyText),
  openRacks: switchFlag("let analysis see the opponent's rack where a game records it"),
  ...INPUT_FLAGS,
};

export type PositionFlags = FlagValues<typeof POSITION_FLAGS>;

export interface InputPosition extends ReadPosition {
  readonly place: string;
  readonly record: PositionRecord;
  readonly choice: LexiconChoice;
  /** Those that `--after` formed, which no lexicon has judged yet. */
  readonly newWords?: readonly Tile[][];
}

/**
 * For a command that judges positions. Without `--turn`, a game gives its last one. Each record
 * names the lexicon that is to be used.
 */
export function forEachPosition(
  paths: readonly string[],
  flags: PositionFlags,
  visit: Visit<InputPosition>,
  catchUp?: CatchUp,
): Promise<void> {
  const lexica = new Lexica();
  return readPositions(paths, flags, lexica, "last", (input) => {
    lexica.warnIfDoubtful(input.choice, input.place);
    return visit({ ...input, record: withLexicon(input.record, input.choice) });
  }, catchUp);
}

/**
 * For a command that only passes positions on, all of a game's. It names a lexicon that took the
 * whole game to guess, but leaves it to the next command to settle for the free one.
 */
export function forEveryPosition(
  paths: readonly string[],
  flags: PositionFlags,
  visit: Visit<InputPosition>,
): Promise<void> {
  return readPositions(paths, flags, new Lexica(), "all", (input) => {
    const { record, choice } = input;
    const isOfGame = record.turn !== undefined;
    const named = choice.isStandIn
      ? { ...record, lexiconSource: choice.source }
      : withLexicon(record, choice);
    return visit(isOfGame || choice.source !== "free" ? { ...input, record: named } : input);
  });
}

async function readPositions(
  paths: readonly string[],
  flags: PositionFlags,
  lexica: Lexica,
  ofGames: "last" | "all",
  visit: Visit<InputPosition>,
  catchUp?: CatchUp,
): Promise<void> {
  const visitInput = async (input: Input): Promise<void> => {
    for (const found of await positionsOfInput(input, flags, lexica, ofGames)) {
      await visit(withRacks(await withMoves(found, flags.after), flags));
    }
  };
  const visitCgp = async (
    place: string,
    cgpOf: (overrides: Overrides) => string,
  ): Promise<void> => {
    const overrides = await overridesOf(flags);
    await attempt(place, () => visitInput({ place, overrides, record: { cgp: cgpOf(overrides) } }));
  };
  if (flags.cgp !== undefined) {
    if (paths.length > 0) {
      throw new UsageError("Give --cgp or files, not both; a CGP has spaces, so it needs quotes");
    }
    return await visitCgp("--cgp", () => flags.cgp!);
  }
  const mayOpen = paths.length === 0 && (flags.rack !== undefined || flags.after.length > 0);
  let hasInput = false;
  if (!mayOpen || !Deno.stdin.isTerminal()) {
    await forEachInput(paths, flags, (input) => (hasInput = true) && visitInput(input), catchUp);
  }
  if (mayOpen && !hasInput && !Deno.exitCode) {
    await visitCgp(flags.after.length > 0 ? "--after" : "--rack", openingCgp);
  }
}

function openingCgp(overrides: Overrides): string {
  const rules = rulesOf({}, overrides);
  const opening = bareView(rules, emptyBoard(rules.layout), []);
  return formatCgp(opening, cgpOperations(settingOf(rules, overrides.lexicon)));
}

async function positionsOfInput(
  input: Input,
  flags: PositionFlags,
  lexica: Lexica,
  ofGames: string,
): Promise<InputPosition[]> {
  if ("record" in input && !isGameRecord(input.record)) {
    const record = { type: "position", ...input.record } as PositionRecord;
    return [{ place: input.place, record, ...await lexica.position({ ...input, record }) }];
  }
  const game = await lexica.game(input, flags.strict);
  return game ? await chosenPositions(game, flags, ofGames) : [];
}

async function chosenPositions(
  { place, transcript, lexicon, choice }: JudgedGame,
  { turn, openRacks }: PositionFlags,
  ofGames: string,
): Promise<InputPosition[]> {
  const { positionsOfGame } = await load("../game/game_positions.ts");
  const { recordOfGamePosition } = await load("../formats/position_record_writer.ts");
  const all = positionsOfGame(transcript, openRacks);
  if (all.length < (turn ?? 1)) {
    throw new InputError(`The game has no turn ${turn ?? 1}, only ${all.length}`);
  }
  const chosen = turn !== undefined ? [all[turn - 1]] : ofGames === "last" ? all.slice(-1) : all;
  return chosen.map((found) => {
    const record = recordOfGamePosition(found, {
      ...transcript.header,
      lexicon: choice.isStandIn ? undefined : lexicon,
    });
    return { place, record, position: found.position, lexicon, choice };
  });
}

async function withMoves(input: InputPosition, moves: readonly string[]): Promise<InputPosition> {
  if (moves.length === 0) return input;
  const { positionAfter } = await load("../game/moves_after.ts");
  const { position, words } = positionAfter(input.position, moves);
  const { recordAfter } = await load("../formats/position_record_writer.ts");
  const record = recordAfter(input.record, moves, position);
  return { ...input, position, record, newWords: words };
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
  return { ...input, position, record: withPosition(input.record, position) };
}
