// Which lexicon a record is judged by: the user's choice, else its own, else the user's default,
// else a guess among those installed, else the free one.
import { InputError } from "../base/errors.ts";
import type { Infer } from "../base/schema.ts";
import { IN_BROWSER } from "../host/environment.ts";
import { openLexicon } from "../lexicon/lexicon.ts";
import { DEFAULT_LEXICON, installedLexica, lexiconNameOf } from "../lexicon/locate.ts";
import type { LexiconSourceSchema } from "../lexicon/record_schema.ts";
import { type Engine, openEngine } from "../movegen/engine.ts";
import { generatorOf } from "../movegen/generator.ts";
import { type Move, sameMove } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";
import type { Rules } from "../rules/rules.ts";
import { ENGLISH, tileSetOfLexicon } from "../rules/tile_sets.ts";
import type { TileSet } from "../rules/tiles.ts";
import { positionsOfGame } from "./game_positions.ts";
import {
  conflictsWith,
  type Evidence,
  evidenceOfBoard,
  evidenceOfGame,
  type Fit,
  fitsOf,
  type Vocabulary,
  vocabularyOf,
} from "./lexicon_guess.ts";
import { lexiconOf, type Overrides, settingOf } from "./setting.ts";
import type { Transcript } from "./transcript.ts";

export type LexiconSource = Infer<typeof LexiconSourceSchema>;

export interface LexiconChoice {
  /** The name or path to open. */
  readonly lexicon: string;
  readonly source: LexiconSource;
  /** The free list is only a stand-in for whatever a real game was played with. */
  readonly isStandIn?: boolean;
  /** An installed lexicon that fits the game far better than the user's default does. */
  readonly likelier?: string;
}

export const STAND_IN_WARNING =
  "No lexicon is named or installed for this game, so it is judged by the free word list, and " +
  "verdicts may be wrong; " +
  (IN_BROWSER ? "adding one under Settings" : '"tilepipe lexicon fetch NWL23 CSW24"') +
  " fixes that";

const SOURCE_WORDS: Record<LexiconSource, string> = {
  flag: "as chosen",
  record: "named by the record",
  default: "your default",
  guess: "guessed from the words played",
  free: "as none is named",
};

/** In log-likelihood. People do not play by the free list, but a .slog is often our own. */
const [FREE_FOR_PEOPLE, FREE_FOR_LOGS] = [-10, 2];
/** A bare position with fewer words is more likely made up than from a game. */
const FEWEST_WORDS_ON_A_BOARD = 8;
/** So many best static moves in a row, and no other, are an engine's. */
const FEWEST_STATIC_MOVES = 8;

/** One phony is common, so fewer conflicts than this cast no doubt on the user's default. */
const DOUBTFUL_CONFLICTS = 2;

/** As records give it. */
export function lexiconFields(
  { lexicon, source }: LexiconChoice,
): { lexicon: string; lexiconSource: LexiconSource } {
  return { lexicon: lexiconNameOf(lexicon), lexiconSource: source };
}

/** Such as "NWL23, guessed from the words played". */
export function describeLexicon(lexicon: string, source: LexiconSource): string {
  return `${lexiconNameOf(lexicon)}, ${SOURCE_WORDS[source]}`;
}

/** A clause for an answer that rests on a lexicon that nobody named. */
export function lexiconCaveat({ lexicon, source }: LexiconChoice): string | undefined {
  if (source === "guess") return `the lexicon, ${lexicon}, is a guess`;
  return source === "free" ? "no lexicon is named, so the free word list stands in" : undefined;
}

/** What a record says of its lexicon. `lexiconSource` is there if a command chose it before. */
export interface Naming {
  readonly lexicon?: string;
  readonly lexiconSource?: unknown;
}

/** It opens the installed lexica when it first has to guess, and keeps them. */
export class LexiconChooser {
  readonly overrides: Overrides;
  readonly #vocabularies = new Map<string, Promise<Vocabulary | undefined>>();
  readonly #engines = new Map<string, Promise<Engine>>();
  #installed?: string[];

  constructor(overrides: Overrides) {
    this.overrides = overrides;
  }

  /**
   * What to read the record under. One that was read with English tiles, for want of a name, may turn
   * out to be French; otherwise these are the chooser's own overrides.
   */
  overridesFor({ lexicon, source }: LexiconChoice, { tiles }: Rules): Overrides {
    const isForeign = source === "guess" && !speaks(lexicon, tiles);
    return isForeign ? { ...this.overrides, defaultLexicon: lexicon } : this.overrides;
  }
  async forGame(game: Transcript): Promise<LexiconChoice> {
    const given = this.#given(game.header, game.rules);
    if (given?.source === "default") {
      return { ...given, likelier: await this.#likelier(game, given) };
    }
    if (given) return given;
    const isLog = game.header.slog !== undefined;
    const mayBeForeign = !isLog && game.header.tiles === undefined;
    const fits = await this.#fits(
      evidenceOfGame(game),
      game.rules,
      mayBeForeign,
      isLog ? FREE_FOR_LOGS : FREE_FOR_PEOPLE,
    );
    // Words alone seldom tell the free list from Collins, but an engine's own games show which it had.
    const [free, others] = [true, false].map((wanted) =>
      fits.filter((fit) => isFree(fit.vocabulary) === wanted)
    );
    for (const fit of free[0]?.conflicts === 0 ? [...others.slice(0, 1), ...free] : []) {
      if (fit.conflicts === 0 && await this.#isStaticPlay(game, fit.vocabulary)) {
        return choiceOf(fit);
      }
    }
    const choice = choiceOf(fits[0]);
    return { ...choice, isStandIn: choice.source === "free" && !isLog };
  }

