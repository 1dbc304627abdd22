// Tries a game or a board against the installed lexica.
import { InputError } from "../base/errors.ts";
import { openLexicon } from "../lexicon/lexicon.ts";
import { DEFAULT_LEXICON, installedLexica } from "../lexicon/locate.ts";
import { type Engine, openEngine } from "../movegen/engine.ts";
import { generatorOf } from "../movegen/generator.ts";
import { type Move, sameMove } from "../rules/move.ts";
import type { Position } from "../rules/position.ts";
import type { Rules } from "../rules/rules.ts";
import { positionsOfGame } from "./game_positions.ts";
import {
  FEWEST_WORDS_ON_A_BOARD,
  FREE_CHOICE,
  type LexiconChoice,
  speaks,
} from "./lexicon_choice.ts";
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
import { type Overrides, settingOf } from "./setting.ts";
import type { Transcript } from "./transcript.ts";

/** In log-likelihood. People do not play by the free list, but a .slog is often our own. */
const [FREE_FOR_PEOPLE, FREE_FOR_LOGS] = [-10, 2];
/** So many best static moves in a row, and no other, are an engine's. */
const FEWEST_STATIC_MOVES = 8;

/** One phony is common, so fewer conflicts than this cast no doubt on the user's default. */
const DOUBTFUL_CONFLICTS = 2;

/** It opens the installed lexica as it needs them, and keeps them. */
export class LexiconGuesser {
  readonly #overrides: Overrides;
  readonly #vocabularies = new Map<string, Promise<Vocabulary | undefined>>();
  readonly #engines = new Map<string, Promise<Engine>>();
  #installed?: string[];

  constructor(overrides: Overrides) {
    this.#overrides = overrides;
  }

  async forGame(game: Transcript): Promise<LexiconChoice> {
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

  async forPosition(position: Position): Promise<LexiconChoice> {
    const evidence = evidenceOfBoard(position);
    if (evidence.words.length < FEWEST_WORDS_ON_A_BOARD) return FREE_CHOICE;
    return choiceOf((await this.#fits(evidence, position.rules, true, FREE_FOR_PEOPLE))[0]);
  }

  /** An installed lexicon that fits the game far better than the chosen one. */
  async likelier(game: Transcript, { lexicon }: LexiconChoice): Promise<string | undefined> {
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
    const isDoubtful = mayBeForeign && this.#overrides.tiles === undefined &&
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
  return !fit || isFree(fit.vocabulary)
    ? FREE_CHOICE
    : { lexicon: fit.vocabulary.name, source: "guess" };
}
