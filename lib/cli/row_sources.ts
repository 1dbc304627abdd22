// The games and positions that the command line names, as sources of rows.
import { UsageError } from "../base/errors.ts";
import { isGameRecord } from "../formats/record_kinds.ts";
import type { PositionRecord } from "../formats/position_record.ts";
import { parseAction } from "../formats/action.ts";
import type { LexiconChoice } from "../game/lexicon_choice.ts";
import { isTurn } from "../game/transcript.ts";
import { rankingFault } from "../analysis/played.ts";
import type { Engine } from "../movegen/engine.ts";
import type { Source } from "../rows/course.ts";
import type { Move } from "../rules/move.ts";
import { type Rules, STANDARD_RULES } from "../rules/rules.ts";
import { chooseCandidates } from "./analysis.ts";
import { forEachInput, type Input, type Visit } from "./inputs.ts";
import { Lexica } from "./lexicon_choice.ts";
import { complain } from "./messages.ts";
import { forEachPosition, type InputPosition, type PositionFlags } from "./positions.ts";

export interface FoundSource {
  readonly place: string;
  readonly rules: Rules;
  /** The name or path to open. */
  readonly lexicon: string;
  readonly choice: LexiconChoice;
  /** Or the reason that it can give no rows, the same for each of its kind. */
  sourceFor(engine: Engine): Source | string;
}

type Flags = PositionFlags & { top?: number };

/** A game stands for all its turns, unless a flag picks or changes a position. */
export function forEachSource(
  paths: readonly string[],
  flags: Flags,
  visit: Visit<FoundSource>,
): Promise<void> {
  const { cgp, turn, rack, opponentRack, after, openRacks } = flags;
  const finder = new Finder(flags);
  const isOfPositions = [cgp, turn, rack, opponentRack].some((flag) => flag !== undefined) ||
    after.length > 0;
  if (isOfPositions) return forEachPosition(paths, flags, (input) => visit(finder.position(input)));
  if (openRacks) throw new UsageError("--open-racks is for one position of a game; add --turn");
  return forEachInput(paths, flags, async (input) => {
    const found = await finder.any(input);
    if (found) await visit(found);
  });
}

class Finder {
  readonly #flags: Flags;
  readonly #lexica = new Lexica();
  #count = 0;
  /** A .slog names no lexicon, and guessing costs more than encoding: its first game decides. */
  #log?: { file: string; choice: LexiconChoice };

  constructor(flags: Flags) {
    this.#flags = flags;
  }

  async any(input: Input): Promise<FoundSource | undefined> {
    const { place } = input;
    const number = ++this.#count;
    if ("record" in input && !isGameRecord(input.record)) {
      const record = { type: "position", ...input.record } as PositionRecord;
      const read = await this.#lexica.position({ ...input, record });
      this.#lexica.warnIfDoubtful(read.choice, place);
      return this.position({ place, record, ...read }, number);
    }
    if ("stored" in input && input.stored) {
      const { file, game: slog } = input.stored;
      if (this.#log?.file !== file) {
        this.#log = { file, choice: (await this.#lexica.game(input, false))!.choice };
        if (this.#log.choice.source === "free") {
          complain(
            `${file}: A .slog names no lexicon, so the free one is used; --lexicon names another`,
          );
        }
      }
      // Only a replay on this thread can show what --strict refuses.
      if (this.#flags.strict && !await this.#lexica.game(input, true)) return undefined;
      const { choice } = this.#log;
      const sourceFor = (): Source => ({ number, place, slog });
      return { place, rules: STANDARD_RULES, lexicon: choice.lexicon, choice, sourceFor };
    }
    const game = await this.#lexica.game(input, this.#flags.strict);
    if (!game) return undefined;
    const { lexicon, choice, transcript: { rules, ...transcript } } = game;
    this.#lexica.warnIfDoubtful(choice, place);
    const sourceFor = (): Source | string =>
      transcript.end === "unfinished"
        ? 'the game is unfinished; "tilepipe positions" gives its turns without targets'
        : { number, place, transcript };
    return { place, rules, lexicon, choice, sourceFor };
  }

  position(input: InputPosition, number: number = ++this.#count): FoundSource {
    const { place, record, choice, lexicon = choice.lexicon } = input;
    const { rules, ...position } = input.position;
    const sourceFor = (engine: Engine): Source | string => {
      if (position.rack.length === 0) return "the rack of the player to move is unknown";
      const { top } = this.#flags;
      const candidates = record.moves?.length
        ? chooseCandidates(engine, input, { top, move: [] }).candidates
        : undefined;
      const turn = Number.isInteger(record.turn) ? record.turn : undefined;
      const player = record.player === 1 ? 1 : 0;
      return { number, place, position, candidates, played: playedIn(input), turn, player };
    };
    return { place, rules, lexicon, choice, sourceFor };
  }
}

/** The move that the record says was made, if it stood and can be made from this rack. */
function playedIn({ record: { played, withdrawn }, position }: InputPosition): Move | undefined {
  if (!played || withdrawn) return undefined;
  const action = parseAction(position.rules.tiles, `${played}`.trim().split(/\s+/), 0, false);
  return isTurn(action) && !rankingFault(position, action as Move) ? action as Move : undefined;
}