  async forPosition(position: Position, naming: Naming): Promise<LexiconChoice> {
    const given = this.#given(naming, position.rules);
    if (given) return given;
    // A command has been through the whole game already.
    if (naming.lexiconSource === "free") return { ...choiceOf(undefined), isStandIn: true };
    const evidence = evidenceOfBoard(position);
    if (evidence.words.length < FEWEST_WORDS_ON_A_BOARD) return choiceOf(undefined);
    return choiceOf((await this.#fits(evidence, position.rules, true, FREE_FOR_PEOPLE))[0]);
  }

  #given({ lexicon, lexiconSource: earlier }: Naming, { tiles }: Rules): LexiconChoice | undefined {
    const { lexicon: chosen, defaultLexicon } = this.overrides;
    if (chosen !== undefined) return { lexicon: chosen, source: "flag" };
    const wasGuessed = earlier === "guess" || earlier === "free";
    const hasDefault = defaultLexicon !== undefined &&
      (this.overrides.tiles !== undefined || speaks(defaultLexicon, tiles));
    if (hasDefault && (!lexicon || wasGuessed)) {
      return { lexicon: defaultLexicon, source: "default" };
    }
    if (!lexicon) return undefined;
    const source = wasGuessed || earlier === "default" ? earlier : "record";
    return { lexicon: lexiconOf({ lexicon }, this.overrides)!, source };
  }

  async #likelier(game: Transcript, { lexicon }: LexiconChoice): Promise<string | undefined> {
    const [evidence, vocabulary] = [evidenceOfGame(game), await this.#vocabulary(lexicon)];
    if (!vocabulary) return undefined;
    const { conflicts } = conflictsWith(evidence, vocabulary);
    if (conflicts < DOUBTFUL_CONFLICTS) return undefined;
    const [best] = await this.#fits(evidence, game.rules, false, FREE_FOR_PEOPLE);
    const isClear = best && !isFree(best.vocabulary) &&
      best.conflicts <= conflicts - DOUBTFUL_CONFLICTS;
    return isClear ? best.vocabulary.name : undefined;
  }

  async #fits(
    evidence: Evidence,
    { tiles }: Rules,
    mayBeForeign: boolean,
    freeFavour: number,
  ): Promise<Fit[]> {
    if (evidence.words.length + evidence.withdrawn.length === 0) return [];
    const names = this.#installed ??= [
      ...new Set([...installedLexica().map(({ name }) => name), DEFAULT_LEXICON]),
    ];
    const fitsAmong = async (names: readonly string[]): Promise<Fit[]> => {
      const opened = await Promise.all(names.map((name) => this.#vocabulary(name)));
      return fitsOf(
        evidence,
        opened.filter((found) => found !== undefined),
        (found) => isFree(found) ? freeFavour : 0,
      );
    };
    const native = await fitsAmong(names.filter((name) => speaks(name, tiles)));
    const isDoubtful = mayBeForeign && this.overrides.tiles === undefined &&
      native[0]?.conflicts !== 0;
    return isDoubtful ? await fitsAmong(names) : native;
  }

  /** Nothing for a file that does not open: whoever names it is told why. */
  #vocabulary(name: string): Promise<Vocabulary | undefined> {
    if (!this.#vocabularies.has(name)) {
      this.#vocabularies.set(
        name,
        openLexicon(name).then(vocabularyOf, (error) => {
          if (error instanceof InputError) return undefined;
          throw error;
        }),
      );
    }
    return this.#vocabularies.get(name)!;
  }

  async #isStaticPlay(game: Transcript, { name: lexicon }: Vocabulary): Promise<boolean> {
    const turns = positionsOfGame(game).filter(({ event }) => event).slice(game.header.randomPlies);
    const isStandard = JSON.stringify(settingOf(game.rules, undefined)) === "{}";
    if (
      !isStandard || turns.length < FEWEST_STATIC_MOVES ||
      !turns.every(({ isRackWhole }) => isRackWhole)
    ) return false;
    if (!this.#engines.has(lexicon)) {
      this.#engines.set(lexicon, openEngine(game.rules, { lexicon }));
    }
    const generator = generatorOf(await this.#engines.get(lexicon)!);
    return turns.every(({ position, event }) =>
      sameMove(generator.best(position).move, event!.action as Move)
    );
  }
}

function isFree({ name }: Vocabulary): boolean {
  return name === DEFAULT_LEXICON;
}

function choiceOf(fit: Fit | undefined): LexiconChoice {
  const lexicon = fit?.vocabulary.name ?? DEFAULT_LEXICON;
  return { lexicon, source: lexicon === DEFAULT_LEXICON ? "free" : "guess" };
}

/** Whether the lexicon is of these tiles' language. */
function speaks(lexicon: string, tiles: TileSet): boolean {
  const own = tileSetOfLexicon(lexiconNameOf(lexicon)) ?? ENGLISH;
  return `${own.letters} ${own.points}` === `${tiles.letters} ${tiles.points}`;
}
